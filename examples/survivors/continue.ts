// Continue: pausing saves the whole game, and the title offers to go on from there.

import { type Button, createSaveSlots, type Game } from "sprocket2d";

const SLOT = "paused";
/** Headless, as in tests, the game leaves no files behind. */
const slots = "indexedDB" in globalThis ? createSaveSlots({ name: "mothlight/saves" }) : undefined;

/** Without storage the game is still worth playing. */
const warnIn = (game: Game) => (error: Error) => game.log.warn(error.message);

export const keepPlace = (game: Game): void => void slots?.save(game, SLOT).catch(warnIn(game));

/** Once the night is over. */
export const forgetPlace = (game: Game): void => void slots?.remove(SLOT).catch(warnIn(game));

/** Makes a button into Continue, which shows only if there is a place to go on from. */
export function offerContinue(game: Game, button: Button): Button {
  button.visible = false;
  button.onClick = () => {
    button.enabled = false;
    slots?.load(game, SLOT).catch(warnIn(game));
  };
  const show = (saves: unknown[]): void => {
    button.visible = saves.length > 0;
    if (button.visible) button.focus();
  };
  slots?.list().then(show, warnIn(game));
  return button;
}
