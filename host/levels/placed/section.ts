import { declareState } from "../../common/state.js";
import type { Body } from "../../world/physics/body.js";
import type { Sprite } from "../../world/sprites/sprite.js";
import type { MapObject, MapSection } from "../model/types.js";
import type { PlacedLayer } from "./layer.js";

/** A part of a level that comes and goes as one. A map with no sections is one such part. */
export class PlacedSection {
  readonly layers: PlacedLayer[] = [];
  isPresent = false;
  /** Its objects go to the game's code only the first time that it comes. */
  hasSpawned = false;
  /** The objects that the game's code took then. */
  readonly taken = new Set<MapObject>();
  private children: Sprite[] = [];
  /** Bodies that were disabled because they were in it while it was away. */
  private waiting: Body[] = [];

  constructor(readonly source: MapSection | undefined) {}

  get isHolding(): boolean {
    return this.waiting.length > 0;
  }

  show(): void {
    this.children = this.layers.flatMap((layer) => layer.addChildren());
    this.release();
  }

  leave(): void {
    this.isPresent = false;
    for (const child of this.children.splice(0)) child.destroy();
  }

  /** Keeps a body as it is until the section is back. */
  hold(body: Body): void {
    body.enabled = false;
    this.waiting.push(body);
  }

  /** Lets go of the bodies that the game has moved out of it. */
  releaseUnless(isInside: (body: Body) => boolean): void {
    const staying: Body[] = [];
    for (const body of this.waiting) {
      if (body.isDestroyed) continue;
      if (isInside(body)) staying.push(body);
      else body.enabled = true;
    }
    this.waiting = staying;
  }

  destroy(): void {
    for (const { sprite } of this.layers) sprite?.destroy();
    this.children = [];
    this.release();
  }

  private release(): void {
    for (const body of this.waiting.splice(0)) if (!body.isDestroyed) body.enabled = true;
  }
}

declareState(PlacedSection, { name: "PlacedSection", fixed: ["layers", "source"] });
