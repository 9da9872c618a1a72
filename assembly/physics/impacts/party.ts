// The party to an impact: the bodies that share in it, and the rows between them. There is one at a time.

import { xOf } from "../../math/pose";
import { mul, neg, splat } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List } from "../../memory/list";
import { Span } from "../../memory/span";
import { MAX_KICK } from "../joints/tuning";
import { Bands, createBands } from "../solver/band";
import { limited } from "../solver/movers";
import { Coordinate, Law, Row } from "../solver/row";
import { Solver } from "../solver/solver";
import { WIDEST_BAND } from "./locks";

const MOST_LUMPS = 128;
/** The most rows that a party may gather, if it is thorough and if it is not. */
const MOST_ROWS = 640;
const FEW_ROWS = 16;
/** The most that a joint or a contact has, and the most that a joint locks. */
const ROWS_AT_ONCE = 5;
const LOCKS_AT_ONCE = 3;
/** The factors of a band that take as long as a row. */
const FACTORS_A_ROW = 8;

@unmanaged
export class ImpactRow extends Row {
  /** The impulse that changes its speed by 1. */
  mass!: f32;
  /** What is added to its speed, to give the speed that the impact is to stop. */
  offset!: f32;
  /** The speed at which it may still close, to use up a gap. */
  room!: f32;
  /** If it is solved together with the next row: the speed that a unit of that one's impulse gives it. */
  coupling!: f32;

  /** For a point that hits: how fast, and the share of that to be given back. */
  closing!: f32;
  restitution!: f32;
  /** Its impulse and speed as a stage of the impact began. A point keeps at least that impulse. */
  base!: f32;
  baseSpeed!: f32;

  /** The speed that the last sweep gave it, and the way in which sweeps have been taking its impulse. */
  correction!: f32;
  trend!: f32;
  /** Whether the rows of a contact start with it. */
  isFirstPoint!: i32;

  /** @inline */
  excessIn(velocities: Span<v128>): f32 {
    return this.speedIn(velocities) + this.offset;
  }

  /** Has it solved together with the row after it. */
  couple(next: ImpactRow): void {
    this.coupling = this.along(next.responseA, next.responseB);
  }

  /** Makes its coordinate grow the other way. */
  reverse(): void {
    this.gradientA = neg(this.gradientA);
    this.gradientB = neg(this.gradientB);
    this.responseA = neg(this.responseA);
    this.responseB = neg(this.responseB);
  }

  /** Rows that contradict each other ask for ever more. It is kept finite, as even the ground gets its share. @inline */
  push(velocities: Span<v128>, wanted: f32): void {
    const impulse = xOf(limited(splat(wanted), splat(MAX_KICK * this.mass)));
    this.accelerate(velocities, mul(this.responseA, splat(impulse)), mul(this.responseB, splat(impulse)));
    this.impulse += impulse;
  }
}

@unmanaged
export class Member {
  /** Its velocity before the impact, and that which takes it just to where the impact happens. */
  before!: v128;
  arriving!: v128;
  /** The velocity that it has for a unit of its lump's spin, and for a lump's first member, the lump's `mobilityOf`. */
  swing!: v128;
  mobility!: v128;
  mover!: i32;
  /** The index of the first member of its lump: see `lumps.ts`. A lump's members follow each other. */
  lump!: i32;
  /** The index of the first lock that acts on it. */
  firstLock!: i32;
}

@unmanaged
export class Party {
  members!: List<Member>;
  /** By mover: one more than its index among the members, or 0. */
  places!: List<i32>;
  lumpCount!: i32;
  /** Whether welds that can break make lumps too, and the least `breakForce` of those that have. */
  trustsWelds!: bool;
  weakestWeld!: f32;
  /** Lighter lumps are solved as if they had this mass. */
  leastMass!: f32;
  /** The slots of the joints that lock anything. */
  joints!: List<i32>;
  rows!: List<ImpactRow>;
  /** The index of the first row that a joint locks: see `locks.ts`. */
  firstLock!: i32;
  bands!: Bands;
  /** Whether it is to have all that backs the hit, and whether it lacks some of that. */
  isThorough!: bool;
  isCut!: bool;
  /** Whether it finds moves, for `continuous/rejoin.ts`. Otherwise it has a `hit`, the fastest of its first rows. */
  isMove!: bool;
  hit!: ImpactRow;
  sweeps!: i32;

  /** Allocates all that a step's parties can need. */
  reserve(movers: i32, joints: i32, contacts: i32): void {
    const locks = min(LOCKS_AT_ONCE * joints, MOST_ROWS);
    this.members.reserve(min(movers, MOST_LUMPS + joints));
    this.joints.reserve(locks);
    this.rows.reserve(min(ROWS_AT_ONCE * (joints + contacts), MOST_ROWS) + ROWS_AT_ONCE + min(movers, 2 * joints));
    this.bands.factors.reserve(locks * min(locks, WIDEST_BAND));
    this.places.resize(movers);
    memory.fill(this.places.data, 0, this.places.byteLength);
  }

  start(): void {
    this.trustsWelds = true;
    this.leastMass = 0;
    this.restart();
  }

  /** Keeps what a failed attempt has shown. */
  restart(): void {
    this.weakestWeld = f32.POSITIVE_INFINITY;
    this.members.clear();
    this.joints.clear();
    this.rows.clear();
    this.isCut = this.isMove = false;
    this.sweeps = this.lumpCount = 0;
    this.firstLock = i32.MAX_VALUE;
  }

  /** Sets `hit`, and returns whether there is one. */
  findHit(): bool {
    let fastest: f32 = 0;
    for (let i = 0; i < this.rows.length; i++) {
      if (this.rows[i].closing <= fastest) continue;
      this.hit = this.rows[i];
      fastest = this.hit.closing;
    }
    return fastest > 0;
  }

  /** Counted in rows. */
  get workOfSweep(): i32 {
    return this.rows.length + (this.firstLock < this.rows.length ? this.bands.factors.length / FACTORS_A_ROW : 0);
  }

  /** @inline */
  has(mover: i32): bool {
    return this.places[mover] != 0;
  }

  /** @inline */
  memberOf(mover: i32): Member {
    return this.members[this.places[mover] - 1];
  }

  /** Whether any lump is more than a body with its own mass. @inline */
  get needsFusing(): bool {
    return this.members.length > this.lumpCount || this.leastMass > 0;
  }

  /** Whether it could take another lump, and keep the rows that it has. @inline */
  hasRoomFor(mover: i32): bool {
    const rows = this.rows.length + LOCKS_AT_ONCE * (this.joints.length + 1);
    return rows <= (this.isThorough ? MOST_ROWS : FEW_ROWS) && (this.has(mover) || this.lumpCount < MOST_LUMPS);
  }

  /** @inline */
  addMember(solver: Solver, mover: i32, lump: i32): void {
    const member = this.members.add();
    member.mover = mover;
    member.lump = lump;
    member.before = solver.velocities[mover];
    member.firstLock = i32.MAX_VALUE;
    this.places[mover] = this.members.length;
  }

  addRow(moverA: i32, moverB: i32, coordinate: Coordinate, law: Law): ImpactRow {
    const row = this.rows.add();
    row.moverA = moverA;
    row.moverB = moverB;
    row.coordinate = coordinate;
    row.law = law;
    return row;
  }

  /** Ends the making of the last row, and drops it if it can move nothing. Writing to it then does no harm. */
  weigh(row: ImpactRow): void {
    row.mass = 1 / row.along(row.responseA, row.responseB);
    if (!isFinite(row.mass)) this.rows.length--;
  }

  /** Must follow any enrolling. */
  disband(): void {
    for (let i = 0; i < this.members.length; i++) this.places[this.members[i].mover] = 0;
  }
}

export function createParty(arena: Arena): Party {
  const party = arena.record<Party>(Keep.Scratch);
  party.members = arena.list<Member>(Keep.Scratch);
  party.places = arena.list<i32>(Keep.Scratch);
  party.joints = arena.list<i32>(Keep.Scratch);
  party.rows = arena.list<ImpactRow>(Keep.Scratch);
  party.bands = createBands(arena, party.rows);
  return party;
}
