export const LEVELS = ["meadow", "tower"] as const;
export const GEMS_IN_LEVEL = 3;
export const MAX_HEARTS = 3;
export const TILE = 16;

export type LevelName = (typeof LEVELS)[number];

/** What is carried from level to level. */
export interface Run {
  level: LevelName;
  score: number;
  gems: number;
  seconds: number;
}

export const NEW_RUN: Run = { level: "meadow", score: 0, gems: 0, seconds: 0 };
