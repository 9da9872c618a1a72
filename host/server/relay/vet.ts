// All that a client sends is checked here before any of it reaches another.

import * as v from "valibot";
import type { InputFrame } from "../../game/input-frame.js";
import type { SeatFrame } from "../../input/frame.js";
import { SHARED_ACTIVATIONS } from "../../online/protocol/inputs.js";
import {
  type Hello,
  MAX_DATA_LENGTH,
  MAX_LOCAL_PLAYERS,
  MAX_MESSAGE_LENGTH,
  type Terms,
} from "../../online/protocol/packets.js";
import { Breach } from "./breach.js";

/** In characters as JSON: the text of one input, and an action's name. Sixteen seats at every limit still fit a frame. */
const MAX_INPUT_TEXT = 18_000;
const MAX_NAME_LENGTH = 100;
/** Each name that a seat has used costs every machine a little in every tick. */
export const MAX_ACTIONS = 256;
/** Far beyond any screen, and far below what the engine refuses. */
const MAX_NUMBER = 1e6;
const MAX_TOUCHES = 16;
const MAX_TICK_RATE = 240;

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const whole = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const data = v.pipe(v.string(), v.maxLength(MAX_DATA_LENGTH), v.check(isJson, "Invalid JSON"));
const build = v.pipe(v.string(), v.maxLength(500));

const HELLO = v.object({
  build,
  brought: v.pipe(v.array(data), v.maxLength(MAX_LOCAL_PLAYERS)),
  token: v.optional(v.string()),
  nonce: v.optional(v.string()),
  epoch: v.optional(v.number()),
  tick: v.optional(whole(0, Number.MAX_SAFE_INTEGER)),
});

function parse<Output>(schema: v.GenericSchema<unknown, Output>, given: unknown): Output {
  const parsed = v.safeParse(schema, given, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new Breach("invalid", `${v.getDotPath(issue) ?? "The request"} is wrong (${issue.message.slice(0, 200)}).`);
}

export const vetHello = (text: string): Hello => parse(HELLO, JSON.parse(text));

export function vetTerms(text: unknown, maxSeats: number): Terms {
  const given = JSON.parse(parse(v.string(), text));
  const tickRate = v.pipe(v.number(), v.minValue(1), v.maxValue(MAX_TICK_RATE));
  return parse(v.object({ build, seats: whole(1, maxSeats), tickRate, args: v.optional(data) }), given);
}

/**
 * Throws unless a client with these seats may send this. Gives the length of its text, which its bytes do not tell,
 * since a text that is repeated takes only one.
 */
export function vetInput(frame: InputFrame, ownSeats: readonly number[]): number {
  const { seats = [], messages = [], widgets = [], changes, ...rest } = frame;
  const check = (isFine: boolean, what: string): void => {
    if (!isFine) throw new Breach("invalid", `An input ${what}.`);
  };
  check(ownSeats.length > 0, "came from a spectator");
  check(Object.keys(rest).length === 0, `had ${Object.keys(rest)}`);
  check(
    [...seats, ...messages].every(({ seat }) => ownSeats.includes(seat)),
    "spoke for another's seat",
  );
  check(new Set(seats.map(({ seat }) => seat)).size === seats.length, "named a seat twice");
  check(seats.every(isSound), "had a value that no device gives");
  check(
    messages.every(({ json }) => json.length <= MAX_MESSAGE_LENGTH),
    "had too long a message",
  );
  const activations = widgets.flatMap((widget) => widget.activations);
  check(
    activations.every((each) => each.length === 2 && SHARED_ACTIVATIONS.includes(each[1])),
    "changed a widget",
  );
  const names = seats.flatMap(({ actions = [] }) => actions.map(([name]) => name));
  const { length } = JSON.stringify([messages, widgets, names]);
  if (length > MAX_INPUT_TEXT) throw new Breach("limit", `One input was over ${MAX_INPUT_TEXT} characters.`);
  return length;
}

function isSound({ presence, captured, actions = [], pointer, touches = [], view }: SeatFrame): boolean {
  const values = [...actions, pointer ?? {}, ...touches.map(({ id, ...touch }) => touch), view ?? {}].flatMap(
    Object.values,
  );
  return (
    presence === undefined &&
    captured === undefined &&
    actions.length <= MAX_ACTIONS &&
    touches.length <= MAX_TOUCHES &&
    (!view || (view.width > 0 && view.height > 0)) &&
    values.every((value) =>
      typeof value === "string" ? JSON.stringify(value).length <= MAX_NAME_LENGTH : Math.abs(value) <= MAX_NUMBER,
    )
  );
}
