/** What a key's events carry. */
export interface KeyEventFields {
  /** The DOM code of the key's position, such as `"KeyW"`. */
  code: string;
  /** What the key means on the player's layout, such as `"z"`. */
  key?: string;
}

/** What the events of a mouse, a pen or a finger carry. */
export interface PointerEventFields {
  /** In logical pixels. */
  x: number;
  y: number;
  /** In CSS pixels from the window's top left corner. */
  windowX?: number;
  windowY?: number;
  /** Tells fingers apart. 0 by default. */
  pointerId?: number;
  /** `"mouse"` by default. */
  pointerType?: "mouse" | "pen" | "touch";
}

/** What each type of {@link GameEvent} carries, besides its `type`. */
export interface GameEventFields {
  /** The canvas's size in CSS pixels, and the device pixels in each. */
  resize: { width: number; height: number; pixelRatio: number };
  /** The page is going away. */
  close: object;
  focus: object;
  blur: object;
  visibility: { visible: boolean };
  keydown: KeyEventFields & { repeat?: boolean };
  keyup: KeyEventFields;
  /** A character typed on the game itself. */
  textinput: { text: string };
  /** `button` is the DOM's number: 0 (the default) is left, 1 middle, 2 right, 3 and 4 the side buttons, 5 an eraser. */
  pointerdown: PointerEventFields & { button?: number };
  pointerup: PointerEventFields & { button?: number };
  /** `dx, dy` is a mouse's motion in CSS pixels, which goes on while the pointer is locked. */
  pointermove: PointerEventFields & { dx?: number; dy?: number };
  /** The pointer's press has ended without a release. */
  pointercancel: Partial<PointerEventFields>;
  pointerleave: Partial<PointerEventFields>;
  pointerlock: { locked: boolean };
  /** `dx, dy` is in notches of a mouse wheel; right and down are positive. */
  wheel: Partial<PointerEventFields> & { dx?: number; dy?: number };
  gamepadconnected: { gamepad: number; id?: string };
  gamepaddisconnected: { gamepad: number };
  /** `button` is numbered as in the standard layout, and `value` runs from 0 to 1. */
  gamepadbutton: { gamepad: number; button: number; value: number };
  /** `stick` is 0 for left and 1 for right; `x, y` runs from -1 to 1, with no dead zone yet. */
  gamepadstick: { gamepad: number; stick: number; x: number; y: number };
  /** The platform refused something. The game goes on. */
  error: { message: string };
  /** What `game.send` was given, and the seat of the player who sent it. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each game has messages of its own
  message: { player: number; data: any };
}

/** The types of {@link GameEvent}. */
export type GameEventType = keyof GameEventFields;

/** Something that happened outside the game, as plain data. `GameEvent<"keydown">` is one type of it. */
export type GameEvent<Type extends GameEventType = GameEventType> = {
  [T in Type]: { type: T } & GameEventFields[T];
}[Type];

/** Handlers by event type. One that returns true takes the event. */
export type EventHandlers = { [Type in GameEventType]?: (event: GameEvent<Type>) => boolean | void };

/** Gives an event to the handler for its type, if there is one, and says whether that took it. */
export function matchEvent<Type extends GameEventType>(event: GameEvent<Type>, handlers: EventHandlers): boolean {
  return handlers[event.type]?.(event) === true;
}

/** An event as one line of text, such as `keydown code="KeyW" repeat=false`. */
export function describeEvent({ type, ...fields }: GameEvent): string {
  const shown = (value: unknown): string =>
    typeof value === "number" ? `${+value.toFixed(2)}` : JSON.stringify(value);
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return [type, ...given.map(([name, value]) => `${name}=${shown(value)}`)].join(" ");
}

/** Whether, from this event on, the game cannot hear inputs being released. */
export const losesFocus = (event: GameEvent): boolean =>
  event.type === "blur" || (event.type === "visibility" && !event.visible);

/** How a gamepad shakes. */
export interface RumbleOptions {
  /** In seconds; 0.2 by default. */
  duration?: number;
  /** The strength of the heavy motor, from 0 to 1; 1 by default. */
  strong?: number;
  /** The strength of the light motor; the same as `strong` by default. */
  weak?: number;
}

/** Where a game's events come from, and the little that goes back to the devices. */
export interface GameEventSource {
  /** Reports what the DOM has no events for: gamepads and the pixel ratio. Call it once a frame. */
  poll(): void;
  rumble(gamepad: number, options: Required<RumbleOptions>): void;
  setPointerLock(locked: boolean): void;
  /** The character on the key at a position, where the browser tells it. */
  keyLabel(code: string): string | undefined;
  destroy(): void;
}
