import { circle } from "sprocket2d";

export const TURN = 2 * Math.PI;

/** `gems` is what a dropped gem is worth, and `dust` the particles that it leaves. */
export const KINDS = {
  moth: { shape: circle({ radius: 4 }), health: 10, speed: 27, gems: 1, dust: "lilacDust" },
  bat: { shape: circle({ radius: 3.5 }), health: 7, speed: 43, gems: 1, dust: "roseDust" },
  beetle: { shape: circle({ radius: 5 }), health: 38, speed: 22, gems: 3, dust: "skyDust" },
  queen: { shape: circle({ radius: 13, density: 8 }), health: 650, speed: 38, gems: 25, dust: "lilacDust" },
} as const;

export type Kind = keyof typeof KINDS;

export interface Wave {
  name: string;
  seconds: number;
  /** How many foes it keeps alive. */
  size: number;
  /** The kinds in the arms of the swarm's spiral. */
  arms: readonly Kind[];
  queens: number;
  /** A factor on health. */
  toughness: number;
  /** The chance that a foe drops a gem. */
  luck: number;
  zoom: number;
}

const ALL: Kind[] = ["moth", "moth", "bat", "moth", "beetle"];

export const WAVES: readonly Wave[] = [
  { name: "Dusk", seconds: 25, size: 30, arms: ["moth"], queens: 0, toughness: 0.8, luck: 1, zoom: 2 },
  {
    name: "First flutter",
    seconds: 30,
    size: 100,
    arms: ["moth", "moth", "bat"],
    queens: 0,
    toughness: 1,
    luck: 0.8,
    zoom: 1.5,
  },
  { name: "Beetle march", seconds: 30, size: 300, arms: ALL, queens: 1, toughness: 1.4, luck: 0.5, zoom: 1.5 },
  { name: "Midnight", seconds: 30, size: 1000, arms: ["bat", "moth"], queens: 1, toughness: 1.8, luck: 0.3, zoom: 1.5 },
  { name: "The gathering", seconds: 30, size: 3000, arms: ALL, queens: 2, toughness: 2.2, luck: 0.18, zoom: 1 },
  { name: "Moonless", seconds: 30, size: 8000, arms: ALL, queens: 3, toughness: 2.7, luck: 0.12, zoom: 1 },
  { name: "The last hour", seconds: 50, size: 20_000, arms: ALL, queens: 5, toughness: 3.2, luck: 0.08, zoom: 0.75 },
];

/** The seconds from dusk to the start of a wave. */
export const startOf = (wave: number): number => WAVES.slice(0, wave).reduce((sum, { seconds }) => sum + seconds, 0);
export const DAWN = startOf(WAVES.length);
