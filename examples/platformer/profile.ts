// What belongs to the player and not to the simulation: their record, their language and the past that they can rewind.

import { controlsOf, createStore, type Game, keepHistory, type RewindHistory } from "sprocket2d";
import { Place } from "../common/continue.js";
import { ifStored } from "../common/if-stored.js";
import { type Language, WORDS, type Words } from "./words.js";

export const REWIND_SECONDS = 10;

export const place = new Place("sprocket-tock/saves");
const store = createStore({ name: "sprocket-tock/progress", defaults: { best: 0, language: "en" as Language } });

export const bestScore = (): number => Number(ifStored(() => store.load().best)) || 0;

export function recordScore(score: number): void {
  if (score > bestScore()) ifStored(() => store.save({ best: score }));
}

/** Only local scenes use it. */
class Profile {
  readonly history: RewindHistory;
  language: Language = "en";

  constructor(private readonly game: Game) {
    this.history = keepHistory(game, { seconds: REWIND_SECONDS });
    const saved = ifStored(() => store.load().language);
    this.speak(saved && saved in WORDS ? saved : "en");
  }

  get words(): Words {
    return WORDS[this.language];
  }

  choose(language: Language): void {
    this.speak(language);
    ifStored(() => store.save({ language }));
  }

  /** Puts the player's own key or button in place of each `{action}`. */
  withPrompts(text: string): string {
    return text.replace(/\{(\w+)\}/g, (_, action) => controlsOf(this.game.input).prompt(action));
  }

  private speak(language: Language): void {
    this.game.language = this.language = language;
    controlsOf(this.game.input).setLabels(this.words.keys);
  }
}

const profiles = new WeakMap<Game, Profile>();

export function profileOf(game: Game): Profile {
  if (!profiles.has(game)) profiles.set(game, new Profile(game));
  return profiles.get(game)!;
}
