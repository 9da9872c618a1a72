import { column0, column1, column2, column3 } from "../../math/wide";
import { RawList } from "../../memory/list";
import { Span, strideOf } from "../../memory/span";
import { Body } from "../body";

// The vectors of a body that batches gather.
export const POSE = offsetof<Body>("x");
export const MOTION = offsetof<Body>("vx");
export const MASS_DATA = offsetof<Body>("inverseMass");

/** @inline */
function accumulateAt(address: usize, isAdded: bool, change: v128): void {
  v128.store(address, isAdded ? f32x4.add(v128.load(address), change) : f32x4.sub(v128.load(address), change));
}

/** Four addresses, one for each lane, and the vectors found at them as columns. */
@unmanaged
export class Lanes {
  /** @inline */
  at(lane: i32): usize {
    return load<usize>(changetype<usize>(this) + (usize(lane) << 2));
  }

  /** @inline */
  setAt(lane: i32, address: usize): void {
    store<usize>(changetype<usize>(this) + (usize(lane) << 2), address);
  }

  /** The first field of the vector at `offset` from each address. @inline */
  first(offset: usize): v128 {
    return column0(this.row(0, offset), this.row(1, offset), this.row(2, offset), this.row(3, offset));
  }

  /** @inline */
  second(offset: usize): v128 {
    return column1(this.row(0, offset), this.row(1, offset), this.row(2, offset), this.row(3, offset));
  }

  /** @inline */
  third(offset: usize): v128 {
    return column2(this.row(0, offset), this.row(1, offset), this.row(2, offset), this.row(3, offset));
  }

  /** @inline */
  fourth(offset: usize): v128 {
    return column3(this.row(0, offset), this.row(1, offset), this.row(2, offset), this.row(3, offset));
  }

  /** @inline */
  row(lane: i32, offset: usize): v128 {
    return v128.load(this.at(lane) + offset);
  }

  /** Writes four columns back as rows. @inline */
  scatter(offset: usize, a: v128, b: v128, c: v128, d: v128): void {
    const row0 = column0(a, b, c, d);
    const row1 = column1(a, b, c, d);
    const row2 = column2(a, b, c, d);
    const row3 = column3(a, b, c, d);
    v128.store(this.at(0) + offset, row0);
    v128.store(this.at(1) + offset, row1);
    v128.store(this.at(2) + offset, row2);
    v128.store(this.at(3) + offset, row3);
  }

  /** Adds three columns to the first three fields of the rows, or takes them away. @inline */
  accumulate(offset: usize, isAdded: bool, a: v128, b: v128, c: v128): void {
    const zero = f32x4.splat(0);
    const row0 = column0(a, b, c, zero);
    const row1 = column1(a, b, c, zero);
    const row2 = column2(a, b, c, zero);
    const row3 = column3(a, b, c, zero);
    accumulateAt(this.at(0) + offset, isAdded, row0);
    accumulateAt(this.at(1) + offset, isAdded, row1);
    accumulateAt(this.at(2) + offset, isAdded, row2);
    accumulateAt(this.at(3) + offset, isAdded, row3);
  }

  /** Writes one 32-bit field of each. @inline */
  scatterField(offset: usize, values: v128): void {
    v128.store32_lane(this.at(0) + offset, values, 0);
    v128.store32_lane(this.at(1) + offset, values, 1);
    v128.store32_lane(this.at(2) + offset, values, 2);
    v128.store32_lane(this.at(3) + offset, values, 3);
  }
}

/** Which constraints and movers the lanes of a batch hold. */
@unmanaged
export class Seating {
  /** Byte offsets into the movers' lists of vectors. */
  moverOffsetsA!: v128;
  moverOffsetsB!: v128;
  sourceAddresses!: v128;

  /** @inline */
  get moversA(): Lanes {
    return changetype<Lanes>(changetype<usize>(this) + offsetof<Seating>("moverOffsetsA"));
  }

  /** @inline */
  get moversB(): Lanes {
    return changetype<Lanes>(changetype<usize>(this) + offsetof<Seating>("moverOffsetsB"));
  }

  /** The addresses of the contacts or joints. @inline */
  get sources(): Lanes {
    return changetype<Lanes>(changetype<usize>(this) + offsetof<Seating>("sourceAddresses"));
  }
}

/** What every batch of four constraints starts with. */
@unmanaged
export class Batch extends Seating {
  inverseMassA!: v128;
  inverseMassB!: v128;
  inverseInertiaA!: v128;
  inverseInertiaB!: v128;

  /** Looks up the bodies that the sources name at `offset`. Their addresses wait where their masses will go. @inline */
  findBodies(bodies: Span<Body>, offset: usize): void {
    const base = i32x4.splat(i32(changetype<usize>(bodies)));
    const stride = i32x4.splat(i32(strideOf<Body>()));
    const slotsA = this.sources.first(offset);
    const slotsB = this.sources.second(offset);
    this.inverseMassA = i32x4.add(base, i32x4.mul(slotsA, stride));
    this.inverseMassB = i32x4.add(base, i32x4.mul(slotsB, stride));
  }

  /** From a `massData` at `offset` past each address. It ends the use of `bodiesA` and `bodiesB`. @inline */
  takeMasses(a: Lanes, b: Lanes, offset: usize): void {
    const massA = a.first(offset);
    const massB = b.first(offset);
    const inertiaA = a.second(offset);
    const inertiaB = b.second(offset);
    this.inverseMassA = massA;
    this.inverseMassB = massB;
    this.inverseInertiaA = inertiaA;
    this.inverseInertiaB = inertiaB;
  }

  /** @inline */
  get bodiesA(): Lanes {
    return changetype<Lanes>(changetype<usize>(this) + offsetof<Batch>("inverseMassA"));
  }

  /** @inline */
  get bodiesB(): Lanes {
    return changetype<Lanes>(changetype<usize>(this) + offsetof<Batch>("inverseMassB"));
  }
}

/** @inline */
export function batchAt<T>(batches: RawList, index: i32): T {
  return changetype<T>(batches.data + usize(index) * batches.stride);
}

/** 1 / k, and 0 where nothing can move. @inline */
export function massOf(inverseMass: v128): v128 {
  return v128.and(f32x4.div(f32x4.splat(1), inverseMass), f32x4.gt(inverseMass, f32x4.splat(1e-37)));
}
