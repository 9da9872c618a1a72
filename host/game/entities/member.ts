import type { Possession } from "../../common/ownership.js";
import { declareState } from "../../common/state.js";
import type { Entities } from "./entities.js";
import type { Entity } from "./entity.js";

export const enum Hook {
  Tick = 1 << 0,
  Draw = 1 << 1,
  Contact = 1 << 2,
}

export function hooksOf({ tick, draw, onContact }: Entity): number {
  const bit = (hook: unknown, value: Hook): number => (typeof hook === "function" ? value : 0);
  return bit(tick, Hook.Tick) | bit(draw, Hook.Draw) | bit(onContact, Hook.Contact);
}

/** One stay of an entity in a scene. An object that is removed and added again gets a new one. */
export class Member implements Possession {
  owned: Possession[] = [];
  hooks: number;
  /** True from the moment that it is removed. */
  isDestroyed = false;
  /** While one of its hooks runs, nothing that it owns is taken from under it. */
  isBusy = false;

  constructor(
    private readonly entities: Entities,
    readonly entity: Entity,
    /** Rises with each entity that is added. */
    readonly serial: number,
  ) {
    this.hooks = hooksOf(entity);
  }

  destroy(): void {
    if (!this.isDestroyed) this.entities.remove(this.entity);
  }
}

declareState(Member, { name: "EntityMember", fixed: ["entities", "serial"] });

/** After a load: its class may have gained a hook since the save. */
export function takeNewHooks(member: Member): void {
  member.hooks |= hooksOf(member.entity) & hooksOf(Object.getPrototypeOf(member.entity) ?? {});
}
