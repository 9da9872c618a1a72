import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { declareState } from "../../common/state.js";
import { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import physicsModule from "../../core/generated/physics.binary.js";
import { type Exports, MAX_VERTICES, WorldField } from "../../core/generated/physics.js";
import { type Handle, HandleTable } from "../../core/handles.js";
import type { BodyForm } from "./body-form.js";
import type { Body } from "./body.js";
import { ContactReader } from "./contacts.js";
import type { Joint } from "./joint.js";
import type { Layers } from "./layers.js";
import type { Revision } from "./makeup.js";
import type { Piece } from "./shapes.js";
import type { Terrain } from "./terrain.js";

/** What a world and its handles share: the world in wasm memory, and the objects for its slots. */
export class Simulation {
  readonly arena: Arena;
  readonly address: number;
  readonly bodies: HandleTable<Body>;
  readonly joints: HandleTable<Joint>;
  readonly contactReader: ContactReader;
  /** For the bodies that have changed since they were made. */
  readonly revisions = new Map<BodyForm, Revision>();
  /** The word index of the first body record. */
  bodyRecords = 0;
  /** Set once the world has had a level. */
  terrain: Terrain | undefined;
  /** Its scene is over. Only a snapshot keeps it, and a game must not be able to tell whether one does. */
  hasEnded = false;
  private exports: Exports | undefined;

  constructor(
    readonly core: Core,
    readonly layers: Layers,
    meter: number,
    readonly onBodyDestroyed: (body: Body) => void,
    readonly onBodyRevised: (body: BodyForm) => void,
  ) {
    this.exports = core.exportsOf<Exports>(physicsModule);
    this.arena = new Arena(core);
    this.address = this.wasm.createWorld(this.arena.address, meter);
    this.bodies = new HandleTable<Body>();
    this.joints = new HandleTable<Joint>();
    this.contactReader = new ContactReader(this);
    const bodyList = this.addressOf(WorldField.bodies);
    this.arena.watch(() => (this.bodyRecords = core.itemsOf(bodyList)));
    this.arena.onDestroy(() => {
      this.bodies.destroy();
      this.joints.destroy();
      this.exports = undefined;
    });
  }

  get isDestroyed(): boolean {
    return this.exports === undefined || this.hasEnded;
  }

  /** Every use of the world passes through here, so none can reach freed memory. */
  get wasm(): Exports {
    if (!this.exports || this.hasEnded) throw new SprocketError("DESTROYED", "This world has been destroyed.");
    return this.exports;
  }

  useTerrain(terrain: Terrain): void {
    this.terrain = terrain;
  }

  /** The address that one of the world's fields holds. */
  addressOf(field: WorldField): number {
    void this.wasm;
    return this.core.u32[(this.address >> 2) + field];
  }

  /** The word index of one of the world's single records. */
  recordOf(field: WorldField): number {
    return this.addressOf(field) >> 2;
  }

  itemsOf(list: WorldField): number {
    return this.core.itemsOf(this.addressOf(list));
  }

  lengthOf(list: WorldField): number {
    return this.core.lengthOf(this.addressOf(list));
  }

  /** The slot of a handle that a game passed in, once it is known to be alive and of this world. */
  slotOf(handle: Handle & { simulation: Simulation }, name: string): number {
    if (handle?.simulation !== this) {
      if (!handle?.simulation) refuse(name, "a body", handle);
      throw new SprocketError("FOREIGN_HANDLE", `${name} belongs to another world.`);
    }
    return handle.slot < 0 ? destroyed(name) : handle.slot;
  }

  /** Puts a piece where the next `addShape` or shape query will read it. */
  draft({ points, radius, neighbors }: Piece): void {
    const { f32 } = this.core;
    const xs = this.itemsOf(WorldField.draftPoints);
    (neighbors ? [...points, ...neighbors] : points).forEach(({ x, y }, i) => {
      f32[xs + i] = x;
      f32[xs + MAX_VERTICES + i] = y;
    });
    this.wasm.draftHull(this.address, points.length, radius, Number(neighbors !== undefined));
  }
}

declareState(Simulation, {
  name: "Physics",
  state: ["arena", "bodies", "joints", "contactReader", "revisions", "hasEnded"],
  restore: ({ wasm, address }) => wasm.forgetCaches(address),
});

export function destroyed(name: string): never {
  throw new SprocketError("DESTROYED", `${name} has been destroyed. Check isDestroyed before using it.`);
}
