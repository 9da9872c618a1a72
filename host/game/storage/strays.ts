// A promise or a timer that a replay's tick begins runs on outside the gate. These strays must not write either.

import { isAfterTick } from "../../common/gate.js";
import { type AsyncOrigin, followAsyncOrigins } from "../../platform/async-origin.js";
import type { Simulation } from "../simulation.js";

let origin: AsyncOrigin | undefined;
/** The games that have played a replay, each with the writes that it has warned of. */
const viewers = /* @__PURE__ */ new Map<Simulation, Set<string>>();

/** Call before a game runs any of a replay. */
export function followStrays(simulation: Simulation): void {
  if (viewers.has(simulation)) return;
  simulation.services.gate.useTrail((origin ??= followAsyncOrigins()));
  viewers.set(simulation, new Set());
  simulation.observe({ destroy: () => viewers.delete(simulation) });
}

/** Await it before a replay that ran at full speed ends, since none of its continuations has had a turn yet. */
export async function straysSettled(): Promise<void> {
  await origin?.settled();
}

/** Whether a write from outside any gate is to be skipped. Where there is no telling, it is while a replay is on. */
export function isStray(name: string): boolean {
  const isWatched = origin?.isWatched();
  if (isWatched !== undefined || isAfterTick()) return isWatched === true;
  for (const [{ source, services }, warned] of viewers) {
    if (source?.kind !== "watched") continue;
    const advice = "If the write is the player's own, make it in a local scene or in game.afterTick().";
    if (!warned.has(name)) services.log.warn(`"${name}" was not written, since a replay may have asked. ${advice}`);
    warned.add(name);
    return true;
  }
  return false;
}
