// The "soft step" of Erin Catto's Box2D 3. Each substep pushes errors out with soft constraints, moves
// the bodies, then relaxes with rigid ones, which takes back the energy that the push put in.

import { PI } from "../../math/angle";
import { splat } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { Brief } from "../contacts/brief";
import { Contact } from "../contacts/contact";
import { takeJerks } from "../energy/elastics";
import { balanceEnergy, createLedger, Ledger } from "../energy/ledger";
import { watchPinches } from "../impacts/pinches";
import { createImpacts, Impacts, resolveImpacts } from "../impacts/impacts";
import { forRange, Job, runJob } from "../jobs";
import { noteJolts, releaseSnapped } from "../joints/breaking";
import { prepareExactRows, solveExactRows, startExactRows, storeExactRows } from "../joints/exact/solver";
import { createJointSolver, JointSolver } from "../joints/joint-solver";
import { steadyBodies } from "../joints/steady";
import { World } from "../world";
import { Seating } from "./batch";
import { braceBodies } from "./bracing";
import { BUCKET_COUNT, bucketOf, COLOR_COUNT, KIND_COUNT, OVERFLOW_COLOR } from "./colors";
import { OnePointBatch, TwoPointBatch } from "./contact-batch";
import { Give } from "./contact-passes";
import { Drive } from "./movers";
import { Bucket, planBatches } from "./plan";
import { Softness } from "./softness";

/** A long step gets more substeps, so that stacks are as stiff at any step size. */
const SUBSTEPS_PER_SECOND: f32 = 240;
const FEWEST_SUBSTEPS = 4;
/** Hertz and damping ratios. Contacts are overdamped, so that an overlap oozes apart and does not spring. */
const CONTACT_FREQUENCY: f32 = 40;
const ANCHORED_FREQUENCY: f32 = 72;
const CONTACT_DAMPING: f32 = 10;
/** The acceleration with which a contact pushes out each unit of overlap. */
export const CONTACT_STIFFNESS: f32 = 4 * PI * PI * CONTACT_FREQUENCY * CONTACT_FREQUENCY;
/** Meters a second. */
const MAX_PUSH_SPEED: f32 = 3;
const MAX_SPEED: f32 = 2000;
const REST_SPEED: f32 = 0.05;
/** Radians a second. Like the speed, it only keeps numbers finite: the smallest ball can roll at any speed in a game. */
const MAX_SPIN: f32 = 1e6;

export const enum Pass {
  WarmStart,
  Push,
  Relax,
}

@unmanaged
export class Solver {
  /** Limits on vx, vy and spin. */
  maxVelocity!: v128;
  gravity!: v128;
  // What the substeps add up to for a body with no constraint and no damping.
  stepTime!: v128;
  kicksPerStep!: v128;
  shiftPerKick!: v128;
  restSpeed!: f32;
  restTravel!: f32;
  substep!: f32;
  substepCount!: i32;
  softness!: Softness;
  contactGive!: Give;
  anchoredGive!: Give;

  // Movers are the bodies that have a constraint in this step. Mover 0 stands for every static body.
  /** For each body's slot; 0 for one that is not a mover. */
  moverOf!: List<i32>;
  moverBodies!: List<i32>;
  /** vx, vy, spin, 0. */
  velocities!: List<v128>;
  /** How far the center of mass and the angle have come in this step. */
  shifts!: List<v128>;
  drives!: List<Drive>;
  /** The greatest force on a face. */
  burdens!: List<f32>;
  /** The body's `massData`, with any ballast: see `burden.ts`, `bracing.ts` and `joints/steady.ts`. */
  masses!: List<v128>;
  /** The slots of a load and of what is being braced under it. */
  bearers!: List<i32>;

  joints!: JointSolver;
  impacts!: Impacts;
  ledger!: Ledger;
  buckets!: List<Bucket>;
  onePoints!: List<OnePointBatch>;
  twoPoints!: List<TwoPointBatch>;
  onePointSeats!: List<Seating>;
  twoPointSeats!: List<Seating>;
  /** What the unused lanes of a batch read. It names a contact for them to write to. */
  blankBrief!: Brief;

  // The arguments of the running job.
  pass!: Pass;
  color!: i32;

  /** @inline */
  get batchCount(): i32 {
    return this.joints.batchCount + this.onePoints.length + this.twoPoints.length;
  }
}

export function createSolver(arena: Arena): Solver {
  const solver = arena.record<Solver>(Keep.Scratch);
  solver.softness = arena.record<Softness>(Keep.Scratch);
  solver.contactGive = arena.record<Give>(Keep.Scratch);
  solver.anchoredGive = arena.record<Give>(Keep.Scratch);
  solver.moverOf = arena.list<i32>(Keep.Cache);
  solver.moverBodies = arena.list<i32>(Keep.Cache);
  solver.velocities = arena.list<v128>(Keep.Scratch);
  solver.shifts = arena.list<v128>(Keep.Scratch);
  solver.drives = arena.list<Drive>(Keep.Scratch);
  solver.burdens = arena.list<f32>(Keep.Scratch);
  solver.masses = arena.list<v128>(Keep.Scratch);
  solver.bearers = arena.list<i32>(Keep.Scratch);
  solver.impacts = createImpacts(arena);
  solver.joints = createJointSolver(arena);
  solver.ledger = createLedger(arena);
  solver.buckets = arena.list<Bucket>(Keep.Scratch);
  solver.buckets.resize(BUCKET_COUNT);
  solver.onePoints = arena.list<OnePointBatch>(Keep.Scratch);
  solver.twoPoints = arena.list<TwoPointBatch>(Keep.Scratch);
  solver.onePointSeats = arena.list<Seating>(Keep.Scratch);
  solver.twoPointSeats = arena.list<Seating>(Keep.Scratch);
  solver.blankBrief = arena.record<Brief>(Keep.Scratch);
  solver.blankBrief.grip = i32x4(0, 0, 0, i32(changetype<usize>(arena.record<Contact>(Keep.Scratch))));
  return solver;
}

export function tune(world: World): void {
  const solver = world.solver;
  const settings = world.settings;
  solver.substepCount = max(FEWEST_SUBSTEPS, i32(nearest(world.dt * SUBSTEPS_PER_SECOND)));
  const substep = world.dt / f32(solver.substepCount);
  solver.substep = substep;
  solver.softness.setSpring(CONTACT_FREQUENCY, CONTACT_DAMPING, substep);
  solver.contactGive.set(solver.softness, substep, MAX_PUSH_SPEED * settings.meter);
  solver.softness.setSpring(ANCHORED_FREQUENCY, CONTACT_DAMPING, substep);
  solver.anchoredGive.set(solver.softness, substep, MAX_PUSH_SPEED * settings.meter);
  solver.maxVelocity = f32x4(MAX_SPEED * settings.meter, MAX_SPEED * settings.meter, MAX_SPIN, 0);
  solver.gravity = f32x4(settings.gravityX, settings.gravityY, 0, 0);
  const kicks = f32(solver.substepCount);
  solver.stepTime = splat(world.dt);
  solver.kicksPerStep = splat(kicks);
  solver.shiftPerKick = splat(0.5 * kicks * (kicks + 1) * substep);
  solver.restSpeed = REST_SPEED * settings.meter;
  solver.restTravel = 2 * solver.restSpeed * world.dt;
  solver.impacts.speeds.set(settings, substep);
}

/** The third phase of a step: constraints into batches. It allocates all that the solver will need. */
export function prepare(world: World): void {
  const solver = world.solver;
  if (world.awakeBodies.length == 0) return;
  planBatches(world);
  forRange(world, Job.GatherMovers, solver.moverBodies.length);
  steadyBodies(world);
  braceBodies(world);
  takeJerks(world);
  prepareExactRows(world);
  forRange(world, Job.PrepareBatches, solver.batchCount);
  watchPinches(world);
  startExactRows(world);
}

function runPass(world: World, pass: Pass): void {
  const solver = world.solver;
  solver.pass = pass;
  solveExactRows(world, pass);
  for (let color = 0; color < COLOR_COUNT; color++) {
    let count = 0;
    for (let kind = 0; kind < KIND_COUNT; kind++) count += solver.buckets[bucketOf(color, kind)].batchCount;
    solver.color = color;
    if (color != OVERFLOW_COLOR) forRange(world, Job.SolveColor, count);
    else runJob(world, world.workspace, Job.SolveColor, 0, count);
  }
}

/** The fourth phase of a step. */
export function solve(world: World): void {
  const solver = world.solver;
  const movers = solver.moverBodies.length;
  if (world.awakeBodies.length == 0 || movers <= 1) return;
  // Impacts must know what holds each body before the first substep too. Without them, that pass can be spared.
  const mayHit = solver.impacts.isWatching != 0 || solver.joints.slides.length > 0;
  if (mayHit) {
    runPass(world, Pass.WarmStart);
    forRange(world, Job.RewindMovers, movers);
  }
  for (let substep = 0; substep < solver.substepCount; substep++) {
    if (mayHit) resolveImpacts(world);
    releaseSnapped(solver);
    forRange(world, Job.AccelerateMovers, movers);
    if (substep == 0 && !mayHit) runPass(world, Pass.WarmStart);
    runPass(world, Pass.Push);
    forRange(world, Job.ShiftMovers, movers);
    forRange(world, Job.TraceTravels, (solver.joints.moverCount + 3) >> 2);
    runPass(world, Pass.Relax);
    if (solver.joints.breakable.length > 0) noteJolts(solver);
  }
  forRange(world, Job.StoreBatches, solver.batchCount);
  storeExactRows(world);
  balanceEnergy(world);
}
