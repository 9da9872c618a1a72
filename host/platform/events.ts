/** What a key's events carry. */
export interface KeyEventFields {
  /** The DOM code of the key's position, such as `"KeyW"`. */
  code: string;
  /** What the key means on the player's layout, such as `"z"`. */
  key?: string;
}

/** What the events of a mouse, a pen or a finger carry. */
export interface PointerEventFields {
  /** In logical pixels from the left. */
  x: number;
  /** In logical pixels from the top. */
  y: number;
  /** In CSS pixels from the window's left edge. */
  windowX?: number;
  /** In CSS pixels from the window's top edge. */
  windowY?: number;
  /** Tells fingers apart. 0 by default. */
  pointerId?: number;
  /** `"mouse"` by default. */
  pointerType?: "mouse" | "pen" | "touch";
}

/** What each type of {@link GameEvent} carries, besides its `type`. */
export interface GameEventFields {
  /** The canvas has changed its size or its pixel density. */
  resize: {
    /** In CSS pixels. */
    width: number;
    /** In CSS pixels. */
    height: number;
    /** The device pixels in a CSS pixel. */
    pixelRatio: number;
  };
  /** The page is going away. */
  close: object;
  /** The game has gained the keyboard. */
  focus: object;
  /** The game has lost the keyboard, which cancels held actions. */
  blur: object;
  /** The page has been hidden or shown. */
  visibility: {
    /** Whether it shows now. */
    visible: boolean;
  };
  /** A key has gone down, or repeats. */
  keydown: KeyEventFields & {
    /** Whether it was down already. */
    repeat?: boolean;
  };
  /** A key has come up. */
  keyup: KeyEventFields;
  /** A character typed on the game itself. */
  textinput: {
    /** What was typed. */
    text: string;
  };
  /** A mouse button, a pen or a finger has gone down. */
  pointerdown: PointerEventFields & {
    /** The DOM's number: 0 (the default) is left, 1 middle, 2 right, 3 and 4 the side buttons, 5 an eraser. */
    button?: number;
  };
  /** A mouse button, a pen or a finger has come up. */
  pointerup: PointerEventFields & {
    /** Numbered as for `pointerdown`. */
    button?: number;
  };
  /** A pointer has moved. */
  pointermove: PointerEventFields & {
    /** A mouse's motion to the right, in CSS pixels. It goes on while the pointer is locked. */
    dx?: number;
    /** The same, downwards. */
    dy?: number;
  };
  /** The pointer's press has ended without a release. */
  pointercancel: Partial<PointerEventFields>;
  /** The pointer has left the canvas. */
  pointerleave: Partial<PointerEventFields>;
  /** The pointer has been locked or freed. */
  pointerlock: {
    /** Whether it is locked now. */
    locked: boolean;
  };
  /** The wheel has turned. */
  wheel: Partial<PointerEventFields> & {
    /** Notches to the right. */
    dx?: number;
    /** Notches downwards. */
    dy?: number;
  };
  /** A gamepad has appeared. */
  gamepadconnected: {
    /** The browser's index for it. */
    gamepad: number;
    /** The browser's name for it. */
    id?: string;
  };
  /** A gamepad has gone. */
  gamepaddisconnected: {
    /** The browser's index for it. */
    gamepad: number;
  };
  /** A gamepad's button or trigger has moved. */
  gamepadbutton: {
    /** The browser's index for the gamepad. */
    gamepad: number;
    /** Numbered as in the standard layout. */
    button: number;
    /** How far it is down, from 0 to 1. */
    value: number;
  };
  /** A gamepad's stick has moved. No dead zone has been applied yet. */
  gamepadstick: {
    /** The browser's index for the gamepad. */
    gamepad: number;
    /** 0 for the left one, and 1 for the right. */
    stick: number;
    /** From -1, left, to 1, right. */
    x: number;
    /** From -1, up, to 1, down. */
    y: number;
  };
  /** The platform refused something. The game goes on. */
  error: {
    /** What was refused, in English. */
    message: string;
  };
  /** A player has called `game.send`. */
  message: {
    /** The sender's seat. */
    player: number;
    /** A copy of what `game.send` was given. */
    // eslint-disable-next-line @typescript-eslint/no-explicit-any -- each game has messages of its own
    data: any;
  };
}

/** The types of {@link GameEvent}. */
export type GameEventType = keyof GameEventFields;

/** Something that happened outside the game, as plain data. `GameEvent<"keydown">` is one type of it. */
export type GameEvent<Type extends GameEventType = GameEventType> = {
  [T in Type]: {
    /** Which event it is. The other fields follow from it. */
    type: T;
  } & GameEventFields[T];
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
