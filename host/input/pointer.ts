import type { Vec2 } from "../common/geometry.js";
import { declareOutside } from "../common/state.js";
import type { PointerData, TouchData } from "./frame.js";
import type { TickState } from "./tick-state.js";

/** A position as the running scene's camera sees it. */
export interface WorldPosition {
  /** Where it points in the world, as the running scene's camera sees it. */
  readonly worldX: number;
  /** The same, downwards. */
  readonly worldY: number;
}

/** The mouse, a pen or the first finger, in this tick. Its buttons are actions. */
export interface Pointer extends Readonly<PointerData>, WorldPosition {}

/** One finger on the canvas, in this tick. */
export interface TouchPoint extends Readonly<TouchData>, WorldPosition {}

/** Maps logical pixels to the world, as `viewer` sees it. */
export type ToWorld = (x: number, y: number, out: Vec2, viewer: TickState) => void;

type Mapping = (x: number, y: number, out: Vec2) => void;

/** Works the world position out when asked, since each scene has its own camera and cameras move within a tick. */
class Located implements WorldPosition {
  x = 0;
  y = 0;
  readonly #toWorld: Mapping;
  readonly #world = { x: 0, y: 0 };

  constructor(toWorld: Mapping) {
    this.#toWorld = toWorld;
  }

  get worldX(): number {
    this.#toWorld(this.x, this.y, this.#world);
    return this.#world.x;
  }

  get worldY(): number {
    this.#toWorld(this.x, this.y, this.#world);
    return this.#world.y;
  }
}

declareOutside(Located);

export const locate = <Data extends Vec2>(data: Data, toWorld: Mapping): Data & WorldPosition =>
  Object.assign(new Located(toWorld), data);
