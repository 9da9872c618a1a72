// The joints' part in a step.

import { Pose } from "../../math/pose";
import { mul } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List, RawList } from "../../memory/list";
import { zero } from "../../memory/span";
import { BodyFlag } from "../body";
import { Verdict } from "../contacts/narrowphase";
import { Setback } from "../continuous/rejoin";
import { Bands, createBands } from "../solver/band";
import { batchAt } from "../solver/batch";
import { BatchKind, bucketOf } from "../solver/colors";
import { Softness } from "../solver/softness";
import { Solver } from "../solver/solver";
import { World } from "../world";
import { noteStrain, planChains } from "./exact/chains";
import { ExactRow } from "./exact/row";
import { IDENTITY, Joint, JointFlag } from "./joint";
import { JointBatch } from "./joint-batch";
import { planKnots } from "./exact/strain";
import { HINGE_STRIDE, PinBatch, preparePins, solvePins, storePins } from "./pins";
import { prepareSlides, SLIDE_STRIDE, SlideBatch, solveSlides, storeSlides } from "./slides";
import { noteSwings, reviewSteadied, Steadied } from "./steady";
import { Tuning } from "./tuning";

@unmanaged
export class JointSolver {
  tuning!: Tuning;
  awake!: List<Verdict>;
  /** The slots of those that have a `breakForce`. */
  breakable!: List<i32>;
  /** Whether any has snapped since `releaseSnapped`. */
  hasSnapped!: bool;
  steadied!: List<Steadied>;
  /** Joints are dealt first, so the movers below this are the ground and those that have joints. */
  moverCount!: i32;
  /** By joined mover: how far it has come in this step. */
  travels!: List<Pose>;
  /** The edges at which chains under strain start. */
  chainEnds!: List<i32>;
  /** Slots: one of each group that may become a knot, and all of the knot that is being planned. */
  strained!: List<i32>;
  knot!: List<i32>;
  /** By joined mover, once a sweep has put any back. Then, the slots of the bodies that were moved to follow. */
  setbacks!: List<Setback>;
  rejoined!: List<i32>;
  exactRows!: List<ExactRow>;
  bands!: Bands;
  pins!: RawList;
  hinges!: RawList;
  slides!: RawList;
  /** What the unused lanes of a batch read. */
  blank!: Joint;

  /** @inline */
  get batchCount(): i32 {
    return this.pins.length + this.hinges.length + this.slides.length;
  }

  /** Among all the batches, as `jointBatchAt` counts them. @inline */
  get firstSlide(): i32 {
    return this.pins.length + this.hinges.length;
  }

  /** @inline */
  batchesOf(kind: BatchKind): RawList {
    return kind == BatchKind.Pins ? this.pins : kind == BatchKind.Hinges ? this.hinges : this.slides;
  }
}

function createBatches(arena: Arena, stride: usize): RawList {
  const list = arena.list<v128>(Keep.Scratch);
  list.stride = stride;
  return list;
}

export function createJointSolver(arena: Arena): JointSolver {
  const joints = arena.record<JointSolver>(Keep.Scratch);
  joints.tuning = arena.record<Tuning>(Keep.Scratch);
  joints.tuning.softness = arena.record<Softness>(Keep.Scratch);
  joints.awake = arena.list<Verdict>(Keep.Scratch);
  joints.breakable = arena.list<i32>(Keep.Scratch);
  joints.steadied = arena.list<Steadied>(Keep.State);
  joints.travels = arena.list<Pose>(Keep.Scratch);
  joints.chainEnds = arena.list<i32>(Keep.Scratch);
  joints.strained = arena.list<i32>(Keep.Scratch);
  joints.knot = arena.list<i32>(Keep.Scratch);
  joints.setbacks = arena.list<Setback>(Keep.Scratch);
  joints.rejoined = arena.list<i32>(Keep.Scratch);
  joints.exactRows = arena.list<ExactRow>(Keep.Scratch);
  joints.bands = createBands(arena, joints.exactRows);
  joints.pins = createBatches(arena, offsetof<PinBatch>());
  joints.hinges = createBatches(arena, HINGE_STRIDE);
  joints.slides = createBatches(arena, SLIDE_STRIDE);
  joints.blank = arena.record<Joint>(Keep.Scratch);
  return joints;
}

/** @inline */
function kindOf(joint: Joint): BatchKind {
  if (!joint.has(JointFlag.Pinned)) return BatchKind.Slides;
  return joint.has(JointFlag.Rigid) || joint.hasPlay ? BatchKind.Hinges : BatchKind.Pins;
}

/** Fills `awake`, and notes which joints need more than a batch. */
export function listAwakeJoints(world: World): void {
  const solver = world.solver.joints;
  const awake = solver.awake;
  const keepers = world.solver.ledger.keepers;
  solver.tuning.set(world.solver.substep, world.settings.meter, world.settings.slop);
  zero<Joint>(changetype<usize>(solver.blank));
  awake.clear();
  solver.breakable.clear();
  solver.hasSnapped = false;
  keepers.clear();
  reviewSteadied(world);
  solver.chainEnds.clear();
  awake.reserve(world.joints.length);
  world.broken.reserve(world.joints.length);
  const joints = world.joints.items;
  const bodies = world.bodies.items;
  const verdicts = awake.items;
  const squaredSubstep = mul(solver.tuning.substep, solver.tuning.substep);
  let listed = 0;
  for (let slot = 0, count = world.joints.length; slot < count; slot++) {
    const joint = joints[slot];
    const a = bodies[joint.bodyA];
    const b = bodies[joint.bodyB];
    const isLive = ((a.flags | b.flags) & (BodyFlag.Dynamic | BodyFlag.Disabled)) == BodyFlag.Dynamic;
    if (!joint.has(JointFlag.Alive) || !(a.isAwake || b.isAwake) || !isLive) continue;
    verdicts[listed++].set(bucketOf(joint.color, kindOf(joint)), slot, joint.bodyA, joint.bodyB, a, b);
    if (joint.breakForce < f32.POSITIVE_INFINITY) solver.breakable.push(slot);
    if (joint.credit != 0) keepers.push(slot);
    noteSwings(world, slot, joint, a, b, squaredSubstep);
    noteStrain(world, slot, joint);
  }
  awake.length = listed;
}

export function planJoints(world: World): void {
  const joints = world.solver.joints;
  joints.travels.resize(joints.moverCount);
  joints.setbacks.clear();
  joints.setbacks.reserve(joints.moverCount);
  joints.exactRows.clear();
  joints.bands.factors.clear();
  planKnots(world);
  planChains(world);
}

/** `index` counts pins first, then hinges, then slides. @inline */
export function jointBatchAt(joints: JointSolver, index: i32): JointBatch {
  const hinge = index - joints.pins.length;
  const slide = hinge - joints.hinges.length;
  if (hinge < 0) return batchAt<JointBatch>(joints.pins, index);
  return slide < 0 ? batchAt<JointBatch>(joints.hinges, hinge) : batchAt<JointBatch>(joints.slides, slide);
}

/** In two loops, so that the processor fetches the records of several batches at once. */
export function prepareJointBatches(world: World, begin: i32, end: i32): void {
  const joints = world.solver.joints;
  const masses = world.solver.masses.data;
  for (let index = begin; index < end; index++) {
    const batch = jointBatchAt(joints, index);
    batch.findBodies(world.bodies.items, IDENTITY);
    batch.takeArms();
  }
  for (let index = begin; index < end; index++) {
    const batch = jointBatchAt(joints, index);
    if (index >= joints.firstSlide) prepareSlides(changetype<SlideBatch>(batch), masses, joints.tuning);
    else preparePins(changetype<PinBatch>(batch), index >= joints.pins.length, masses, joints.tuning);
  }
}

export function storeJointBatch(solver: Solver, index: i32): void {
  const joints = solver.joints;
  const shifts = solver.shifts.data;
  const batch = jointBatchAt(joints, index);
  if (index >= joints.firstSlide) storeSlides(changetype<SlideBatch>(batch), shifts, joints.tuning);
  else storePins(changetype<PinBatch>(batch), index >= joints.pins.length, shifts, joints.tuning);
}

/** Runs the solver's pass over a range of the batches of one kind. */
export function solveJointBatches(solver: Solver, kind: BatchKind, begin: i32, end: i32): void {
  const batches = solver.joints.batchesOf(kind);
  const from = batchAt<usize>(batches, begin);
  const to = batchAt<usize>(batches, end);
  if (kind == BatchKind.Slides) solveSlides(solver, from, to);
  else solvePins(solver, from, to, kind == BatchKind.Hinges);
}
