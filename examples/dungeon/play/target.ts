import type { Body, Vec2 } from "sprocket2d";

/** Whatever a sword or a blast can strike. */
export abstract class Target {
  body!: Body;
  /** Whether it hurts to touch. */
  abstract readonly isHostile: boolean;

  abstract hit(damage: number, from: Vec2): void;
}
