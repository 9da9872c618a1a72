// Format 1 is JSON, which may take fifty times its length in memory once parsed. So its frames are taken one by one.

import * as v from "valibot";
import type { InputFrame } from "../../game/input-frame.js";
import { unfit } from "../codec/stream.js";
import { Tape } from "./tape.js";

/** In bytes: the most for one frame, and for all that is not a frame or a hash. */
const MAX_PIECE = 2 ** 20;
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode('"\\[]{}');

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the type is inferred from the schema
function entrySchema() {
  const count = v.pipe(v.number(), v.integer(), v.minValue(0));
  const frame = v.object({
    changes: v.optional(count),
    events: v.optional(v.array(v.tuple([v.looseObject({ type: v.string() }), count]))),
    input: v.optional(v.array(v.looseObject({ player: count }))),
    ui: v.optional(v.record(v.string(), v.array(v.unknown()))),
  });
  return v.tuple([v.pipe(count, v.minValue(1)), frame]);
}

/** Gives the file's facts, and its frames. Its hashes are of a state that is now laid out differently, and are left. */
export function readFormat1(json: Uint8Array): { facts: unknown; tape: Tape; lastTick: number } {
  const schema = entrySchema();
  let tape = new Tape();
  let tick = 0;
  const facts = splitLists(json, (list, item) => {
    if (list !== "frames") return;
    const parsed = v.safeParse(schema, parse(item));
    if (!parsed.success) unfit(`the frame after tick ${tick} is wrong (${parsed.issues[0].message})`);
    const [gap, { changes, events, input, ui }] = parsed.output;
    const frame = {
      changes,
      events: events?.map(([event, reach]) => ({ event, reach })),
      seats: input?.map(({ player, ...changed }) => ({ ...changed, seat: player })),
      widgets: ui && Object.entries(ui).map(([place, activations]) => ({ place: Number(place), activations })),
    };
    tape = tape.with({ tick: (tick += gap), frame: frame as InputFrame });
    if (tape.cut) unfit(tape.cut.reason);
  });
  tape = tape.seal();
  return tape.cut ? unfit(tape.cut.reason) : { facts, tape, lastTick: tick };
}

/** Calls back with each item of each list in a JSON object, and gives the object with those lists empty. */
function splitLists(json: Uint8Array, onItem: (list: string, item: Uint8Array) => void): unknown {
  const rest: number[] = [];
  let [depth, itemStart, list] = [0, 0, ""];
  let [isInText, isEscaped] = [false, false];
  for (let at = 0; at < json.length; at++) {
    const byte = json[at];
    const outerDepth = depth;
    if (isEscaped) isEscaped = false;
    else if (byte === QUOTE) isInText = !isInText;
    else if (isInText) isEscaped = byte === BACKSLASH;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;

    if (Math.min(depth, outerDepth) < 2 && rest.push(byte) > MAX_PIECE) unfit("its header is too long");
    if (outerDepth === 1 && depth === 2)
      list = /"(\w*)"\s*:\s*.$/.exec(String.fromCharCode(...rest.slice(-32)))?.[1] ?? "";
    if (outerDepth === 2 && depth === 3) itemStart = at;
    if (outerDepth === 3 && depth === 2) onItem(list, json.subarray(itemStart, at + 1));
  }
  return parse(Uint8Array.from(rest));
}

function parse(json: Uint8Array): unknown {
  if (json.length > MAX_PIECE) unfit(`one tick has more than ${MAX_PIECE} bytes`);
  try {
    return JSON.parse(new TextDecoder().decode(json));
  } catch {
    return unfit("it has text that is not JSON");
  }
}
