import type { Theme } from "../../ui/look/theme.js";
import type { Widget } from "../../ui/tree/widget.js";
import { type Button, button, type ButtonOptions } from "../../ui/widgets/button.js";
import type { Game } from "../game.js";
import { defineScene, type Scene, type SceneContext } from "../scenes/scene.js";
import { OptionsCard } from "./options-card.js";
import { type SavedSettingsOptions, settingsOf } from "./settings.js";
import { ENGLISH, type OptionsWords } from "./words.js";

/** What {@link optionsScreen} and {@link optionsButton} take. With no `name`, they use the game's `settings`. */
export interface OptionsScreenOptions extends Partial<SavedSettingsOptions> {
  /** The actions that can be rebound; all of the game's by default. */
  actions?: readonly string[];
  /** Changes to the default look, as for `ui.theme`. */
  theme?: Partial<Theme>;
  /** Text in place of the English. */
  words?: Partial<OptionsWords>;
  /** Makes widgets of the game's own, to go with the display settings. */
  extras?: (context: SceneContext) => Widget[];
}

/** Puts the player's saved volumes and bindings into effect, and gives a scene in which to change them. */
export function optionsScreen(game: Game, options: OptionsScreenOptions = {}): Scene<unknown> {
  const settings = settingsOf(game, options);
  return defineScene({
    name: "options",
    context: "UI",
    local: true,
    setup: (context) => new OptionsCard(context, settings, options),
    tick: (_, card) => card.tick(),
  });
}

/** As {@link optionsScreen}, but gives a button that opens it. `look` is the button's own options. */
export function optionsButton(
  game: Game,
  options: OptionsScreenOptions = {},
  look: Omit<ButtonOptions, "onClick"> = {},
): Button {
  const scene = optionsScreen(game, options);
  return button({ text: options.words?.title ?? ENGLISH.title, ...look, onClick: () => game.scenes.push(scene) });
}
