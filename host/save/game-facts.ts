/* eslint-disable @typescript-eslint/explicit-function-return-type -- A schema's type is inferred from its definition. */

import * as v from "valibot";
import { SprocketError } from "../common/errors.js";
import type { Game } from "../game/game.js";
import { checked, whole } from "./file/document.js";
import { damaged } from "./file/refusals.js";

/** Each has a world, so a small file could otherwise claim much memory. */
const MAX_SCENES = 256;

function factsSchema() {
  const request = v.object({
    ends: v.picklist(["none", "one", "all"]),
    scene: v.optional(v.string()),
    asker: whole(),
    follows: v.boolean(),
    tick: whole(),
    fadeTicks: whole(),
  });
  const running = v.object({ id: whole(), request, layers: v.array(v.string()) });
  return v.object({
    version: whole(),
    tickRate: v.number(),
    seed: v.union([v.number(), v.string()]),
    clock: v.object({ ticks: whole(), knownChanges: whole() }),
    random: v.pipe(v.array(v.number()), v.length(4)),
    input: v.unknown(),
    changes: whole(),
    fadeIn: v.optional(v.object({ tick: whole(), fadeTicks: whole() })),
    running: v.pipe(v.array(running), v.maxLength(MAX_SCENES)),
    pending: v.pipe(v.array(request), v.maxLength(MAX_SCENES)),
  });
}

/** What a game's save holds besides its objects. */
export type GameFacts = v.InferOutput<ReturnType<typeof factsSchema>>;

export function checkFacts(given: unknown, game: Game): GameFacts {
  if (checked(v.object({ of: v.string() }), given).of !== "game") damaged("it is of a world, for loadWorld()");
  const facts = checked(factsSchema(), given);
  const { tick_rate: tickRate } = game.config.performance;
  if (facts.tickRate !== tickRate) {
    const message = `The save has ${facts.tickRate} ticks a second, but the game's config has ${tickRate}.`;
    throw new SprocketError("INVALID_CONFIG", message);
  }
  return facts;
}
