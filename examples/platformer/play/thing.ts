import { type Body, type BodyOptions, distance, type MapObject, type Shape, type Sprite } from "sprocket2d";
import type { SpriteOptions, Vec2 } from "sprocket2d";
import type { Context } from "./assets.js";
import { Layer } from "./effects.js";
import type { Hero } from "./hero.js";

export const SENSOR = { sensor: true, collidesWith: ["hero"] };
export const TO_AND_FRO = { ease: "sineInOut", yoyo: true, repeat: Infinity } as const;

/** What an object of the map becomes. The map's points are at the foot of what stands on them. */
export abstract class Thing {
  body!: Body;
  sprite!: Sprite;

  constructor(protected readonly object: MapObject) {}

  /** Runs in each tick in which the hero touches it. */
  meet?(context: Context, hero: Hero): void;

  /** Stands a sensor `height` above its point, unless `options` say otherwise. */
  protected place({ world }: Context, shape: Shape, height: number, look: SpriteOptions, options?: BodyOptions): void {
    const { x, y } = this.object;
    this.body = world.addBody({ x, y: y - height, shape, ...(options ?? { type: "static", ...SENSOR }) });
    this.sprite = world.addSprite({ body: this.body, layer: options ? Layer.cast : Layer.props, ...look });
  }

  /** Swings its body to and fro by an offset, at a mean `speed`. */
  protected shuttle({ time }: Context, offset: Vec2, speed: number): void {
    const { body } = this;
    const end = { x: body.x + offset.x, y: body.y + offset.y };
    time.tween(body, end, { duration: distance(body, end) / speed, ...TO_AND_FRO });
  }
}
