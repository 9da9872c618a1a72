import { refuse } from "../../common/check.js";
import type { Vec2 } from "../../common/geometry.js";
import type { InputScope } from "../../input/input-system.js";
import type { GameEvent } from "../../platform/events.js";
import type { AssetList } from "../../resources/asset.js";
import { Ui, type UiActivation } from "../../ui/ui.js";
import { World } from "../../world/world.js";
import { Entities } from "../entities/entities.js";
import { gameCodeError } from "../failure.js";
import type { Simulation } from "../simulation.js";
import { SceneTime } from "../time/scene-time.js";
import type { ChangeRequest, SceneChange } from "./scene-change.js";
import type { SceneStack } from "./scene-stack.js";
import type { Scene, SceneContext } from "./scene.js";
import { Scenes } from "./scenes.js";

/** One run of a scene, with everything that comes and goes with it. */
export class RunningScene implements InputScope {
  readonly scene: Scene<unknown, never>;
  readonly options: Scene["options"];
  readonly context: SceneContext<AssetList> & { alpha: number };
  readonly isLocal: boolean;
  state: unknown;
  /** The stack, and each snapshot that has the scene in it. */
  private holders = 1;

  constructor(
    private readonly simulation: Simulation,
    private readonly stack: SceneStack,
    private readonly change: SceneChange,
    /** Names it in requests, and owns its input contexts. */
    readonly id: number,
  ) {
    const { game, director, services } = simulation;
    const { core, renderer, mixer, surface, log } = services;
    this.scene = change.request.scene!;
    this.options = this.scene.options;
    this.isLocal = this.options.local === true;
    const world = new World(core, this.options.world ?? {}, services.display);
    const { ownership } = world;
    const { screen } = renderer;
    const audio = mixer.scope(() => world.camera, ownership);
    // Widgets follow the devices. What is done to them reaches a shared scene in its frame.
    const [localInput] = services.input.localInputs;
    const ui = new Ui({ input: localInput, audio, screen, surface, ownership, stack: director });
    const input = this.isLocal ? localInput : services.input.input;
    const { random } = this.isLocal ? director : simulation;
    const entities = new Entities<AssetList>(this);
    const time = new SceneTime(simulation.tickSeconds, ownership, entities);
    const own = { world, camera: world.camera, assets: change.assets, audio, ui, entities, time, alpha: 1 };
    this.context = { ...own, input, screen, random, log, game, scenes: new Scenes(simulation, this) };
    change.retain();
    director.unreleased.add(this);
  }

  get label(): string {
    return this.options.name ? `scene "${this.options.name}"` : "an unnamed scene";
  }

  /** What started it. */
  get request(): ChangeRequest {
    return this.change.request;
  }

  get isRunning(): boolean {
    return this.stack.state.running.includes(this);
  }

  get isHud(): boolean {
    return this.isLocal && this.stack !== this.simulation.director.local;
  }

  /** What the scenes under it do. */
  get below(): Scene["options"]["below"] {
    return this.isHud ? "tick" : this.options.below;
  }

  setUp(): void {
    this.guard("setup", () => {
      const { context, options } = this;
      if (options.actions) context.input.registerActions(options.actions);
      if (options.context) for (const input of context.input.players) input.pushContext(options.context);
      this.state = options.setup?.(context, this.request.args);
      if (this.state instanceof Promise) refuse("setup", "synchronous (list what it waits for in assets)", "async");
      context.world.beginTick();
    });
  }

  /** In place of `setUp`, for a scene of a saved game. */
  resume(state: unknown): void {
    this.state = state;
  }

  /** Whether the scene took the event. */
  handle(event: GameEvent): boolean {
    return this.guard("onEvent", runOnEvent, event) === true;
  }

  activate(activations?: UiActivation[]): void {
    this.guard("a widget's callback", runWidgets, activations);
  }

  tick(): void {
    this.guard("tick", runTick);
    const start = performance.now();
    this.guard("world.step", runStep);
    this.simulation.countStepTime(performance.now() - start);
    this.guard("onContact", runContacts);
  }

  draw(alpha: number): void {
    this.context.alpha = alpha;
    this.simulation.services.renderer.drawWorld(this.context.world, alpha);
    this.guard("draw", runDraw);
  }

  /** For the many callbacks that share one guard. It costs next to nothing unless a change is pending. */
  beginCallback(): void {
    const { director } = this.simulation;
    if (director.shared.state.pending.length + director.local.state.pending.length > 0) director.beginCallback();
  }

  tearDown(): void {
    this.guard("teardown", () => {
      this.options.teardown?.(this.context, this.state);
      this.context.entities.tearDown();
    });
  }

  /** Stops what the player could still hear or reach. A snapshot may yet bring the scene back. */
  withdraw(): void {
    this.context.audio.close();
    this.context.ui.setCovered(true);
    this.context.ui.destroy();
  }

  retain(): void {
    this.holders++;
  }

  release(): void {
    if (--this.holders === 0) this.destroy();
  }

  destroy(): void {
    this.simulation.director.unreleased.delete(this);
    const { ui, world } = this.context;
    ui.destroy();
    world.destroy();
    this.change.release();
  }

  /** By the seat's own camera, if it has one. */
  toWorld(point: Vec2, seat: number | undefined): void {
    const { world } = this.context;
    if (world.isDestroyed) return;
    let { camera } = world;
    for (let index = world.cameras.length - 1; index >= 0 && seat !== undefined; index--) {
      if (world.cameras[index].player === seat) camera = world.cameras[index];
    }
    camera.screenToWorld(point, point);
  }

  /** Runs game code as this scene: the contexts it pushes are the scene's, and so is the blame if it throws. */
  private guard<Result, Argument>(
    callback: string,
    run: (scene: this, argument: Argument) => Result,
    argument?: Argument,
  ): Result {
    const { director, services, kind } = this.simulation;
    const { gate } = services;
    const outer = director.enter(this);
    director.beginCallback();
    try {
      if (gate.isSimulating && !this.isLocal) return run(this, argument!);
      // What merely shows a replay, such as its HUD, may save no more than the replay may.
      const isShowing = kind === "watched" && (!this.isLocal || this.request.base?.isOpener);
      return gate.run(isShowing ? "watched" : "new", false, run, this, argument);
    } catch (cause) {
      throw gameCodeError(cause, `${callback} of ${this.label}`, this.simulation.ticks);
    } finally {
      director.enter(outer);
    }
  }
}

// Plain functions, so that a steady frame makes no closures.

function runOnEvent({ options, context, state }: RunningScene, event: GameEvent): boolean | void {
  return options.onEvent?.(context, event, state);
}

function runWidgets({ context }: RunningScene, activations?: UiActivation[]): void {
  context.ui.apply(activations);
}

function runTick(scene: RunningScene): void {
  const { options, context, state } = scene;
  context.world.beginTick();
  context.time.advance(scene);
  options.tick?.(context, state);
  context.entities.tick();
}

/** Guarded because it ends animations, whose callbacks are game code. */
function runStep({ context }: RunningScene): void {
  context.world.step(context.time.delta);
}

function runContacts({ context }: RunningScene): void {
  context.entities.reportContacts();
}

function runDraw({ options, context, state }: RunningScene): void {
  context.entities.draw(context);
  options.draw?.(context, state);
  context.ui.draw();
}
