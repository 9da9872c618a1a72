import { finite, nonNegative, refuse } from "../../common/check.js";
import { channelsOf, type Color } from "../../common/color.js";
import type { Vec2 } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import type { World } from "../../world/world.js";
import { MeshPart } from "./mesh-part.js";
import { addShapedSprite, countGroups, ShapedSprite, type ShapedSpriteOptions } from "./shaped-sprite.js";

/** Two or more points: objects with `x` and `y`, such as bodies, or the x and y of each in turn. */
export type RopePoints = readonly Readonly<Vec2>[] | ArrayLike<number>;

/** What `addRope` takes: a line, its look, and a sprite's options for its image and place. */
export interface RopeOptions extends ShapedSpriteOptions {
  /** From the rope's own position. The image's left edge is at the first. */
  points: RopePoints;
  /** One, or several that it passes through from the first point to the last. The image's height by default, or 4. */
  thickness?: number | readonly number[];
  /** Colors that it passes through from the first point to the last. */
  colors?: readonly Color[];
  /** Shows the whole image between each two points, as for a chain. By default it is stretched over the rope. */
  repeats?: boolean;
}

const PLAIN_THICKNESS = 4;
/** The numbers in a stop. */
const STOP = 4;

/** A strip along a line, for a rope, a tail or a trail. It is a sprite, so it has a place in the order. */
export class Rope extends ShapedSprite {
  /** Whether the whole image shows between each two points. */
  repeats = false;
  private thicknessStops: Float32Array = new Float32Array(STOP);
  private colorStops: Float32Array = new Float32Array(STOP).fill(1);

  /** The x and y of each point. Write into it, or call `setPoints`. */
  get points(): Float32Array {
    return this.latest;
  }

  /** Copies in other points. */
  setPoints(points: RopePoints): void {
    void this.liveSlot;
    const isFlat = typeof points?.[0] !== "object";
    const count = isFlat ? countGroups(points as number[], 2, "points") : points.length;
    if (count < 2) refuse("The number of a rope's points", "2 or more", count);
    if (isFlat) return this.takePoints(points as number[]);
    const objects = points as Vec2[];
    for (let at = 0; at < count; at++) finite(objects[at].x + objects[at].y, "A point's x and y");
    if (2 * count !== this.latest.length) return this.takePoints(objects.flatMap(({ x, y }) => [x, y]));
    for (let at = 0; at < count; at++) {
      this.latest[2 * at] = objects[at].x;
      this.latest[2 * at + 1] = objects[at].y;
    }
  }

  /** Puts a new point first and drops the last. Called in each tick, it makes a trail. */
  advance(x: number, y: number): void {
    void this.liveSlot;
    finite(x + y, "A point's x and y");
    const points = this.latest.copyWithin(2, 0);
    points[0] = x;
    points[1] = y;
  }

  /** Sets one thickness, or several that it passes through from the first point to the last. */
  setThickness(thickness: number | readonly number[]): void {
    this.thicknessStops = stopsOf([thickness].flat(), "thickness", (each) => [nonNegative(each, "thickness"), 0, 0, 0]);
  }

  /** Sets the colors that it passes through from the first point to the last. */
  setColors(colors: readonly Color[]): void {
    this.colorStops = stopsOf(colors, "colors", (color) => channelsOf(color, "Each of a rope's colors"));
  }

  /** @internal */
  draw(batch: QuadBatch): void {
    const { thicknessStops: widths, colorStops: colors } = this;
    const part = MeshPart.of(batch);
    const at = this.sendPoints(part, widths.length + colors.length);
    batch.core.f32.set(widths, at);
    batch.core.f32.set(colors, at + widths.length);
    const region = this.addRegion(batch, this.repeats);
    const count = this.latest.length / 2;
    const lag = this.lagIn(batch);
    part.wasm.drawRope(part.address, batch.address, region, count, widths.length / STOP, colors.length / STOP, lag);
  }
}

declareState(Rope, { name: "Rope", cosmetic: ["repeats", "thicknessStops", "colorStops"] });

function stopsOf<Value>(values: readonly Value[], name: string, spell: (value: Value) => number[]): Float32Array {
  if (!Array.isArray(values) || values.length === 0) refuse(`A rope's ${name}`, "an array of one or more", values);
  return Float32Array.from(values.flatMap(spell));
}

/** Adds a strip along a line to a world. */
export function addRope(world: World, { points, thickness, colors, repeats = false, ...options }: RopeOptions): Rope {
  return addShapedSprite<Rope>(world, Rope, options, (rope) => {
    rope.setPoints(points);
    rope.setThickness(thickness ?? rope.image?.height ?? PLAIN_THICKNESS);
    if (colors) rope.setColors(colors);
    rope.repeats = repeats;
  });
}
