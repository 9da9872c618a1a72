import { refuse } from "../common/check.js";
import type { SprocketError } from "../common/errors.js";
import type { LogLevel, LogSink } from "../common/logger.js";
import { checkOptionNames } from "../common/option-names.js";
import { reloadPage } from "../platform/error-screen.js";
import { listenToBrowser } from "../platform/event-source.js";
import { runFrames } from "../platform/frame-clock.js";
import type { LoadingOptions } from "../resources/manager/assets.js";
import type { GameConfig } from "./config/schema.js";
import { type ErrorScreen, hideFailure, showFailure } from "./failure.js";
import { Game } from "./game.js";
import type { SavedSettings } from "./options/settings.js";
import { optionsOf, type Scene } from "./scenes/scene.js";
import { Cleanup, createServices } from "./services.js";
import type { SaveOptions } from "./state/save-options.js";
import { toJson } from "./storage/json.js";

const OPTIONS =
  "canvas config scene args registry saves settings seed baseUrl loading loadingBar maxMemory workerUrl logLevel logSink errorScreen onQuit onError";

/** What {@link createGame} takes. */
export interface GameOptions<Args = undefined> {
  /** With none, the game is headless: it runs the same, but shows and plays nothing. */
  canvas?: HTMLCanvasElement;
  /** An object, a URL or, in Node, a path. */
  config?: GameConfig | string | URL;
  /** The first scene. */
  scene?: Scene<unknown, Args>;
  /** For the first scene's `assets` and `setup`. It is JSON data, which replays hold. */
  args?: NoInfer<Args>;
  /** The classes, scenes and constants that saves refer to, under names that stay the same. The first scene needs none. */
  registry?: object;
  /** The version of the game's saves, and their migrations. */
  saves?: SaveOptions;
  /** What `savedSettings` gives: the player's volumes and bindings are then in effect before the first scene. */
  settings?: SavedSettings;
  /** Decides the scenes' `random`. By default, 0 when headless, and different each time with a canvas. */
  seed?: number | string;
  /** The folder that asset URLs are relative to: by default the config's, else the page or the working folder. */
  baseUrl?: string | URL;
  /** Limits on loading files. */
  loading?: LoadingOptions;
  /** False hides the default loading bar, for a game that draws its own from `scenes.progress`. */
  loadingBar?: boolean;
  /** The most bytes that the wasm memory may grow to: 512 MiB by default, 2 GiB at most. */
  maxMemory?: number;
  /** A copy of `sprocket2d/worker.js`, for `threads` on a page whose policy forbids `blob:` workers. */
  workerUrl?: string | URL;
  /** In place of the config's `log.level`. */
  logLevel?: LogLevel;
  /** Where messages go: the console by default. */
  logSink?: LogSink;
  /** Shows failures in place of the default screen. With false nothing shows, and a failed load stops the game. */
  errorScreen?: ErrorScreen | false;
  /** Called once when the game has quit. */
  onQuit?: () => void;
  /** Called once when an error has stopped the game. */
  onError?: (error: unknown) => void;
}

/**
 * Makes a game, and resolves when its first scene is set up. Nothing ticks until `start` or `step`.
 * If it rejects, nothing is left to destroy, and the error shows on the page too.
 */
export async function createGame<Args = undefined>(
  given?: GameOptions<Args> & (undefined extends Args ? unknown : { args: NoInfer<Args> }),
): Promise<Game> {
  const options = (given ?? {}) as unknown as GameOptions;
  const { canvas, scene, seed = canvas ? Math.floor(Math.random() * 1e9) : 0 } = options;
  // null is what querySelector gives when it finds nothing.
  if (canvas !== undefined && !canvas?.getContext) refuse("canvas", "a <canvas> element, or left out", canvas);
  const cleanup = new Cleanup();
  let game: Game | undefined;
  try {
    hideFailure(canvas);
    checkOptionNames(options, OPTIONS.split(" "), "A game");
    if (scene !== undefined) optionsOf(scene);
    const args = options.args === undefined ? undefined : toJson(options.args, "args");
    const services = await createServices(options, cleanup);
    game = new Game(services, cleanup, options, { seed, scene, args, seats: services.input.players.length });
    options.settings?.applyTo(game);
    await openFirstScene(game);
    connectToPage(game, cleanup);
    return game;
  } catch (error) {
    game?.destroy();
    cleanup.run();
    showFailure(options, error, (error as SprocketError)?.code === "LOAD_FAILED" ? reloadPage : undefined);
    throw error;
  }
}

function connectToPage(game: Game, cleanup: Cleanup): void {
  const { canvas, surface, input } = game.simulation.services;
  if (!canvas || !surface) return;
  const source = listenToBrowser(canvas, {
    toLogical: (u, v, out) => surface.toLogical(u, v, out),
    emit(event) {
      input.dropBacklog();
      game.dispatch(event);
      return (game.status === "running" || game.status === "stopped") && input.wants(event);
    },
  });
  input.connect(cleanup.add(source));
}

async function openFirstScene(game: Game): Promise<void> {
  const stopDrawing = game.options.canvas && runFrames(() => game.draw());
  try {
    await game.simulation.open();
  } finally {
    stopDrawing?.();
  }
}
