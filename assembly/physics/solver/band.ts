// A row shares a body only with those near it in a list, so the rows' equations form a band, which factors as L D Lᵀ
// in linear time.

import { xOf } from "../../math/pose";
import { greaterOf } from "../../math/scalar";
import { splat } from "../../math/wide";
import { Arena } from "../../memory/arena";
import { Keep, List, RawList } from "../../memory/list";
import { Span } from "../../memory/span";
import { MAX_KICK } from "../joints/tuning";
import { limited } from "./movers";
import { Row } from "./row";

/** The least share of a row's own response that rounding can be trusted to leave in its pivot. */
export const LEAST_PIVOT: f32 = 1e-5;

/** The change of a mover's velocity for a unit of a row's impulse. @inline */
function responseOf(row: Row, mover: i32): v128 {
  return mover == row.moverA ? row.responseA : mover == row.moverB ? row.responseB : splat(0);
}

/** The speed that a unit impulse of `other` gives a row. @inline */
function coupling(row: Row, other: Row): f32 {
  return row.along(responseOf(other, row.moverA), responseOf(other, row.moverB));
}

/** The factors of a list of rows, which may hold several bands, one after another. */
@unmanaged
export class Bands {
  rows!: RawList;
  factors!: List<f32>;

  /** Makes room for the factors of the row at `index`, which follows those that have it. */
  place(index: i32, band: i32): void {
    const row = this.row(index);
    row.band = band;
    row.firstFactor = this.factors.length - band;
    this.factors.resize(row.firstFactor + index);
  }

  /** Where the band that starts at `begin` ends. */
  endOf(begin: i32): i32 {
    let end = begin + 1;
    while (end < this.rows.length && this.row(end).band < end) end++;
    return end;
  }

  /** Factors the row at `index`, once those before it have been. */
  factor(index: i32): void {
    const row = this.row(index);
    const factors = this.factorsOf(row);
    const own = coupling(row, row);
    let pivot = own + row.give;
    // Until the second loop, each factor is still multiplied by its pivot.
    for (let j = row.band; j < index; j++) {
      const others = this.factorsOf(this.row(j));
      let sum = coupling(row, this.row(j));
      for (let k = row.band; k < j; k++) sum -= factors[k] * others[k];
      factors[j] = sum;
    }
    for (let j = row.band; j < index; j++) {
      const sum = factors[j];
      factors[j] = sum / this.row(j).pivot;
      pivot -= sum * factors[j];
    }
    // An infinite pivot leaves a row unchanged, and the others as if it were not there.
    const isLeftOut = row.isSlack || row.isWaiting || !(own > 0);
    row.pivot = isLeftOut ? f32.POSITIVE_INFINITY : greaterOf(pivot, greaterOf(row.give, LEAST_PIVOT * own));
  }

  /** Turns each row's `change` from the speed that it lacks into the impulse that supplies it. */
  substitute(begin: i32, end: i32): void {
    for (let i = begin; i < end; i++) {
      const row = this.row(i);
      const factors = this.factorsOf(row);
      let lack = row.change;
      for (let j = row.band; j < i; j++) lack -= factors[j] * this.row(j).change;
      row.change = lack;
    }
    for (let i = begin; i < end; i++) this.row(i).change /= this.row(i).pivot;
    for (let i = end - 1; i >= begin; i--) {
      const row = this.row(i);
      const factors = this.factorsOf(row);
      row.change = xOf(limited(splat(row.change), splat(MAX_KICK / row.pivot)));
      for (let j = row.band; j < i; j++) this.row(j).change -= factors[j] * row.change;
    }
  }

  /** @inline */
  private row(index: i32): Row {
    return changetype<Row>(this.rows.data + usize(index) * this.rows.stride);
  }

  /** A row of L, by the index of the other row. @inline */
  private factorsOf(row: Row): Span<f32> {
    return changetype<Span<f32>>(this.factors.items.address(row.firstFactor));
  }
}

export function createBands(arena: Arena, rows: RawList): Bands {
  const bands = arena.record<Bands>(Keep.Scratch);
  bands.rows = rows;
  bands.factors = arena.list<f32>(Keep.Scratch);
  return bands;
}
