// The binary form of input frames, for replays and the network. docs/replay.md describes it.

import type { Answer } from "../../common/gate.js";
import type { Rect } from "../../common/geometry.js";
import { isRecord } from "../../common/validate.js";
import type { FrameEvent, InputFrame, Message, WidgetFrame } from "../../game/input-frame.js";
import { type ActionChange, ActionLevel, MOTION_FIELDS, restingPointer } from "../../input/frame.js";
import type { PointerData, SeatFrame, TouchData } from "../../input/frame.js";
import type { UiActivation } from "../../ui/ui.js";
import { type Axis, codeNumber, createAxes } from "./motion.js";
import { type Stream, unfit } from "./stream.js";

export const MAX_SEATS = 16;
/** In one frame: list items, characters of JSON that reading it parses, and bytes of any one answer. */
const MAX_ITEMS = 65_536;
const MAX_PARSED = 2 ** 20;
const MAX_ANSWER = 8 * 2 ** 20;
const MAX_COUNT = 2 ** 32;
/** Texts up to this length are stored once and then numbered, until there are this many. */
const SHORT_TEXT = 200;
const MAX_SHORT_TEXTS = 1024;

/** The commonest come first, so that their flags fit one byte. */
const FRAME_PARTS = [
  "seats",
  "events",
  "widgets",
  "messages",
  "answers",
  "changes",
  "isPaused",
  "changeAnswers",
] as const;
const SEAT_PARTS = ["actions", "pointer", "touches", "device", "view", "captured", "presence"] as const;
const POINTER_NUMBERS = ["pressX", "pressY", "wheelX", "wheelY"] as const;
const POINTER_TYPES = ["mouse", "pen", "touch"] as const;
const TOUCH_STATES = ["pressed", "held", "released"] as const;
const DEVICES = ["keyboard", "mouse", "gamepad", "touch"] as const;

type Motion = Record<string, number>;

interface Track {
  axes: [x: Axis, y: Axis];
  pointer: PointerData;
}

/**
 * Writes or reads a run of frames. Each is stored as it differs from those before, so a run is read from its start,
 * by a codec of its own. Every method takes what to write, and gives what is in the bytes.
 */
export class FrameCodec {
  private readonly texts: string[] = [];
  private longText = "";
  private readonly tracks: Track[] = [];
  private stream!: Stream;
  private items = 0;
  private parsed = 0;

  code(stream: Stream, given: InputFrame = {}): InputFrame {
    this.stream = stream;
    this.items = this.parsed = 0;
    const has = this.parts(given, FRAME_PARTS);
    const frame: InputFrame = {};
    if (has("changes")) frame.changes = stream.count(given.changes, MAX_COUNT);
    if (has("changeAnswers")) frame.changeAnswers = this.list(given.changeAnswers, this.answer);
    if (has("isPaused")) frame.isPaused = true;
    if (has("messages")) frame.messages = this.list(given.messages, this.message);
    if (has("events")) frame.events = this.list(given.events, this.event);
    if (has("seats")) frame.seats = this.list(given.seats, this.seat);
    if (has("widgets")) frame.widgets = this.list(given.widgets, this.widget);
    if (has("answers")) frame.answers = this.list(given.answers, this.answer);
    return frame;
  }

  private seat(given?: SeatFrame): SeatFrame {
    const frame: SeatFrame = { seat: this.stream.count(given?.seat, MAX_SEATS - 1) };
    const has = this.parts(given, SEAT_PARTS);
    const track = this.trackOf(frame.seat);
    if (has("presence")) frame.presence = this.presence(given?.presence);
    if (has("actions")) frame.actions = this.list(given?.actions, this.action);
    if (has("pointer")) frame.pointer = this.pointer(track, given?.pointer);
    if (has("touches")) frame.touches = this.list(given?.touches, (touch) => this.touch(track, touch));
    if (has("device")) frame.device = this.choice(given?.device, DEVICES);
    if (has("view")) frame.view = this.view(given?.view);
    if (has("captured")) frame.captured = this.json(given?.captured, (value) => value === null || isText(value));
    return frame;
  }

  private presence(given?: SeatFrame["presence"]): SeatFrame["presence"] {
    const isPresent = this.choice(given?.isPresent, [false, true]);
    return this.parts(given, ["brought"])("brought")
      ? { isPresent, brought: this.jsonText(given?.brought) }
      : { isPresent };
  }

  private action(given?: ActionChange): ActionChange {
    const { stream } = this;
    const name = this.json(given?.[0], isText);
    return [
      name,
      stream.count(given?.[1], ActionLevel.Held),
      codeNumber(stream, given?.[2]),
      codeNumber(stream, given?.[3]),
    ];
  }

  private pointer(track: Track, given = track.pointer): PointerData {
    const { stream } = this;
    const last = track.pointer;
    const pointer = { ...last };
    for (const axis of track.axes) axis.code(stream, given as never, pointer as never, false);
    const isStill = POINTER_NUMBERS.every((field) => Object.is(given[field], last[field]));
    const kind = POINTER_TYPES.indexOf(given.type);
    const flags = stream.count(8 * kind + 4 * +given.isLocked + 2 * +given.isInside + +isStill, 23);
    if (!(flags & 1))
      for (const field of POINTER_NUMBERS) pointer[field] = codeNumber(stream, given[field], last[field]);
    pointer.isInside = Boolean(flags & 2);
    pointer.isLocked = Boolean(flags & 4);
    pointer.type = POINTER_TYPES[flags >> 3];
    return (track.pointer = pointer);
  }

  /** The first finger is where the pointer is. */
  private touch({ pointer }: Track, given?: TouchData): TouchData {
    const near = (field: "x" | "y" | "windowX" | "windowY"): number =>
      codeNumber(this.stream, given?.[field], pointer[field]);
    const id = codeNumber(this.stream, given?.id);
    const place = { x: near("x"), y: near("y"), windowX: near("windowX"), windowY: near("windowY") };
    return { id, ...place, state: this.choice(given?.state, TOUCH_STATES) };
  }

  private view(given?: Rect): Rect {
    const [x, y, width, height] = [given?.x, given?.y, given?.width, given?.height].map((value) =>
      codeNumber(this.stream, value),
    );
    return { x, y, width, height };
  }

  /** A pointer's event is its JSON with the positions blanked, which repeats, and then those. */
  private event(given?: FrameEvent): FrameEvent {
    const isPointer = (event: { type: string }): boolean =>
      event.type.startsWith("pointer") && "x" in event && "y" in event;
    const blank = { ...given?.event } as Motion;
    if (given && isPointer(given.event)) for (const field of MOTION_FIELDS) if (field in blank) blank[field] = 0;
    const event = this.json(blank as unknown as FrameEvent["event"], (value) => isRecord(value) && isText(value.type));
    if (isPointer(event)) {
      for (const axis of this.trackOf(0).axes)
        axis.code(this.stream, (given?.event ?? {}) as never, event as never, true);
    }
    return { event, reach: this.stream.count(given?.reach, MAX_COUNT) };
  }

  private message(given?: Message): Message {
    return { seat: this.stream.count(given?.seat, MAX_SEATS - 1), json: this.jsonText(given?.json) };
  }

  private widget(given?: WidgetFrame): WidgetFrame {
    const place = this.stream.count(given?.place, MAX_COUNT);
    const sceneId = this.stream.count(given?.sceneId ?? 0, MAX_COUNT);
    const activations = this.list(given?.activations, (activation) => this.json(activation, isActivation));
    return sceneId ? { place, sceneId, activations } : { place, activations };
  }

  /** Its JSON is parsed only if the game asks for it. */
  private answer(given?: Answer): Answer {
    const answer: Answer = { name: this.json(given?.name, isText) };
    const has = this.parts(given, ["json", "error"]);
    if (has("json")) answer.json = this.text(given?.json, MAX_ANSWER);
    if (has("error")) answer.error = this.json(given?.error, (value) => Array.isArray(value) && value.every(isText));
    return answer;
  }

  private trackOf(seat: number): Track {
    return (this.tracks[seat] ??= { axes: createAxes(), pointer: restingPointer() });
  }

  /** One bit for each optional part. Gives the way to ask whether a part is there. */
  private parts<Whole, Name extends keyof Whole>(
    given: Whole | undefined,
    names: readonly Name[],
  ): (name: Name) => boolean {
    const isThere = (name: Name): boolean => given?.[name] !== undefined && given[name] !== false;
    const bits = this.stream.count(
      names.reduce((sum, name, bit) => sum | (+isThere(name) << bit), 0),
      2 ** names.length - 1,
    );
    return (name) => Boolean(bits & (1 << names.indexOf(name)));
  }

  private list<Item>(given: readonly Item[] | undefined, code: (this: this, item?: Item) => Item): Item[] {
    const length = this.stream.count(given?.length, MAX_ITEMS - this.items);
    this.items += length;
    return Array.from({ length }, (_, index) => code.call(this, given?.[index]));
  }

  private choice<Value>(given: Value | undefined, values: readonly Value[]): Value {
    return values[this.stream.count(values.indexOf(given!), values.length - 1)];
  }

  private json<Value>(given: Value | undefined, isValid: (value: unknown) => boolean): Value {
    const value = this.parse(this.text(this.stream.isReading ? "" : JSON.stringify(given), MAX_PARSED));
    return isValid(value) ? (value as Value) : unfit("it has a value of the wrong kind");
  }

  private jsonText(given: string | undefined): string {
    const text = this.text(given, MAX_PARSED);
    this.parse(text);
    return text;
  }

  private parse(text: string): unknown {
    this.parsed += text.length;
    if (this.parsed > MAX_PARSED) unfit(`one tick has more than ${MAX_PARSED} characters of events and messages`);
    try {
      return JSON.parse(text);
    } catch {
      return unfit("it has text that is not JSON");
    }
  }

  /** 0 and a new text, 1 for the last long one, or 2 and up for a short one seen before. */
  private text(given: string | undefined, most: number): string {
    const { stream, texts } = this;
    const known = stream.isReading ? -1 : texts.indexOf(given!);
    const code = stream.count(known >= 0 ? known + 2 : +(given === this.longText), texts.length + 1);
    if (code > 0) return code === 1 ? this.longText : texts[code - 2];
    const text = stream.text(given, most);
    if (text.length > SHORT_TEXT) this.longText = text;
    else if (texts.length < MAX_SHORT_TEXTS) texts.push(text);
    return text;
  }
}

const isText = (value: unknown): value is string => typeof value === "string";

function isActivation(value: unknown): value is UiActivation {
  if (!Array.isArray(value) || !Number.isInteger(value[0]) || !isText(value[1])) return false;
  return value.every((item) => isText(item) || Number.isFinite(item));
}
