import { Keep } from "../memory/list";
import { Body } from "./body";
import { arena, check, expectTopLevel, Fault, finite, within } from "./engine";
import { Neighbors } from "./neighbors";
import { Sprite } from "./sprite";
import { createTable, Table } from "./table";

/** @inline */
function expectData<Data>(): void {
  if (!isReference<Data>() || isManaged<Data>()) ERROR("A kernel's data must be an @unmanaged class of numbers");
  expectTopLevel();
}

/** Sprites or bodies that the host has added, each with a `Data` of the kernel's own. */
@unmanaged
export class EntityList<Entity, Data> {
  private constructor() {}

  /** How many members it has. @inline */
  get length(): i32 {
    return changetype<Table>(this).slots.length;
  }

  /** The sprite or body at an index. @inline */
  at(index: i32): Entity {
    return changetype<Entity>(changetype<Table>(this).slots[within(index, this.length)]);
  }

  /** Its data, to read and write in place. It starts as zeros. @inline */
  data(index: i32): Data {
    const rows = changetype<Table>(this).rows;
    return changetype<Data>(rows.data + usize(within(index, rows.length)) * offsetof<Data>());
  }

  /** -1 if it is not in the list. @inline */
  indexOf(entity: Entity): i32 {
    return changetype<Table>(this).indexOf(changetype<i32>(entity));
  }

  /** Sorts the members by `x` and `y`, for searches of one radius. It replaces the list's earlier `Neighbors`. */
  neighbors(radius: f32): Neighbors {
    check(finite(radius) > 0, Fault.BadRadius, radius);
    const grid = changetype<Table>(this).grid;
    grid.points.resize(this.length);
    for (let index = 0; index < this.length; index++) {
      const entity = this.at(index);
      grid.points[index].x = entity.x;
      grid.points[index].y = entity.y;
    }
    grid.sort(radius);
    return changetype<Neighbors>(grid);
  }
}

/** Makes a list of sprites. Export it as a `const`, and the host can add to it. */
export function spriteList<Data>(): EntityList<Sprite, Data> {
  expectData<Data>();
  return changetype<EntityList<Sprite, Data>>(createTable(arena.list<Data>(Keep.State)));
}

/** Makes a list of bodies. Export it as a `const`, and the host can add to it. */
export function bodyList<Data>(): EntityList<Body, Data> {
  expectData<Data>();
  return changetype<EntityList<Body, Data>>(createTable(arena.list<Data>(Keep.State)));
}

/** Makes one `Data` of zeros that lasts from call to call. Keep it in a top-level `const`. */
export function state<Data>(): Data {
  expectData<Data>();
  return arena.record<Data>(Keep.State);
}
