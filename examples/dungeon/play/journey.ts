// What the party carries from place to place.

export const SEATS = 4;
export const LAST_FLOOR = 3;
export const POTION_PRICE = 15;

export const ITEMS = {
  potion: { name: "Red potion", text: "Fills a knight's hearts, and lifts one who is down." },
  bomb: { name: "Bomb", text: "Lit at a knight's feet. Run!" },
  blade: { name: "Ember blade", text: "Worn, it doubles a sword's bite." },
  boots: { name: "Winged boots", text: "Worn, they quicken the step and the dash." },
  charm: { name: "Moth charm", text: "Worn, it turns every other blow aside." },
};
export type Item = keyof typeof ITEMS;

export interface Journey {
  /** 0 is the town. */
  floor: number;
  coins: number;
  /** One bag for all. */
  bag: (Item | null)[];
  /** By seat. */
  worn: (Item | null)[];
  hasJoined: boolean[];
  /** Then nobody can send the others back to the title. */
  isOnline: boolean;
  outcome?: "won" | "lost";
}

export const newJourney = (isOnline = false): Journey => ({
  isOnline,
  floor: 0,
  coins: 0,
  bag: ["potion", "bomb", ...Array<null>(10).fill(null)],
  worn: Array<null>(SEATS).fill(null),
  hasJoined: [true, false, false, false],
});
