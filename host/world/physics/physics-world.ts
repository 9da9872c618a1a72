import { finite, nonNegative, positive, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { refuseAssignment } from "../../common/fixed-options.js";
import { checkOptionNames } from "../../common/option-names.js";
import { Ownership } from "../../common/ownership.js";
import { declareState } from "../../common/state.js";
import type { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import { SettingsField, WorldField } from "../../core/generated/physics.js";
import { type Snapshot, StateCopy } from "../../core/state/state-copy.js";
import { ENGINE_ONLY } from "../../core/state/tracker.js";
import { hashState } from "../../core/state/walk.js";
import { BodyBuilder, type BodyOptions } from "./body-builder.js";
import type { BodyForm } from "./body-form.js";
import type { AnyData, Body } from "./body.js";
import { addBodies, type BulkBodyOptions, readPoses } from "./bulk.js";
import { type Contact, type ContactPair, NOTHING } from "./contacts.js";
import { explode, type ExplosionOptions } from "./explosion.js";
import { addJoint, type JointOptions } from "./joint-builder.js";
import type { Joint } from "./joint.js";
import { Layers } from "./layers.js";
import * as queries from "./queries.js";
import type { CastHit, QueryFilter, Ray, ShapeQuery } from "./queries.js";
import { Simulation } from "./simulation.js";
import { checkThreads, Sharing, Team } from "./team.js";

/** How a world behaves. */
export interface PhysicsOptions {
  /** Units a second squared; none by default. */
  gravity?: Vec2;
  /** How many units make a meter, which scales the solver's tolerances; 50 by default. */
  unitsPerMeter?: number;
  /** Whether bodies at rest stop being simulated until something disturbs them; true by default. */
  sleep?: boolean;
  /** The names of the collision layers besides "default"; 31 at most. */
  layers?: readonly string[];
  /** How many threads share a step, with the calling one: 1 by default, 16 at most. The results are the same. */
  threads?: number;
}

/** Milliseconds that the last step spent in each phase. */
export type StepProfile = Record<(typeof PHASES)[number], number>;

const OPTIONS = ["gravity", "unitsPerMeter", "sleep", "layers", "threads"];
/** Each is an export of the physics module. */
const PHASES = ["findPairs", "collide", "prepare", "solve", "move", "sweep", "finish"] as const;
/** Seconds. A longer step would need too many substeps. */
export const LONGEST_STEP = 1;

/** Bodies, joints and the queries on them. */
export class PhysicsWorld {
  /** Set it to have each step timed for `profile()`. */
  profiling = false;

  /** @internal */
  readonly simulation: Simulation;
  /** @internal */
  readonly ownership = new Ownership();

  private readonly sharing: Sharing | undefined;
  private readonly phaseTimes = PHASES.map(() => 0);
  private broken: readonly Joint[] = NOTHING;
  private readonly meter: number;
  private hasWarnedOfHeap = false;

  /** @internal The physics module must have been loaded into `core`. */
  constructor(core: Core, options: PhysicsOptions = {}) {
    checkOptionNames(options, OPTIONS, "A world");
    const { gravity = { x: 0, y: 0 }, unitsPerMeter = 50, sleep = true, threads = 1 } = options;
    checkThreads(threads);
    checkGravity(gravity);
    this.meter = positive(unitsPerMeter, "unitsPerMeter");
    const destroyed = (body: Body): void => {
      this.simulation.contactReader.bodyDestroyed(body);
      this.bodyDestroyed(body);
    };
    const layers = new Layers(options.layers);
    this.simulation = new Simulation(core, layers, unitsPerMeter, destroyed, (body) => this.bodyRevised(body));

    core.i32[this.simulation.recordOf(WorldField.settings) + SettingsField.maySleep] = Number(sleep);
    this.gravity = gravity;
    if (threads === 1) return;
    const team = core.teamOr(() => new Team(core));
    team.hire(threads);
    this.sharing = new Sharing(core);
    core.i32[(this.simulation.address >> 2) + WorldField.team] = team.address;
    core.i32[(this.simulation.address >> 2) + WorldField.mostThreads] = threads;
  }

  /** @internal */
  get arena(): Arena {
    void this.simulation.wasm;
    return this.simulation.arena;
  }

  /** @internal The address of the list of body records. */
  get bodyList(): number {
    return this.simulation.addressOf(WorldField.bodies);
  }

  /** The scale that the solver's tolerances are set for. */
  get unitsPerMeter(): number {
    return this.meter;
  }

  /** Assigning to it wakes every body. */
  get gravity(): Readonly<Vec2> {
    const { f32 } = this.simulation.core;
    const settings = this.simulation.recordOf(WorldField.settings);
    return { x: f32[settings + SettingsField.gravityX], y: f32[settings + SettingsField.gravityY] };
  }

  set gravity(gravity: Vec2) {
    checkGravity(gravity);
    this.simulation.wasm.setGravity(this.simulation.address, gravity.x, gravity.y);
  }

  /** How many bodies it has. */
  get bodyCount(): number {
    return this.simulation.wasm.countBodies(this.simulation.address);
  }

  /** How many threads are ready for a step: fewer than were asked for while workers start, and 1 if any has failed. */
  get threads(): number {
    return this.simulation.wasm.countThreads(this.simulation.address);
  }

  /** Roughly how many pairs of bodies the last step left to overlap, because both were deep in a vast heap. */
  get droppedPairs(): number {
    return this.simulation.core.i32[this.simulation.recordOf(WorldField.settings) + SettingsField.droppedPairs];
  }

  /** Bytes in use in the wasm memory, which the worlds of one game share. */
  get memoryUsed(): number {
    return this.arena.core.heap.usedBytes();
  }

  /** Whether it has been destroyed, by itself or with its scene. */
  get isDestroyed(): boolean {
    return this.simulation.isDestroyed;
  }

  /** Makes a body, which is dynamic unless `type` says otherwise. */
  addBody<Data = AnyData>(options: BodyOptions<Data> = {}): Body<Data> {
    return this.ownership.claim(this.makeBody(options));
  }

  /** @internal One that no entity owns, since a character will take its place. */
  makeBody<Data>(options: BodyOptions<Data>): Body<Data> {
    const builder = new BodyBuilder(this.simulation, options);
    builder.reserve(1);
    return builder.make(options.x ?? 0, options.y ?? 0, options.angle ?? 0, options.vx ?? 0, options.vy ?? 0);
  }

  /** Makes many bodies that are alike, faster than one by one. Either all are made or none is. */
  addBodies<Data = AnyData>(options: BulkBodyOptions<Data>): Body<Data>[] {
    return addBodies(this.simulation, options).map((body) => this.ownership.claim(body));
  }

  /** Joins two bodies, or holds one to the world. */
  addJoint(options: JointOptions): Joint {
    return this.ownership.claim(addJoint(this.simulation, options, this.unitsPerMeter));
  }

  /** A new array of every body. */
  bodies(): Body[] {
    return this.simulation.bodies.all();
  }

  /** A new array of every joint. */
  joints(): Joint[] {
    return this.simulation.joints.all();
  }

  /** Writes x, y and angle for each of `bodies`. */
  readPoses(bodies: readonly Body[], poses: Float32Array): void {
    readPoses(this.simulation, bodies, poses);
  }

  /** Advances by `dt` seconds, 1 at most. A scene's world is stepped by the game. */
  step(dt: number = 1 / 60): void {
    if (nonNegative(dt, "dt") > LONGEST_STEP) refuse("dt", `in seconds, ${LONGEST_STEP} at most`, dt);
    const { wasm, address, terrain } = this.simulation;
    this.simulation.contactReader.stepping();
    this.broken = NOTHING;
    this.sharing?.beginStep();
    if (!wasm.beginStep(address, dt)) return;
    terrain?.prepare();
    for (let phase = 0; phase < PHASES.length; phase++) {
      const start = this.profiling ? performance.now() : 0;
      if (PHASES[phase] === "sweep") terrain?.coverPaths();
      wasm[PHASES[phase]](address);
      if (this.profiling) this.phaseTimes[phase] = performance.now() - start;
    }
    this.sharing?.endStep();
    if (this.simulation.lengthOf(WorldField.broken) > 0) this.breakJoints();
    if (this.droppedPairs > 0 && !this.hasWarnedOfHeap) this.warnOfHeap();
  }

  /** The times of the last step made while `profiling` was set. */
  profile(): StepProfile {
    return Object.fromEntries(PHASES.map((name, phase) => [name, this.phaseTimes[phase]])) as StepProfile;
  }

  /** What began to touch `body` in the last step, or every such pair. Destroyed bodies are left out. */
  contactsBegun(body?: Body): readonly Contact[] {
    return this.simulation.contactReader.begun(body);
  }

  /** What stopped touching `body` in the last step, or every such pair. Either may have been destroyed. */
  contactsEnded(body?: Body): readonly ContactPair[] {
    return this.simulation.contactReader.ended(body);
  }

  /** What touches `body` now, or every touching pair: one entry for each two convex pieces that meet. */
  contacts(body?: Body): readonly Contact[] {
    return this.simulation.contactReader.current(body);
  }

  /** The joints that their `breakForce` destroyed in the last step. */
  jointsBroken(): readonly Joint[] {
    return this.broken;
  }

  /** The nearest hit. A ray ignores shapes that contain its start. */
  castRay(ray: Ray): CastHit | null {
    return queries.castRay(this.simulation, ray);
  }

  /** Each shape that the ray enters, nearest first. */
  castRayAll(ray: Ray): CastHit[] {
    return queries.castRayAll(this.simulation, ray);
  }

  /** Casts x, y, dx, dy for each ray, and writes the fraction of its nearest hit, or -1. */
  castRays(rays: Float32Array, fractions: Float32Array, filter: QueryFilter = {}): void {
    queries.castRays(this.simulation, rays, fractions, filter);
  }

  /** The first thing that a shape meets as it slides by (dx, dy). What it is already leaving does not count. */
  castShape(query: ShapeQuery & Ray): CastHit | null {
    return queries.castShape(this.simulation, query);
  }

  /** The bodies that contain a point. */
  overlapPoint(query: Vec2 & QueryFilter): Body[] {
    return queries.overlapPoint(this.simulation, query);
  }

  /** The bodies that a shape overlaps. */
  overlapShape(query: ShapeQuery): Body[] {
    return queries.overlapShape(this.simulation, query);
  }

  /**
   * Strikes each body in reach where it is nearest, away from the center. Walls give no shelter. Returns those places,
   * nearest first, with each one's distance as a `fraction` of the radius.
   */
  explode(options: ExplosionOptions): CastHit[] {
    return explode(this.simulation, options);
  }

  /** An exact copy of the world, for `restore`. Bodies' `data` is not copied. */
  snapshot(): Snapshot {
    void this.simulation.wasm;
    return new StateCopy(this, { scope: ENGINE_ONLY });
  }

  /** Goes back to a snapshot. Handles made since then read as destroyed, and those destroyed since work again. */
  restore(snapshot: Snapshot): void {
    void this.simulation.wasm;
    if (!(snapshot instanceof StateCopy && snapshot.root === this)) {
      throw new SprocketError("FOREIGN_HANDLE", "This is not a snapshot of this world.");
    }
    snapshot.restore();
  }

  /** A 32-bit digest of the world's state, equal on every machine for equal histories. */
  hash(): number {
    void this.simulation.wasm;
    return hashState(this, { scope: ENGINE_ONLY });
  }

  /** Frees the world and all that is in it. Destroying it again does nothing. */
  destroy(): void {
    const { arena } = this.simulation;
    if (!arena.isDestroyed) arena.destroy();
  }

  /** @internal It and its handles read as destroyed from now on, unless a snapshot is restored. */
  end(): void {
    const { simulation } = this;
    simulation.bodies.destroy();
    simulation.joints.destroy();
    simulation.hasEnded = true;
  }

  /** @internal What its state is made of, under the names that messages show. */
  parts(): object {
    const { simulation } = this;
    return { bodies: simulation.bodies, joints: simulation.joints, physics: simulation };
  }

  /** @internal Called while the body can still be read. */
  protected bodyDestroyed(_body: Body): void {}

  /** @internal Called when a body may have other shapes than before. */
  protected bodyRevised(_body: BodyForm): void {}

  private warnOfHeap(): void {
    this.hasWarnedOfHeap = true;
    this.simulation.core.log.warn(
      `So many bodies are buried in each other that ${this.droppedPairs} pairs got no contact. Make them farther apart.`,
    );
  }

  private breakJoints(): void {
    const { simulation } = this;
    const first = simulation.itemsOf(WorldField.broken);
    const slots = simulation.core.i32.subarray(first, first + simulation.lengthOf(WorldField.broken));
    this.broken = Array.from(slots, (slot) => simulation.joints.get(slot)!);
    for (const joint of this.broken) joint.destroy();
  }
}

declareState(PhysicsWorld, {
  name: "World",
  state: ["broken"],
  save: (world) => (world.isDestroyed ? undefined : world.parts()),
});

refuseAssignment(PhysicsWorld, "A world", [...OPTIONS, "maxMemory"]);

function checkGravity(gravity: Vec2): void {
  finite(gravity?.x, "gravity.x");
  finite(gravity.y, "gravity.y");
}
