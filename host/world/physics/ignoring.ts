import { NONE } from "../../core/generated/memory.js";
import { IgnoredField, WorldField } from "../../core/generated/physics.js";
import type { Body } from "./body.js";
import type { Simulation } from "./simulation.js";

/** Checks the bodies, and makes room for `count` others to ignore them. Returns their slots. */
export function prepareIgnoring(simulation: Simulation, bodies: Body | readonly Body[] = [], count: number): number[] {
  const slots = [bodies].flat().map((body) => simulation.slotOf(body, "A body to ignore"));
  if (slots.length > 0) simulation.wasm.reserveIgnoring(simulation.address, Math.min(count * slots.length, 2 ** 29));
  return slots;
}

/** In the order in which they came to be ignored. */
export function ignoredBy(simulation: Simulation, slot: number): readonly Body[] {
  const { i32 } = simulation.core;
  const records = simulation.itemsOf(WorldField.ignored);
  const bodies: Body[] = [];
  for (let half = simulation.wasm.firstIgnored(simulation.address, slot); half !== NONE;) {
    const record = records + half * IgnoredField.STRIDE;
    bodies.push(simulation.bodies.get(i32[record + IgnoredField.other])!);
    half = i32[record + IgnoredField.next];
  }
  return Object.freeze(bodies.reverse());
}
