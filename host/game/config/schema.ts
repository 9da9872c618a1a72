// The one definition of the config. The parser and the shipped JSON Schema are both made from it.

/* eslint-disable @typescript-eslint/explicit-function-return-type -- A schema's type is inferred from its definition. */

import * as v from "valibot";
import type { Color } from "../../common/color.js";
import type { LogLevel } from "../../common/logger.js";
import type { Bindings } from "../../input/bindings.js";
import {
  type InputContextConfig,
  flag,
  inputSections,
  type InputSettings,
  numberIn,
  type PlayerConfig,
  section,
} from "../../input/settings.js";
import type { Scaling } from "../../platform/scaling.js";

/** A config that has been checked, with its defaults filled in. Other sections are the game's own. */
export interface ResolvedConfig extends InputSettings {
  /** The canvas. Its `width` and `height` are the logical size too, unless `graphics` gives another. */
  window: {
    /** The page's title, if the config gives one. */
    title?: string;
    /** In logical pixels; 800 by default. */
    width: number;
    /** In logical pixels; 600 by default. */
    height: number;
    /** Whether the canvas takes the size that the page gives it. */
    resizable: boolean;
    /** How the logical size meets the canvas. */
    scaling: Scaling;
  };
  /** How the game is drawn. */
  graphics: {
    /** Has no effect: browsers always draw in step with the display. */
    vsync: boolean;
    /** The logical width, where it is not the window's. */
    logical_width?: number;
    /** The logical height, where it is not the window's. */
    logical_height?: number;
    /** The color behind the game. */
    background?: Color;
    /** The color of the bars around the logical area. */
    letterbox?: Color;
    /** Whether images keep hard pixel edges. */
    pixel_art: boolean;
    /** The most device pixels to draw for each CSS pixel. */
    max_pixel_ratio?: number;
  };
  /** The rates of ticks and frames. */
  performance: {
    /** A cap on drawing; 0 for none. */
    target_fps: number;
    /** Ticks each second; 60 by default. */
    tick_rate: number;
    /** The most seconds that one frame may catch up on. */
    max_frame_time: number;
  };
  /** The first volumes, and the most sounds at once. */
  audio: {
    /** The volume of everything, from 0 to 1. */
    master_volume: number;
    /** The volume of music, from 0 to 1. */
    music_volume: number;
    /** The volume of sound effects, from 0 to 1. */
    sound_volume: number;
    /** The most effects that play at once. */
    max_voices: number;
  };
  /** How much is logged. */
  log: {
    /** The least important messages that are written. */
    level: LogLevel;
  };
  /** Any other section is the game's own. */
  [section: string]: unknown;
}

/** A config as a game writes it. Everything is optional, and docs/config.md describes each setting. */
export interface GameConfig {
  /** The title, the logical size, and how that meets the canvas. */
  window?: Partial<ResolvedConfig["window"]>;
  /** The background, pixel art and pixel density. */
  graphics?: Partial<ResolvedConfig["graphics"]>;
  /** The rates of ticks and frames. */
  performance?: Partial<ResolvedConfig["performance"]>;
  /** The first volumes, and the most sounds at once. */
  audio?: Partial<ResolvedConfig["audio"]>;
  /** How much is logged. */
  log?: Partial<ResolvedConfig["log"]>;
  /** Each action's name, with one binding or a list of them. */
  input_mappings?: Readonly<Record<string, Bindings>>;
  /** Sets of actions that are live together, by name. */
  contexts?: Readonly<Record<string, InputContextConfig>>;
  /** Actions that a key already down presses again when they become live. */
  resume_actions?: string | readonly string[];
  /** The players at this machine, up to four. */
  input_players?: readonly PlayerConfig[];
  /** How sticks and triggers respond. */
  input_settings?: Partial<ResolvedConfig["input_settings"]>;
  /** Any other section is the game's own. */
  [section: string]: unknown;
}

/** The largest texture that common GPUs take. */
const MAX_SIZE = 16384;

const choice = <const Name extends string>(names: Name[], fallback: Name) =>
  v.optional(v.picklist(names, `one of "${names.join('", "')}"`), fallback);

/** @internal */
export function configSchema() {
  const size = numberIn(1, MAX_SIZE);
  const volume = v.optional(numberIn(0, 1), 1);
  const aColor = 'a hex color such as "#81d8d1"';
  const hex = v.pipe(v.string(), v.regex(/^#([\da-fA-F]{3,4}|[\da-fA-F]{6}|[\da-fA-F]{8})$/, aColor));
  const color = v.optional(v.union([hex, numberIn(0, 0xffffff)], aColor));
  return v.looseObject({
    window: section({
      title: v.optional(v.string("text in quotes")),
      width: v.optional(size, 800),
      height: v.optional(size, 600),
      resizable: flag(true),
      scaling: choice(["fit", "fill", "integer", "expand"], "fit"),
    }),
    graphics: section({
      vsync: flag(true),
      logical_width: v.optional(size),
      logical_height: v.optional(size),
      background: color,
      letterbox: color,
      pixel_art: flag(false),
      max_pixel_ratio: v.optional(numberIn(0.25, 8)),
    }),
    performance: section({
      target_fps: v.optional(numberIn(0, 1000), 0),
      tick_rate: v.optional(numberIn(1, 1000), 60),
      max_frame_time: v.optional(numberIn(0.001, 10), 0.05),
    }),
    audio: section({
      master_volume: volume,
      music_volume: volume,
      sound_volume: volume,
      max_voices: v.optional(numberIn(1, 256), 32),
    }),
    log: section({ level: choice(["trace", "debug", "info", "warn", "error", "silent"], "info") }),
    ...inputSections(),
  });
}
