import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { controlsOf } from "../../input/controls/controls.js";
import type { Input } from "../../input/input.js";
import type { StorageBackend } from "../../platform/storage.js";
import type { Game } from "../game.js";
import { StorageEntry, type StoredValues } from "../storage/storage-entry.js";
import { Rebinds } from "./rebinds.js";

export const VOLUMES = ["masterVolume", "musicVolume", "soundVolume"] as const;

type Volume = (typeof VOLUMES)[number];

/** Where the options screen keeps what the player sets. */
export interface SavedSettingsOptions {
  /** The storage key. Games on one origin share storage, so include the game's name. */
  name: string;
  /** `localStorage` by default. */
  storage?: StorageBackend;
}

/** What {@link savedSettings} gives, for `createGame`. */
export interface SavedSettings {
  /** Puts the saved volumes and bindings into effect. */
  applyTo(game: Game): void;
}

const settingsByGame = /* @__PURE__ */ new WeakMap<Game, Settings>();

/** For `createGame({ settings })`: starts the game with what the player last set on the options screen. */
export function savedSettings(options: SavedSettingsOptions): SavedSettings {
  return { applyTo: (game) => void settingsOf(game, options) };
}

/** A game's settings are loaded once, so that a change that could not be saved outlasts the menu that made it. */
export function settingsOf(game: Game, { name, storage }: Partial<SavedSettingsOptions> = {}): Settings {
  if (!game?.scenes) refuse("The first argument", "the game", game);
  let settings = settingsByGame.get(game);
  if (!settings || (name !== undefined && name !== settings.name)) {
    if (name === undefined) refuse("The options' name", "given here or to savedSettings", name);
    settingsByGame.set(game, (settings = new Settings(game, name, storage)));
  }
  settings.load();
  return settings;
}

const isVolume = (value: unknown): value is number => typeof value === "number" && value >= 0 && value <= 1;

/**
 * The options screen's settings in storage. Only what the player has changed is saved, so the rest goes on following
 * the config. Each save lays this visit's changes over what is stored by then, which may be another tab's.
 */
export class Settings {
  /** Why they cannot be saved, if they cannot. The game goes on without. */
  problem: SprocketError | undefined;
  private readonly entry: StorageEntry;
  private isLoaded = false;
  /** What was last read or written. It stands in for stored data that has since been damaged. */
  private stored: StoredValues = {};
  private isUnreadable = false;
  /** The stored rebinds that the game has taken up. Where its own differ, it has changes to save. */
  private adopted = new Rebinds();
  private unsavedVolumes: Partial<Record<Volume, number>> = {};
  private lastWarning = "";

  constructor(
    private readonly game: Game,
    readonly name: string,
    storage: StorageBackend | undefined,
  ) {
    if (typeof name !== "string" || !name) refuse("The options' name", "some text", name);
    this.entry = new StorageEntry({ name, storage });
  }

  /** Puts what was saved into effect, the first time. */
  load(): void {
    if (this.isLoaded) return;
    this.attempt(() => {
      this.isLoaded = true;
      const stored = this.read();
      for (const volume of VOLUMES) if (isVolume(stored[volume])) this.game.audio[volume] = stored[volume];
      const rebinds = Rebinds.from(stored.bindings);
      this.adopt(rebinds, this.current().without(rebinds.usable()));
      const bad = VOLUMES.filter((volume) => !isVolume(stored[volume] ?? 0));
      const skipped = [...bad, ...rebinds.faults()];
      if (skipped.length > 0)
        this.warn(`The store "${this.name}" has settings that cannot be used: ${skipped.join(", ")}.`);
    });
  }

  /** Takes up the rebinds that other tabs have saved, so that the next change is made on top of them. */
  refresh(): void {
    const { problem } = this;
    this.attempt(() => this.adopt(Rebinds.from(this.read().bindings), this.changes()));
    this.problem ??= problem;
  }

  setVolume(volume: Volume, value: number): void {
    this.attempt(() => {
      this.game.audio[volume] = this.unsavedVolumes[volume] = value;
      this.save();
    });
  }

  saveBindings(): void {
    this.attempt(() => this.save());
  }

  /** Puts back the default bindings of the players who are here. It is also the way out from settings that a later release wrote. */
  resetBindings(): void {
    this.attempt(() => {
      for (const player of this.players) controlsOf(player).resetBindings();
      this.save({ isReset: true });
    });
  }

  private save({ isReset = false } = {}): void {
    const stored = this.read({ giveUpNewer: isReset });
    const before = Rebinds.from(stored.bindings);
    const after = before.fromPlayer(isReset ? this.players.length : 0).with(this.changes());
    const dropsVolume = VOLUMES.some((volume) => volume in this.unsavedVolumes && !isVolume(stored[volume] ?? 0));
    if (this.isUnreadable || dropsVolume || after.faults().length < before.faults().length) this.entry.keepCopy();

    const data = { ...stored, ...this.unsavedVolumes, bindings: after.toSaved() };
    this.entry.write(data);
    this.stored = data;
    this.unsavedVolumes = {};
    this.adopt(after);
  }

  private read({ giveUpNewer = false } = {}): StoredValues {
    try {
      this.stored = this.entry.read() ?? this.stored;
      this.isUnreadable = false;
    } catch (error) {
      const { code } = error as SprocketError;
      if (code !== "STORAGE_CORRUPT" && !(giveUpNewer && code === "STORAGE_NEWER")) throw error;
      this.isUnreadable = true;
      this.warn(`The store "${this.name}" cannot be read. At the next change it moves to "${this.name}.unreadable".`);
    }
    return this.stored;
  }

  private get players(): readonly Input[] {
    return this.game.simulation.services.input.localInputs;
  }

  private current(): Rebinds {
    return Rebinds.from(this.players.map((player) => controlsOf(player).exportBindings()));
  }

  private changes(): Rebinds {
    return this.current().changesSince(this.adopted);
  }

  /** Gives the players who are here their stored rebinds, under the changes that are still to be saved. */
  private adopt(stored: Rebinds, unsaved = new Rebinds()): void {
    const { players } = this;
    this.adopted = stored.usable(players.length);
    const saved = this.adopted.with(unsaved).toSaved();
    players.forEach((player, index) => controlsOf(player).importBindings(saved[index] ?? { actions: {} }));
  }

  /** Settings are this machine's. A tick that gets here is not told of them, and does not do it again in a replay. */
  private attempt(work: () => void): void {
    const { gate } = this.game.simulation.services;
    gate.commit(() => {
      try {
        gate.run("new", false, work);
        this.problem = undefined;
      } catch (error) {
        if (!(error instanceof SprocketError)) throw error;
        this.warn(error.message);
        this.problem = error;
      }
    });
  }

  private warn(message: string): void {
    if (message !== this.lastWarning) this.game.log.warn((this.lastWarning = message));
  }
}
