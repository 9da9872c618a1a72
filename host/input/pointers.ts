import type { GameEvent, PointerEventFields } from "../platform/events.js";
import { ActionLevel, restingPointer, type SeatFrame, type TouchData } from "./frame.js";
import { planeAmounts } from "./planes.js";
import type { Cause } from "./player.js";
import { type InputDevice, MOUSE_BUTTONS, SIDES } from "./sources.js";

/** Tells the players who have `device` of a control's new amount. */
export type SetControl = (
  device: InputDevice,
  control: string,
  amount: number,
  cause: Cause,
  ending?: ActionLevel,
) => void;

interface Finger extends Omit<TouchData, "state"> {
  /** Undefined until a tick has seen it. */
  state?: TouchData["state"];
  isLifted: boolean;
}

/** After this many ticks without it, the wheel's smallest turn counts as a notch, so that it answers at once. */
const WHEEL_REST_TICKS = 12;

export const deviceOf = ({ pointerType }: Partial<PointerEventFields>): InputDevice =>
  pointerType === "touch" ? "touch" : "mouse";

/** Follows the mouse, pens and fingers, and turns their events into controls. */
export class Pointers {
  data = {
    pointer: restingPointer(),
    fingers: [] as Finger[],
    /** The buttons that are down. A finger holds the left one. */
    holds: [] as { id: number; button: number; device: InputDevice }[],
    /** The turn towards the next notch, on each axis. */
    wheel: [0, 0],
    ticksSinceWheel: WHEEL_REST_TICKS,
    /** The cause of this tick's motion, or of the last tick's while that has yet to be put to rest. */
    motion: undefined as Cause | undefined,
  };
  /** Whether ticks have yet to hear of the pointer as it is. */
  private hasChanged = false;

  constructor(private readonly set: SetControl) {}

  down(event: GameEvent<"pointerdown">, cause: Cause): void {
    const { pointerId: id = 0, button = 0, x, y, windowX = x, windowY = y } = event;
    const { pointer, fingers, holds } = this.data;
    const device = deviceOf(event);
    this.place(event);
    if (button >= MOUSE_BUTTONS.length || holds.some((hold) => hold.id === id && hold.button === button)) return;
    holds.push({ id, button, device });
    this.set(device, MOUSE_BUTTONS[button], 1, cause);
    if (cause.taken) return;
    pointer.pressX = x;
    pointer.pressY = y;
    if (device === "touch") fingers.push({ id, x, y, windowX, windowY, isLifted: false });
  }

  up(event: GameEvent<"pointerup">, cause: Cause): void {
    this.place(event);
    this.release(event.pointerId ?? 0, event.button ?? 0, cause, ActionLevel.Up);
  }

  /** Without an id, cancels every pointer. */
  cancel(pointerId: number | undefined, cause: Cause): void {
    for (const { id, button } of this.data.holds) {
      if (id === (pointerId ?? id)) this.release(id, button, cause, ActionLevel.Cancelled);
    }
  }

  move(event: GameEvent<"pointermove">, cause: Cause): void {
    const { pointer } = this.data;
    // Dispatched events may give a position alone.
    const { dx = pointer.isInside ? event.x - pointer.x : 0, dy = pointer.isInside ? event.y - pointer.y : 0 } = event;
    this.place(event);
    if (cause.taken || deviceOf(event) === "touch") return;
    pointer.dx += dx;
    pointer.dy += dy;
    this.data.motion = { serial: cause.serial, taken: false };
  }

  leave(): void {
    this.change({ isInside: this.data.fingers.some(({ isLifted }) => !isLifted) });
  }

  /** Each notch is a tap whose amount is the turn since the last. */
  wheel({ dx = 0, dy = 0 }: GameEvent<"wheel">, cause: Cause): void {
    const { pointer, wheel, ticksSinceWheel } = this.data;
    [dx, dy].forEach((turn, axis) => {
      const isFresh = ticksSinceWheel >= WHEEL_REST_TICKS;
      wheel[axis] = isFresh || wheel[axis] * turn < 0 ? turn : wheel[axis] + turn;
      if (turn === 0 || (!isFresh && Math.abs(wheel[axis]) < 1)) return;
      const control = `Wheel${SIDES[2 * axis + (turn < 0 ? 1 : 0)]}`;
      this.set("mouse", control, Math.abs(wheel[axis]), cause);
      this.set("mouse", control, 0, cause);
      wheel[axis] = 0;
    });
    this.data.ticksSinceWheel = 0;
    if (!cause.taken) this.change({ wheelX: pointer.wheelX + dx, wheelY: pointer.wheelY + dy });
  }

  change(fields: Partial<typeof this.data.pointer>): void {
    Object.assign(this.data.pointer, fields);
    this.hasChanged = true;
  }

  clear(cause: Cause): void {
    this.cancel(undefined, cause);
    this.data.fingers = this.data.fingers.filter(({ state }) => state);
    this.change({ dx: 0, dy: 0 });
  }

  /** Gives a function that puts this moment back. */
  save(): () => void {
    const { hasChanged } = this;
    const data = copyOf(this.data);
    return () => void Object.assign(this, { hasChanged, data: copyOf(data) });
  }

  /** Moves on by one tick. Gives the pointer and the fingers if they have changed. */
  sample(): Required<Pick<SeatFrame, "pointer" | "touches">> | undefined {
    const { data } = this;
    if (data.ticksSinceWheel < WHEEL_REST_TICKS) data.ticksSinceWheel++;
    return this.hasChanged ? this.sampleChanges() : undefined;
  }

  private sampleChanges(): Required<Pick<SeatFrame, "pointer" | "touches">> {
    const { data } = this;
    const { pointer, motion } = data;
    const { dx, dy, wheelX, wheelY } = pointer;
    if (motion) {
      for (const [control, amount] of planeAmounts("MouseMotion", dx, dy)) this.set("mouse", control, amount, motion);
      if (dx === 0 && dy === 0) data.motion = undefined;
    }

    data.fingers = data.fingers.filter(({ state }) => state !== "released");
    const touches = data.fingers.map((finger) => {
      const { isLifted, ...touch } = finger;
      return { ...touch, state: (finger.state = !finger.state ? "pressed" : isLifted ? "released" : "held") };
    }) as TouchData[];

    data.pointer = { ...pointer, dx: 0, dy: 0, wheelX: 0, wheelY: 0 };
    this.hasChanged = Boolean(dx || dy || wheelX || wheelY) || touches.some(({ state }) => state !== "held");
    return { pointer, touches };
  }

  private place(event: PointerEventFields): void {
    const { pointerId: id = 0, pointerType: type = "mouse", windowX = event.x, windowY = event.y } = event;
    const position = { x: event.x, y: event.y, windowX, windowY };
    const fingers = this.data.fingers.filter(({ isLifted }) => !isLifted);
    const finger = fingers.find((each) => each.id === id);
    if (type === "touch" && finger) Object.assign(finger, position);
    const isFirst = type !== "touch" || fingers.length === 0 || finger === fingers[0];
    this.change(isFirst ? { ...position, type, isInside: true } : {});
  }

  private release(id: number, button: number, cause: Cause, ending: ActionLevel): void {
    const { data } = this;
    const hold = data.holds.find((each) => each.id === id && each.button === button);
    if (!hold) return;
    data.holds = data.holds.filter((each) => each !== hold);
    for (const finger of data.fingers) if (finger.id === id) finger.isLifted = true;
    if (ending === ActionLevel.Cancelled)
      data.fingers = data.fingers.filter((finger) => finger.id !== id || finger.state);
    this.hasChanged = true;
    const isHeldByAnother = hold.device === "touch" && data.fingers.some(({ isLifted }) => !isLifted);
    if (!isHeldByAnother) this.set(hold.device, MOUSE_BUTTONS[button], 0, cause, ending);
  }
}

function copyOf(data: Pointers["data"]): Pointers["data"] {
  const { pointer, fingers, holds, wheel } = data;
  const copies = fingers.map((finger) => ({ ...finger }));
  return { ...data, pointer: { ...pointer }, fingers: copies, holds: [...holds], wheel: [...wheel] };
}
