import type { Audio } from "../../audio/audio.js";
import { callable, oneOf, refuse } from "../../common/check.js";
import type { Logger } from "../../common/logger.js";
import { checkOptionNames } from "../../common/option-names.js";
import { markOutside } from "../../common/state.js";
import type { Bindings, Input } from "../../input/index.js";
import type { Random } from "../../math/random.js";
import type { GameEvent } from "../../platform/events.js";
import type { Screen } from "../../render/index.js";
import type { AssetList, LoadedAssets } from "../../resources/asset.js";
import type { Ui } from "../../ui/ui.js";
import type { Camera, World, WorldOptions } from "../../world/index.js";
import type { Entities } from "../entities/entities.js";
import type { Game } from "../game.js";
import type { SceneTime } from "../time/scene-time.js";
import type { Scenes } from "./scenes.js";

/** What a scene's callbacks work with. It is one object for as long as the scene runs. */
export interface SceneContext<List = object, Action extends string = string> {
  /** The scene's own bodies, sprites and cameras. */
  readonly world: World;
  /** The world's first camera. */
  readonly camera: Camera;
  /** The first player's actions and pointer. `input.players` has the others'. */
  readonly input: Input<Action>;
  /** The loaded values of the scene's `assets`. */
  readonly assets: LoadedAssets<List>;
  /** Sounds played through it stop when the scene ends. */
  readonly audio: Audio;
  /** The scene's widgets. */
  readonly ui: Ui;
  /** Changes scenes, on behalf of this one. */
  readonly scenes: Scenes;
  /** The scene's own objects, whose hooks it calls. */
  readonly entities: Entities<List, Action>;
  /** The scene's clock, with timers, tweens and sequences. */
  readonly time: SceneTime;
  /** The game's seeded generator. Use it in place of `Math.random()`, and never in `draw`. */
  readonly random: Random;
  /** Draws only during `draw`, but measures at any time. */
  readonly screen: Screen;
  /** The game's log. */
  readonly log: Logger;
  /** The game that runs the scene. */
  readonly game: Game;
}

/** What `draw` works with. It runs at the display's rate, so it must change nothing that a tick reads. */
export interface DrawContext<List = object, Action extends string = string> extends Omit<
  SceneContext<List, Action>,
  "random"
> {
  /** How far this frame is from the scene's previous tick to its latest, from 0 to 1. */
  readonly alpha: number;
}

/** What {@link defineScene} takes. Write `setup` before `tick` and `draw`, so that the state's type is inferred. */
export interface SceneOptions<List, State, Args, Action extends string> {
  /** What error reports call the scene. */
  name?: string;
  /** The input context that is pushed and popped with the scene. */
  context?: string;
  /** Actions and their default bindings. With them, the compiler checks the names given to `input`. */
  actions?: Record<Action, Bindings>;
  /** Loaded before `setup`, and released after the scene ends. */
  assets?: List | ((args: Args) => List);
  /** The options of the scene's own world, such as its gravity. */
  world?: WorldOptions;
  /** What the scenes under this one do: only `"draw"` (the default), `"tick"` and draw, or `"hide"`. */
  below?: "draw" | "tick" | "hide";
  /** True for a menu or a HUD, which belongs to this machine: it is outside hashes, snapshots, saves and replays. */
  local?: boolean;
  /** A local scene that lies on this one for as long as it runs, also after a rewind or a load. It is given the state. */
  hud?: Scene<unknown, never>;
  /** Builds the scene and returns its state. It cannot be async: list what it needs in `assets`. */
  setup?(context: SceneContext<NoInfer<List>, NoInfer<Action>>, args: Args): State;
  /** Runs once a tick, before the world steps. */
  tick?(context: SceneContext<NoInfer<List>, NoInfer<Action>>, state: State): void;
  /** Draws over the scene's world and under its UI. */
  draw?(context: DrawContext<NoInfer<List>, NoInfer<Action>>, state: State): void;
  /** Sees each event that no scene above has taken, at the start of a tick. Return true to take it. */
  onEvent?(context: SceneContext<NoInfer<List>, NoInfer<Action>>, event: GameEvent, state: State): boolean | void;
  /** Runs as the scene ends, while its world is still there. */
  teardown?(context: SceneContext<NoInfer<List>, NoInfer<Action>>, state: State): void;
}

/** A scene's definition. It holds no state, so games can share one, and a game can run it twice. */
export interface Scene<State = unknown, Args = void> {
  /** @internal */
  readonly options: SceneOptions<AssetList, unknown, unknown, string>;
  /** Carries the types; there is no such value. */
  readonly types?: (args: Args) => State;
}

const BELOW = { draw: true, tick: true, hide: true };
const KEYS = "name context actions assets world below local hud setup tick draw onEvent teardown";

/** Describes a scene: a level, a menu or an overlay. */
export function defineScene<
  List extends AssetList = Record<never, never>,
  State = void,
  Args = void,
  Action extends string = string,
>(options: SceneOptions<List, State, Args, Action>): Scene<State, Args> {
  checkOptionNames(options, KEYS.split(" "), "A scene");
  for (const name of ["tick", "draw", "onEvent"] as const) {
    // Whatever followed an await would run outside the tick, where no replay could repeat it.
    if (options[name] && Symbol.toStringTag in callable(options[name], name)) refuse(name, "synchronous", "async");
  }
  oneOf(BELOW, options.below ?? "draw", "below");
  if (options.hud && (options.local || !optionsOf(options.hud).local)) {
    refuse("hud", "a scene with local: true, on a scene without", options.hud.options.name ?? "a scene");
  }
  return markOutside({ options: options as Scene["options"] });
}

export function optionsOf(scene: Scene<unknown, never>): Scene["options"] {
  return scene?.options ?? refuse("The scene", "made by defineScene", scene);
}
