import { declareState } from "../../common/state.js";
import type { Display } from "../display.js";
import type { SpriteStore } from "../sprites/store.js";
import { Camera, type CameraOptions } from "./camera.js";

/** A world's cameras, in drawing order. */
export class CameraSet {
  all: readonly Camera[] = [];

  constructor(
    readonly store: SpriteStore,
    readonly display: Display,
  ) {}

  add(options: CameraOptions): Camera {
    const camera = new Camera(this, options);
    this.all = [...this.all, camera];
    return camera;
  }

  remove(camera: Camera): void {
    this.all = this.all.filter((other) => other !== camera);
  }

  beginTick(): void {
    for (let index = 0; index < this.all.length; index++) {
      const { previous, state } = this.all[index];
      previous.copy(state);
      state.blends = true;
    }
  }

  step(dt: number): void {
    for (let index = 0; index < this.all.length; index++) this.all[index].step(dt);
  }
}

declareState(CameraSet, { name: "CameraSet", state: ["all"] });
