import type { Rect } from "../../common/geometry.js";
import { declareState } from "../../common/state.js";
import type { Mask } from "../sprites/mask.js";
import type { CameraLayers } from "./camera.js";
import type { Following } from "./follow.js";

export type PoseValues = Omit<Pose, "copy">;

/** Where a camera looks. */
export class Pose {
  x = 0;
  y = 0;
  zoom = 1;
  angle = 0;

  copy(other: PoseValues): void {
    this.x = other.x;
    this.y = other.y;
    this.zoom = other.zoom;
    this.angle = other.angle;
  }
}

declareState(Pose, { name: "CameraPose" });

/** Everything about a camera that a tick changes. */
export class CameraState extends Pose {
  bounds: Readonly<Rect> | undefined;
  viewport: Readonly<Rect> | undefined;
  player: number | undefined;
  layers: CameraLayers | undefined;
  mask: Mask | undefined;
  following: Following | undefined;
  /** Whether it is drawn on its way from its previous pose. */
  blends = false;
  hasStepped = false;
  shakeStrength = 0;
  shakeDuration = 0;
  shakeLeft = 0;
}

declareState(CameraState, {
  name: "CameraState",
  cosmetic: ["layers", "mask", "blends", "shakeStrength", "shakeDuration", "shakeLeft"],
});
