import { measureGap } from "../collision/gap";
import { Hull, MAX_VERTICES } from "../collision/hull";
import { relativePose } from "../math/pose";
import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { NONE, Pool } from "../memory/pool";
import { createBody } from "./bodies";
import { Body } from "./body";
import { Broadphase, createBroadphase } from "./broadphase/broadphase";
import { Brief } from "./contacts/brief";
import { Contact } from "./contacts/contact";
import { Meeting, Parting } from "./contacts/events";
import { Ignored } from "./contacts/ignoring";
import { Verdict } from "./contacts/narrowphase";
import { LATEST_HULLS } from "./hulls";
import { Joint } from "./joints/joint";
import { Weighing } from "./mass";
import { Material, Surface } from "./material";
import { Hit, QueryFilter } from "./queries/hits";
import { createOverlapIndex, Overlap, OverlapIndex } from "./sensors/overlaps";
import { Settings } from "./settings";
import { Shape } from "./shape";
import { createSolver, Solver } from "./solver/solver";
import { Move } from "./steering";
import { Team } from "./threads/team";
import { createWorkspace, Workspace } from "./workspace";

/** The table of a world's lists. It holds addresses, so it is itself no part of a snapshot. @host */
@unmanaged
export class World {
  // State: everything that the next step depends on.
  settings!: Settings;
  bodies!: Pool<Body>;
  shapes!: Pool<Shape>;
  /** One for each shape. */
  surfaces!: List<Surface>;
  hulls!: Pool<Hull>;
  /** By a hash of its outline, the slot of the hull that was last made. It may since have gone. */
  latestHulls!: List<i32>;
  contacts!: Pool<Contact>;
  joints!: Pool<Joint>;
  overlaps!: List<Overlap>;
  ignored!: Pool<Ignored>;
  /** By body, as far as the last that has ignored another. */
  firstIgnored!: List<i32>;
  /** By body: when it will have recovered from its impacts. See `impacts/fatigue.ts`. */
  rested!: List<u32>;
  /** Slots. These two always have room for every body and contact, so waking never allocates. */
  awakeBodies!: List<i32>;
  awakeContacts!: List<i32>;
  moves!: List<Move>;
  /** The events of the last step, and the partings that the game has caused since. */
  begun!: List<Meeting>;
  ended!: List<Parting>;
  ending!: List<Parting>;

  // Scratch for a step.
  dt!: f32;
  broadphase!: Broadphase;
  overlapIndex!: OverlapIndex;
  solver!: Solver;
  workspace!: Workspace;
  team!: Team | null;
  /** How many threads the game asked for, and how many this step has. */
  mostThreads!: i32;
  threads!: i32;
  /** One of each for each awake contact. */
  verdicts!: List<Verdict>;
  briefs!: List<Brief>;
  /** Contacts whose standing has changed in this step. */
  unsettled!: List<i32>;
  /** Slots of dynamic bodies: solid ones that may have passed through a sensor in this step, and slow ones that have one. */
  leapers!: List<i32>;
  sensing!: List<i32>;
  /** Contacts that may begin to touch in this step, and those that stop or go at its end. */
  arriving!: List<i32>;
  leaving!: List<i32>;
  /** The `Outcome` bits of each awake body. */
  outcomes!: List<u8>;
  /** A parent for each body, while islands are found. */
  islands!: List<i32>;
  broken!: List<i32>;

  // Scratch for the host's calls.
  /** A row of x and a row of y, from which `draft` is built. */
  draftPoints!: List<f32>;
  draft!: Hull;
  /** By part, for the body that is being made or changed. */
  materials!: List<Material>;
  weighing!: Weighing;
  filter!: QueryFilter;
  hits!: List<Hit>;
  rays!: List<v128>;
  poses!: List<f32>;
  touching!: List<Meeting>;

  /** @inline */
  bodyOfMover(mover: i32): Body {
    return this.bodies[this.solver.moverBodies[mover]];
  }

  /** A circle is spelled out in `spare`. @inline */
  hullOf(shape: Shape, spare: Hull): Hull {
    return shape.isCircle ? spare.setCircle(shape.x, shape.y, shape.radius) : this.hulls[shape.hull];
  }

  /** The signed distance between two shapes where they are now. It leaves `workspace.gap` in A's frame. */
  gapBetween(a: Shape, b: Shape): f32 {
    const workspace = this.workspace;
    const pose = relativePose(this.bodies[a.body].pose, this.bodies[b.body].pose);
    const placed = workspace.hullB.place(this.hullOf(b, workspace.hullB), pose);
    return measureGap(workspace.gap, this.hullOf(a, workspace.hullA), placed, this.settings.tolerance);
  }
}

export function createWorld(arena: Arena, meter: f32): World {
  const world = arena.record<World>(Keep.Scratch);
  const settings = arena.record<Settings>(Keep.State);
  settings.meter = meter;
  settings.retiring = settings.retired = NONE;
  world.settings = settings;
  world.bodies = arena.pool<Body>(Keep.State);
  world.shapes = arena.pool<Shape>(Keep.State);
  world.surfaces = arena.list<Surface>(Keep.State);
  world.hulls = arena.pool<Hull>(Keep.State);
  world.latestHulls = arena.list<i32>(Keep.State);
  while (world.latestHulls.length < LATEST_HULLS) world.latestHulls.push(0);
  world.contacts = arena.pool<Contact>(Keep.State);
  world.joints = arena.pool<Joint>(Keep.State);
  world.overlaps = arena.list<Overlap>(Keep.State);
  world.ignored = arena.pool<Ignored>(Keep.State);
  world.firstIgnored = arena.list<i32>(Keep.State);
  world.rested = arena.list<u32>(Keep.State);
  world.awakeBodies = arena.list<i32>(Keep.State);
  world.awakeContacts = arena.list<i32>(Keep.State);
  world.moves = arena.list<Move>(Keep.State);
  world.begun = arena.list<Meeting>(Keep.State);
  world.ended = arena.list<Parting>(Keep.State);
  world.ending = arena.list<Parting>(Keep.State);

  world.broadphase = createBroadphase(arena);
  world.overlapIndex = createOverlapIndex(arena);
  world.solver = createSolver(arena);
  world.workspace = createWorkspace(arena, settings.tolerance);
  world.verdicts = arena.list<Verdict>(Keep.Scratch);
  world.briefs = arena.list<Brief>(Keep.Scratch);
  world.unsettled = arena.list<i32>(Keep.Scratch);
  world.leapers = arena.list<i32>(Keep.Scratch);
  world.sensing = arena.list<i32>(Keep.Scratch);
  world.arriving = arena.list<i32>(Keep.Scratch);
  world.leaving = arena.list<i32>(Keep.Scratch);
  world.outcomes = arena.list<u8>(Keep.Scratch);
  world.islands = arena.list<i32>(Keep.Scratch);
  world.broken = arena.list<i32>(Keep.Scratch);

  world.draftPoints = arena.list<f32>(Keep.Scratch);
  world.draftPoints.resize(2 * MAX_VERTICES);
  world.draft = arena.record<Hull>(Keep.Scratch);
  world.materials = arena.list<Material>(Keep.Scratch);
  world.weighing = arena.record<Weighing>(Keep.Scratch);
  world.filter = arena.record<QueryFilter>(Keep.Scratch);
  world.hits = arena.list<Hit>(Keep.Scratch);
  world.rays = arena.list<v128>(Keep.Scratch);
  world.poses = arena.list<f32>(Keep.Scratch);
  world.touching = arena.list<Meeting>(Keep.Scratch);

  createBody(world, 0, 0, 0, 0); // GROUND
  settings.bodyCount = 0;
  return world;
}
