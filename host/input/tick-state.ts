import type { Rect, Vec2 } from "../common/geometry.js";
import { mixNumber, mixText, mixWord } from "../math/hash.js";
import type { Catalog } from "./catalog.js";
import { ActionLevel, type PointerData, restingPointer, type SeatFrame, type TouchData } from "./frame.js";
import { locate, type Pointer, type TouchPoint, type ToWorld } from "./pointer.js";
import type { InputDevice } from "./sources.js";

/** A tick before any other. */
export const NEVER = -1e9;

/** One action, as game code sees it. Edges are tick numbers, so a tick in which nothing changes costs nothing. */
export interface ActionRecord {
  readonly action: string;
  level: ActionLevel;
  x: number;
  y: number;
  pressedAt: number;
  releasedAt: number;
  /** The last press that `consumePress` has not used up. */
  bufferedAt: number;
}

/** A moment of a {@link TickState}, as JSON data. */
export interface SavedTickState {
  tick: number;
  device: InputDevice;
  pointer: PointerData;
  touches: readonly TouchData[];
  view?: Rect;
  records: ActionRecord[];
}

const RESTING: Readonly<PointerData> = /* @__PURE__ */ restingPointer();
const UNTOUCHED = { level: ActionLevel.Up, x: 0, y: 0, pressedAt: NEVER, releasedAt: NEVER, bufferedAt: NEVER };

/** One player's actions and pointers in one tick. */
export class TickState {
  tick = 0;
  device: InputDevice = "keyboard";
  readonly pointer: Pointer;
  touches: readonly TouchPoint[] = [];
  /** The pointer and the fingers as the last frame gave them. */
  pointerData = RESTING;
  touchData: readonly TouchData[] = [];
  /** The part of the logical plane that this player sees, if that is not simply all of it. */
  view: Rect | undefined;
  /** Those asked for so far. Each is the same object for as long as the game lives. */
  readonly records: ActionRecord[] = [];
  private readonly recordsByAction = new Map<string, ActionRecord>();
  private readonly toWorld: (x: number, y: number, out: Vec2) => void;

  constructor(
    private readonly catalog: Catalog,
    toWorld: ToWorld,
  ) {
    this.toWorld = (x, y, out) => toWorld(x, y, out, this);
    this.pointer = locate(RESTING, this.toWorld);
  }

  /** Refuses an action that the game has not defined. */
  record(action: string): ActionRecord {
    if (!this.recordsByAction.has(action)) this.catalog.checkAction(action);
    return this.anyRecord(action);
  }

  /** A frame may come from a machine that has defined more actions. */
  anyRecord(action: string): ActionRecord {
    let record = this.recordsByAction.get(action);
    if (!record) {
      this.recordsByAction.set(action, (record = { action, ...UNTOUCHED }));
      this.records.push(record);
    }
    return record;
  }

  apply({ actions = [], pointer, touches, view, device = this.device }: SeatFrame): void {
    for (const [action, level, x, y] of actions) {
      const record = this.anyRecord(action);
      const wasDown = record.level === ActionLevel.Down;
      const isDown = level === ActionLevel.Down || level === ActionLevel.Held;
      if (level === ActionLevel.Down && !wasDown) record.pressedAt = record.bufferedAt = this.tick;
      if (level === ActionLevel.Held && !wasDown) record.pressedAt = this.tick - 1;
      if (!isDown && wasDown) record.releasedAt = this.tick;
      if (level === ActionLevel.Cancelled) record.bufferedAt = NEVER;
      record.level = isDown ? ActionLevel.Down : level;
      record.x = x;
      record.y = y;
    }
    if (pointer) Object.assign(this.pointer, (this.pointerData = pointer));
    if (touches) this.setTouches(touches);
    this.view = view ?? this.view;
    this.device = device;
  }

  save(): SavedTickState {
    const { tick, device, view } = this;
    const records = this.records.filter(isTouched).map((record) => ({ ...record }));
    return { tick, device, pointer: this.pointerData, touches: this.touchData, view, records };
  }

  restore({ tick, device, pointer, touches, view, records }: SavedTickState): void {
    this.tick = tick;
    this.device = device;
    this.view = view;
    Object.assign(this.pointer, (this.pointerData = pointer));
    this.setTouches(touches);
    for (const record of this.records) Object.assign(record, UNTOUCHED);
    for (const record of records) Object.assign(this.anyRecord(record.action), record);
  }

  hash(seed: number): number {
    // A sum, because records are made in the order in which they are first asked for.
    let sum = 0;
    for (const record of this.records) {
      if (!isTouched(record)) continue;
      const { action, level, x, y, pressedAt, releasedAt, bufferedAt } = record;
      sum = (sum + [level, x, y, pressedAt, releasedAt, bufferedAt].reduce(mixNumber, mixText(0, action))) | 0;
    }
    const { dx, dy, wheelX, wheelY } = this.pointer;
    const mixPoint = (hash: number, { x, y }: Vec2): number => mixNumber(mixNumber(hash, x), y);
    return [this.pointer, ...this.touches].reduce(
      mixPoint,
      [dx, dy, wheelX, wheelY].reduce(mixNumber, mixWord(seed, sum)),
    );
  }

  private setTouches(touches: readonly TouchData[]): void {
    this.touchData = touches;
    this.touches = touches.map((touch) => locate(touch, this.toWorld));
  }
}

const isTouched = ({ pressedAt, x, y }: ActionRecord): boolean => pressedAt !== NEVER || x !== 0 || y !== 0;
