import * as v from "valibot";
import { refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import { currentGate } from "../common/gate.js";
import { checkOptionNames } from "../common/option-names.js";
import { declareOutside } from "../common/state.js";
import type { Game } from "../game/game.js";
import { openShelf, type Shelf } from "../platform/shelf.js";
import { thumbnailOf } from "../platform/thumbnail.js";
import { checked } from "./file/document.js";
import { refusing } from "./file/refusals.js";
import { bytesOfSave, cardOf, gzipSave, readSave, type SaveSource, withCard } from "./file/save-file.js";
import { loadGame } from "./load-game.js";
import { betweenTicks, captureGame } from "./save-game.js";

/** What {@link createSaveSlots} takes. */
export interface SaveSlotsOptions {
  /** The IndexedDB database. Games on one origin share storage, so include the game's name. */
  name: string;
  /** In Node, where the files go: `saves/<name>` by default. */
  folder?: string;
}

/** What a menu shows of a slot. */
export interface SlotInfo {
  /** The name that it was saved under. */
  readonly slot: string;
  /** What the game called the save; "" by default. */
  readonly label: string;
  /** When it was made, in milliseconds as from `Date.now()`. */
  readonly time: number;
  /** A `data:` URL of at most 320 pixels, for `image()` or an `<img>`. A headless game's saves have none. */
  readonly thumbnail?: string;
  /** Set if not even this much could be read. It can still be exported or removed. */
  readonly isDamaged?: boolean;
}

const MAX_NAME_LENGTH = 50;

function checkName(name: string, what: string): string {
  const isFit = typeof name === "string" && name.length > 0 && !/\p{Surrogate}/u.test(name);
  const fits = isFit && new TextEncoder().encode(name).length <= MAX_NAME_LENGTH;
  return fits ? name : refuse(what, `some text, of up to ${MAX_NAME_LENGTH} bytes`, name);
}

function infoOf(slot: string, file: Uint8Array): SlotInfo {
  const thumbnail = v.optional(v.pipe(v.string(), v.regex(/^data:image\/jpeg;base64,[\w+/=]*$/)));
  const schema = v.object({ label: v.optional(v.string(), ""), time: v.optional(v.number(), 0), thumbnail });
  return { slot, ...refusing(() => checked(schema, JSON.parse(cardOf(file) || "{}"))) };
}

/** Runs an effect unless the tick that asks for it is being run again or watched. In a match, once it is confirmed. */
function throughGate(effect: () => Promise<void>): Promise<void> {
  const gate = currentGate();
  if (!gate) return effect();
  if (gate.kind === "rerun" || gate.kind === "watched") return Promise.resolve();
  return new Promise((resolve) => gate.commit(() => resolve(effect())));
}

/** Saved games under names, which outlive the page. Calls take effect in order, and one that fails changes nothing. */
export class SaveSlots {
  private shelf: Shelf | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(private readonly options: SaveSlotsOptions) {
    checkOptionNames(options, ["name", "folder"], "createSaveSlots()");
    checkName(options.name, "The name of the slots");
  }

  /** The latest first. */
  list(): Promise<SlotInfo[]> {
    return this.inTurn(async (shelf) => {
      const infos: SlotInfo[] = [];
      for (const slot of await shelf.names()) {
        try {
          const file = await shelf.read(slot);
          if (file) infos.push(infoOf(slot, file));
        } catch {
          infos.push({ slot, label: "", time: 0, isDamaged: true });
        }
      }
      return infos.sort((a, b) => b.time - a.time);
    });
  }

  /** As {@link saveGame}, into a slot. A re-run or a replay saves nothing. */
  async save(game: Game, slot: string, { label = "" }: { label?: string } = {}): Promise<void> {
    checkName(slot, "A slot's name");
    if (typeof label !== "string") refuse("A save's label", "a string", label);
    // Also when a viewer's own menu asks: the game on show is not theirs.
    if (game.simulation.kind === "watched") return;
    return throughGate(async () => {
      const file = betweenTicks(game, () => ({ bytes: captureGame(game), thumbnail: pictureOf(game) })).then(
        async ({ bytes, thumbnail }) =>
          withCard(await gzipSave(bytes), JSON.stringify({ label, time: Date.now(), thumbnail })),
      );
      await Promise.all([file, this.inTurn(async (shelf) => shelf.write(slot, await file))]);
    });
  }

  /** As {@link loadGame}, from a slot. */
  load(game: Game, slot: string): Promise<void> {
    return throughGate(async () => loadGame(game, await this.export(slot)));
  }

  /** Does nothing to a slot that is empty. */
  async remove(slot: string): Promise<void> {
    checkName(slot, "A slot's name");
    return throughGate(() => this.inTurn((shelf) => shelf.remove(slot)));
  }

  /** A slot's file, for the player to keep. `import` and `loadGame` both take it. */
  async export(slot: string): Promise<Uint8Array<ArrayBuffer>> {
    checkName(slot, "A slot's name");
    const file = await this.inTurn((shelf) => shelf.read(slot));
    if (!file) throw new SprocketError("UNKNOWN_NAME", `There is no save in the slot "${slot}".`);
    return file;
  }

  /** Puts a file from `export` or `saveGame` in a slot, unless it is damaged. */
  async import(slot: string, save: SaveSource): Promise<void> {
    checkName(slot, "A slot's name");
    return throughGate(() =>
      this.inTurn(async (shelf) => {
        const file = new Uint8Array(await bytesOfSave(save));
        await readSave(file);
        const { label, time, thumbnail } = infoOf(slot, file);
        await shelf.write(slot, withCard(file, JSON.stringify({ label, time: time || Date.now(), thumbnail })));
      }),
    );
  }

  private inTurn<Result>(work: (shelf: Shelf) => Promise<Result>): Promise<Result> {
    const { name, folder } = this.options;
    const result = this.queue
      .then(() => work((this.shelf ??= openShelf(name, folder))))
      .catch((cause) => this.fail(cause));
    this.queue = result.catch(() => {});
    return result;
  }

  private fail(cause: unknown): never {
    if (cause instanceof SprocketError) throw cause;
    // A connection that failed once may work if it is opened again.
    this.shelf = undefined;
    const { name, code } = (cause ?? {}) as NodeJS.ErrnoException;
    const isFull = name === "QuotaExceededError" || code === "ENOSPC" || code === "EDQUOT";
    const problem = isFull ? "are out of room" : "cannot be reached";
    const message = `The saves "${this.options.name}" ${problem} (${cause}). Nothing was changed.`;
    throw new SprocketError(isFull ? "STORAGE_FULL" : "STORAGE_BLOCKED", message, { cause });
  }
}

declareOutside(SaveSlots);

function pictureOf(game: Game): string | undefined {
  const { canvas } = game.simulation.services;
  if (!canvas) return undefined;
  game.draw();
  return thumbnailOf(canvas);
}

/** Slots for saved games: in IndexedDB or, in Node, in files. Making them touches no storage. */
export function createSaveSlots(options: SaveSlotsOptions): SaveSlots {
  return new SaveSlots(options);
}
