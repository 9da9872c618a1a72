// Continue: pausing saves the whole game, and the title offers to go on from there.

import { type Button, createSaveSlots, type Game, type SaveSlots } from "sprocket2d";

const SLOT = "paused";

/** Without storage the game is still worth playing. */
const warnIn = (game: Game) => (error: Error) => game.log.warn(error.message);

/** Where a player left off. */
export class Place {
  private readonly slots: SaveSlots | undefined;

  constructor(name: string) {
    // Headless, as in tests, the game leaves no files behind.
    this.slots = "indexedDB" in globalThis ? createSaveSlots({ name }) : undefined;
  }

  keep(game: Game): void {
    this.slots?.save(game, SLOT).catch(warnIn(game));
  }

  /** Once the run is over. */
  forget(game: Game): void {
    this.slots?.remove(SLOT).catch(warnIn(game));
  }

  /** Makes a button into Continue, which shows only if there is a place to go on from. */
  offer(game: Game, button: Button): Button {
    button.visible = false;
    button.onClick = () => {
      button.enabled = false;
      this.slots?.load(game, SLOT).catch(warnIn(game));
    };
    const show = (saves: unknown[]): void => {
      button.visible = saves.length > 0;
      if (button.visible) button.focus();
    };
    this.slots?.list().then(show, warnIn(game));
    return button;
  }
}
