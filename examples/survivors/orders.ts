// What the menus, which are local scenes, ask of the game.

import type { Game, GameEvent } from "sprocket2d";
import type { Upgrade } from "./upgrades.js";

export interface Order {
  /** Begin a night at this wave. */
  wave?: number;
  learn?: Upgrade;
  /** Go back to the title. */
  leave?: true;
}

export const sendTo = (game: Game, order: Order): void => game.send(order);

export const orderIn = (event: GameEvent): Order => (event.type === "message" ? (event.data as Order) : {});
