import { declareState } from "../../common/state.js";
import { MeetingField, OverlapField, PartingField, WorldField } from "../../core/generated/physics.js";
import type { Body } from "./body.js";
import type { Shape } from "./shapes.js";
import type { Simulation } from "./simulation.js";

/** Two bodies that touch, or have stopped, as seen from `body`. */
export interface ContactPair {
  /** The body that was asked about, or else either of the two. */
  body: Body;
  /** The body that it met. */
  other: Body;
  /** The shape of `body` that met first, or parted last. */
  shape: Shape;
  /** The same, of `other`. */
  otherShape: Shape;
  /** Whether either shape is a sensor. */
  sensor: boolean;
}

/** Where and how hard two bodies touch. */
export interface Contact extends ContactPair {
  /** Where they touch, in the world. */
  x: number;
  /** Where they touch, in the world, downwards. */
  y: number;
  /** The x of a unit vector from `body` towards `other`. */
  normalX: number;
  /** The y of that vector. */
  normalY: number;
  /** How fast they were closing along the normal as they met. */
  speed: number;
  /** How hard they pushed each other along the normal in the last step: force times time. 0 for a sensor. */
  impulse: number;
}

export const NOTHING: readonly never[] = /* @__PURE__ */ Object.freeze([]);

/** Finds one body's events without a search. A side is 2n for event n's first body, and 2n + 1 for its second. */
class SideIndex {
  isBuilt = false;
  /** One more than the side, so that 0 ends a chain. */
  first = new Int32Array(0);
  next = new Int32Array(0);

  build(i32: Int32Array, events: number, stride: number, count: number, slots: number): void {
    if (this.first.length < slots) this.first = new Int32Array(2 * slots);
    else this.first.fill(0);
    if (this.next.length < 2 * count) this.next = new Int32Array(4 * count);
    for (let side = 2 * count - 1; side >= 0; side--) {
      const slot = i32[events + (side >> 1) * stride + PartingField.bodyA + (side & 1)];
      this.next[side] = this.first[slot];
      this.first[slot] = side + 1;
    }
    this.isBuilt = true;
  }
}

type Departed = Map<number, Body>;

/** Turns the core's event buffers into objects, on demand. */
export class ContactReader {
  /** Bodies destroyed since the last step, and in the tick before it. Their slots wait until no event names them. */
  private departing: Departed = new Map();
  private departed: Departed = new Map();
  private readonly begunIndex = new SideIndex();
  private readonly endedIndex = new SideIndex();
  private readonly overlapIndex = new SideIndex();

  constructor(private readonly simulation: Simulation) {}

  begun(body?: Body): readonly Contact[] {
    return this.read(WorldField.begun, MeetingField.STRIDE, this.begunIndex, this.meeting, body);
  }

  ended(body?: Body): readonly ContactPair[] {
    return this.read(WorldField.ended, PartingField.STRIDE, this.endedIndex, this.parting, body);
  }

  current(body?: Body): readonly Contact[] {
    const { simulation } = this;
    const slot = body ? simulation.slotOf(body, "The body") : -1;
    simulation.wasm.listContacts(simulation.address, slot);
    const solid = this.read(WorldField.touching, MeetingField.STRIDE, undefined, this.meeting);
    const sensed = this.read(WorldField.overlaps, OverlapField.STRIDE, this.overlapIndex, this.meeting, body);
    return sensed.length === 0 ? solid : solid.concat(sensed);
  }

  /** Each beginning as seen from each of its bodies that passes `test`. No object is made for the rest. */
  begunWhere(test: (body: Body) => boolean): readonly Contact[] {
    const { simulation } = this;
    const events = simulation.itemsOf(WorldField.begun);
    const sides = 2 * simulation.lengthOf(WorldField.begun);
    let found: Contact[] | undefined;
    for (let side = 0; side < sides; side++) {
      const record = events + (side >> 1) * MeetingField.STRIDE;
      const body = simulation.bodies.get(simulation.core.i32[record + PartingField.bodyA + (side & 1)]);
      const event = body && test(body) && this.meeting(record, side & 1);
      if (event) (found ??= []).push(event);
    }
    return found ?? NOTHING;
  }

  bodyDestroyed(body: Body): void {
    this.departing.set(body.slot, body);
  }

  stepping(): void {
    const expired = this.departed;
    if (expired.size > 0) this.forget(expired);
    this.departed = this.departing;
    this.departing = expired;
    this.forgetIndices();
  }

  forgetIndices(): void {
    this.begunIndex.isBuilt = this.endedIndex.isBuilt = this.overlapIndex.isBuilt = false;
  }

  private forget(expired: Departed): void {
    for (const body of expired.values()) this.simulation.revisions.delete(body);
    expired.clear();
  }

  private read<T>(
    list: WorldField,
    stride: number,
    index: SideIndex | undefined,
    describe: (record: number, side: number) => T | undefined,
    body?: Body,
  ): readonly T[] {
    const { simulation } = this;
    const slot = body && simulation.slotOf(body, "The body");
    const count = simulation.lengthOf(list);
    if (count === 0) return NOTHING;

    const events = simulation.itemsOf(list);
    let found: T[] | undefined;
    if (slot === undefined || !index) {
      for (let n = 0; n < count; n++) {
        const event = describe.call(this, events + n * stride, 0);
        if (event) (found ??= []).push(event);
      }
    } else {
      if (!index.isBuilt)
        index.build(simulation.core.i32, events, stride, count, simulation.lengthOf(WorldField.bodies));
      for (let side = (index.first[slot] ?? 0) - 1; side >= 0; side = index.next[side] - 1) {
        const event = describe.call(this, events + (side >> 1) * stride, side & 1);
        if (event) (found ??= []).push(event);
      }
    }
    return found ?? NOTHING;
  }

  private bodyAt(slot: number): Body {
    return this.simulation.bodies.get(slot) ?? this.departing.get(slot) ?? this.departed.get(slot)!;
  }

  private parting(record: number, side: number): ContactPair {
    const { i32 } = this.simulation.core;
    const body = this.bodyAt(i32[record + PartingField.bodyA + side]);
    const other = this.bodyAt(i32[record + PartingField.bodyB - side]);
    const shape = body.shapeAt(i32[record + PartingField.partA + side]);
    const otherShape = other.shapeAt(i32[record + PartingField.partB - side]);
    return { body, other, shape, otherShape, sensor: i32[record + PartingField.sensors] !== 0 };
  }

  private meeting(record: number, side: number): Contact | undefined {
    const { body, other, shape, otherShape, sensor } = this.parting(record, side);
    if (body.isDestroyed || other.isDestroyed) return undefined;
    const { f32 } = this.simulation.core;
    const sign = side === 0 ? 1 : -1;
    return {
      body,
      other,
      shape,
      otherShape,
      sensor,
      x: f32[record + MeetingField.x],
      y: f32[record + MeetingField.y],
      // Adding 0 turns -0 into 0.
      normalX: sign * f32[record + MeetingField.normalX] + 0,
      normalY: sign * f32[record + MeetingField.normalY] + 0,
      speed: f32[record + MeetingField.speed],
      impulse: f32[record + MeetingField.impulse],
    };
  }
}

declareState(ContactReader, {
  name: "ContactReader",
  state: ["departing", "departed"],
  restore: (reader) => reader.forgetIndices(),
});
