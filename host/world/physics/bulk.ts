// Many bodies in one call, through typed arrays.

import { finite, refuse } from "../../common/check.js";
import { WorldField } from "../../core/generated/physics.js";
import { BodyBuilder, type BodyOptions } from "./body-builder.js";
import type { Body } from "./body.js";
import type { Simulation } from "./simulation.js";

/** What `addBodies` takes: the options that all the bodies share, and arrays for what differs. */
export interface BulkBodyOptions<Data = unknown> extends Omit<BodyOptions<Data>, "x" | "y"> {
  /** x, y for each body. */
  positions: ArrayLike<number>;
  /** vx, vy for each body. */
  velocities?: ArrayLike<number>;
  /** An angle for each body. */
  angles?: ArrayLike<number>;
}

function checkNumbers(numbers: ArrayLike<number>, length: number, name: string): void {
  if (numbers?.length !== length) refuse(`The length of ${name}`, String(length), numbers?.length);
  const label = `Each of ${name}`;
  for (let i = 0; i < length; i++) finite(numbers[i], label);
}

export function addBodies<Data>(simulation: Simulation, options: BulkBodyOptions<Data>): Body<Data>[] {
  const { positions, velocities, angles, angle = 0, vx = 0, vy = 0 } = options;
  const builder = new BodyBuilder(simulation, options, ["positions", "velocities", "angles"]);
  const count = positions?.length / 2;
  if (!Number.isInteger(count)) refuse("The length of positions", "even (x, y for each body)", positions?.length);
  checkNumbers(positions, 2 * count, "positions");
  if (angles) checkNumbers(angles, count, "angles");
  if (velocities) {
    checkNumbers(velocities, 2 * count, "velocities");
    for (let i = 0; i < 2 * count; i++) builder.checkSpeed(velocities[i], "A velocity");
  }
  builder.reserve(count);
  return Array.from({ length: count }, (_, i) =>
    builder.make(
      positions[2 * i],
      positions[2 * i + 1],
      angles?.[i] ?? angle,
      velocities?.[2 * i] ?? vx,
      velocities?.[2 * i + 1] ?? vy,
    ),
  );
}

/** Visiting scattered `Body` objects costs more than the reading, so the slots of an array that cannot change are kept. */
const knownSlots = /* @__PURE__ */ new WeakMap<
  readonly Body[],
  { table: object; revision: number; slots: Int32Array }
>();

function slotsOf(simulation: Simulation, bodies: readonly Body[]): Int32Array {
  const table = simulation.bodies;
  let known = knownSlots.get(bodies);
  if (known?.table === table && known.revision === table.revision) return known.slots;
  if (!known || known.slots.length < bodies.length)
    known = { table, revision: -1, slots: new Int32Array(Math.ceil(1.25 * bodies.length)) };
  known.revision = -1;
  for (let i = 0; i < bodies.length; i++) known.slots[i] = simulation.slotOf(bodies[i], "One of the bodies");
  known.table = table;
  if (Object.isFrozen(bodies)) known.revision = table.revision;
  knownSlots.set(bodies, known);
  return known.slots;
}

export function readPoses(simulation: Simulation, bodies: readonly Body[], out: Float32Array): void {
  if (out.length < 3 * bodies.length) refuse("The length of poses", `at least ${3 * bodies.length}`, out.length);
  const slots = slotsOf(simulation, bodies);
  const { core, wasm, address } = simulation;
  const count = bodies.length;
  core.heap.reserveList(simulation.addressOf(WorldField.poses), 3 * count + 1 + slots.length);
  const poses = simulation.itemsOf(WorldField.poses);
  core.i32.set(slots, poses + 3 * count + 1);
  wasm.readPoses(address, count);
  out.set(core.f32.subarray(poses, poses + 3 * count));
}
