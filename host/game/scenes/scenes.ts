import { nonNegative } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Simulation } from "../simulation.js";
import type { Wish } from "./director.js";
import type { RunningScene } from "./running-scene.js";
import type { SceneChange } from "./scene-change.js";
import { optionsOf, type Scene } from "./scene.js";

/** How the picture goes from one scene to the next. */
export interface SceneTransition {
  /** The seconds that it takes to fade to black and back. */
  fade?: number;
}

/** A scene's arguments, which may be left out if it takes none, and then the transition. */
export type SceneArguments<Args> = undefined extends Args
  ? [args?: Args, transition?: SceneTransition]
  : [args: Args, transition?: SceneTransition];

/**
 * The stack of scenes. A change takes effect between ticks, after the fade and once the new scene's assets have loaded.
 * A scene's own `scenes` speaks for that scene, and is ignored once it has ended. `game.scenes` speaks for the top one.
 */
export class Scenes {
  readonly #simulation: Simulation;
  readonly #asker: RunningScene | undefined;

  /** @internal */
  constructor(simulation: Simulation, asker?: RunningScene) {
    this.#simulation = simulation;
    this.#asker = asker;
  }

  /** The running scenes, bottom first. A shared scene's tick sees no local ones. */
  get stack(): Scene<unknown, never>[] {
    return this.#visible.map(({ scene }) => scene);
  }

  /** Whether a change is pending. */
  get isChanging(): boolean {
    return this.#next !== undefined;
  }

  /** How much of the next scene has loaded, from 0 to 1. It depends on the network, so use it only to draw. */
  get progress(): number {
    return this.#next?.scope?.progress ?? 1;
  }

  /** Starts a scene on top of the others. */
  push<Args>(scene: Scene<unknown, Args>, ...[args, transition]: SceneArguments<NoInfer<Args>>): void {
    this.#start("none", scene, args, transition);
  }

  /** Ends this scene, with any above it, and starts another. The new assets load before the old ones are released. */
  replace<Args>(scene: Scene<unknown, Args>, ...[args, transition]: SceneArguments<NoInfer<Args>>): void {
    this.#start("one", scene, args, transition);
  }

  /** Ends every scene and starts another, as "back to the title" does. */
  replaceAll<Args>(scene: Scene<unknown, Args>, ...[args, transition]: SceneArguments<NoInfer<Args>>): void {
    this.#start("all", scene, args, transition);
  }

  /** Ends this scene, with any above it. */
  pop(transition?: SceneTransition): void {
    this.#request("one", transition);
  }

  /** What `setup` returned for the topmost run of a scene, or undefined if it is not running. */
  stateOf<State>(scene: Scene<State, never>): State | undefined {
    if (scene?.options?.local && this.#simulation.services.gate.isSimulating) {
      const message = "A shared scene cannot read a local one, which a replay lacks. Let that one use game.send().";
      throw new SprocketError("INVALID_STATE", message);
    }
    return this.#visible.findLast((running) => running.scene === scene)?.state as State;
  }

  /**
   * Completes the pending changes without waiting for ticks or fades: in a match, only the local scenes'. Rejects if a
   * load or a `setup` fails.
   */
  ready(): Promise<void> {
    const { director, source } = this.#simulation;
    return director.ready(source?.kind !== "predicted");
  }

  get #visible(): readonly RunningScene[] {
    const { services, stack, director } = this.#simulation;
    return services.gate.isSimulating ? stack.state.running : director.layers;
  }

  get #next(): SceneChange | undefined {
    const { services, stack, director } = this.#simulation;
    return stack.state.pending[0] ?? (services.gate.isSimulating ? undefined : director.local.state.pending[0]);
  }

  #start(ends: Wish["ends"], scene: Scene<unknown, never>, args: unknown, transition?: SceneTransition): void {
    optionsOf(scene);
    this.#request(ends, transition, scene, args);
  }

  #request(ends: Wish["ends"], { fade = 0 }: SceneTransition = {}, scene?: Wish["scene"], args?: unknown): void {
    const { game, director, tickSeconds } = this.#simulation;
    if (game.status === "destroyed") throw new SprocketError("DESTROYED", "The game has been destroyed.");
    const fadeTicks = Math.round(nonNegative(fade, "fade") / 2 / tickSeconds);
    director.request({ ends, scene, args, fadeTicks }, this.#asker);
  }
}
