import type { Assets } from "../../resources/manager/assets.js";
import type { AssetScope, RetryOffer } from "../../resources/manager/scope.js";
import { optionsOf, type Scene } from "./scene.js";

/** What a game asked of a stack. */
export interface ChangeRequest {
  /** Which scenes end: none, one with those above it, or all. */
  ends: "none" | "one" | "all";
  /** The scene that then starts, if one does. */
  scene?: Scene<unknown, never>;
  args?: unknown;
  /** The id of the scene that asked. That is the one that ends, and the request is dropped if it has. With 0, the top. */
  asker: number;
  /** Whether it was asked for with the request before it, which ends the asker. It then stands or falls with that. */
  follows: boolean;
  /** The tick in which it was asked for. */
  tick: number;
  /** The length of each half of the fade. */
  fadeTicks: number;
  /** For a local scene: the shared one that it ends with, and whether that opened it itself. */
  base?: { id: number; scene: Scene<unknown, never>; isOpener: boolean };
}

/** A change of a stack that is waiting for the end of a tick, for a fade, or for its assets. */
export class SceneChange {
  readonly scope?: AssetScope;
  /** Resolves when loading has ended, well or badly. Undefined if the scene has no assets. */
  readonly loading?: Promise<void>;
  readonly startedAt = performance.now();
  isLoading = false;
  assets = {};
  error?: unknown;

  constructor(
    readonly request: ChangeRequest,
    manager: Assets,
    /** To the game, a load that is tried again is only a slow one. */
    offerRetry?: RetryOffer,
  ) {
    if (!request.scene) return;
    const { name, assets = {} } = optionsOf(request.scene);
    const list = typeof assets === "function" ? assets(request.args) : assets;
    if (Object.keys(list).length === 0) return;

    this.scope = manager.scope(name ? `the scene "${name}"` : "the scene");
    // Even a promise that is already kept would wait for the end of the frame, and so depend on the frame rate.
    const held = this.scope.holdLoaded(list);
    this.assets = held ?? {};
    this.isLoading = !held;
    this.loading = held
      ? Promise.resolve()
      : this.scope.loadAll(list, offerRetry).then(
          (loaded) => void Object.assign(this, { isLoading: false, assets: loaded }),
          (error: unknown) => void Object.assign(this, { isLoading: false, error }),
        );
  }

  retain(): void {
    if (!this.error) this.scope?.retain();
  }

  release(): void {
    this.scope?.release();
  }
}
