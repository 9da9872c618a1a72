import type { Audio } from "../audio/audio.js";
import { Mixer } from "../audio/mixer.js";
import { Gate } from "../common/gate.js";
import { Logger } from "../common/logger.js";
import { Core } from "../core/core.js";
import { InputSystem } from "../input/input-system.js";
import { watchFileChanges } from "../platform/file-changes.js";
import { resolveUrl } from "../platform/files.js";
import { CanvasSurface } from "../platform/surface.js";
import { Renderer } from "../render/renderer.js";
import { Assets } from "../resources/manager/assets.js";
import type { Display } from "../world/display.js";
import { loadWorldModules } from "../world/world.js";
import { loadConfig } from "./config/load.js";
import type { ResolvedConfig } from "./config/schema.js";
import type { GameOptions } from "./create-game.js";

/** The parts of the engine that one game runs on. */
export interface Services {
  config: ResolvedConfig;
  log: Logger;
  core: Core;
  gate: Gate;
  canvas?: HTMLCanvasElement;
  surface?: CanvasSurface;
  renderer: Renderer;
  /** What worlds know of the screen. */
  display: Display;
  mixer: Mixer;
  /** The game's own, as opposed to a scene's. */
  audio: Audio;
  assets: Assets;
  input: InputSystem;
}

/** Destroys what it is given, last first. */
export class Cleanup {
  private readonly parts: { destroy(): void }[] = [];

  add<Part extends { destroy(): void }>(part: Part): Part {
    this.parts.push(part);
    return part;
  }

  run(): void {
    while (this.parts.length > 0) this.parts.pop()!.destroy();
  }
}

export async function createServices(options: GameOptions, cleanup: Cleanup): Promise<Services> {
  const { canvas } = options;
  const log = new Logger(options.logLevel, options.logSink);
  const configUrl =
    typeof options.config === "string" || options.config instanceof URL ? resolveUrl(options.config) : undefined;
  const core = cleanup.add(await Core.create(options, log));
  const [config] = await Promise.all([loadConfig(options.config, log), loadWorldModules(core)]);
  log.level = options.logLevel ?? config.log.level;

  const { window, graphics } = config;
  const size = { width: graphics.logical_width ?? window.width, height: graphics.logical_height ?? window.height };
  const { background, letterbox, pixel_art: pixelArt, max_pixel_ratio: maxPixelRatio } = graphics;
  const { scaling, resizable, title, width: cssWidth, height: cssHeight } = window;
  const shape = { scaling, resizable, maxPixelRatio, cssWidth, cssHeight, title };
  const surface = canvas && cleanup.add(new CanvasSurface(canvas, { ...size, ...shape }));
  const renderer = cleanup.add(new Renderer(core, surface, { ...size, background, letterbox, pixelArt }));

  const gate = new Gate();
  const mixer = cleanup.add(new Mixer({ headless: !canvas, logger: log, gate, maxVoices: config.audio.max_voices }));
  const audio = mixer.scope();
  const baseUrl = options.baseUrl === undefined ? configUrl : String(options.baseUrl).replace(/(?<=[^/])$/, "/");
  const assets = cleanup.add(new Assets({ ...options.loading, baseUrl, core, logger: log, mixer }));
  const input = new InputSystem(config, gate);
  const display = displayFor(renderer.display, input);
  const services = { config, log, core, gate, canvas, surface, renderer, display, mixer, audio, assets, input };
  applyVolumes(services);

  const reload = async (url: string): Promise<void> => {
    if (url !== configUrl) return assets.reload(url);
    Object.assign(config, await loadConfig(url, log, { fresh: true }));
    input.catalog.load();
    applyVolumes(services);
  };
  // A file that is saved half written must not stop the game.
  cleanup.add({ destroy: watchFileChanges((url) => void reload(url).catch((error) => log.warn(error.message))) });
  return services;
}

/** The window is outside the simulation, which knows only as much of it as input frames have said. */
function displayFor(real: Display, input: InputSystem): Display {
  const { width, height, typesetter } = real;
  const whole = { x: 0, y: 0, width, height };
  return {
    width,
    height,
    typesetter,
    isLocalSeat: (seat) => input.showsSeat(seat),
    get visible() {
      return input.gate.isSimulating ? (input.view ?? whole) : real.visible;
    },
  };
}

function applyVolumes({ audio, config }: Services): void {
  audio.masterVolume = config.audio.master_volume;
  audio.soundVolume = config.audio.sound_volume;
  audio.musicVolume = config.audio.music_volume;
}
