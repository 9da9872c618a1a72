import { refuse } from "../../common/check.js";
import { declareState } from "../../common/state.js";
import { TableField } from "../../core/generated/kernel.js";
import type { HandleTable } from "../../core/handles.js";
import { Body } from "../physics/body.js";
import type { Sprite } from "../sprites/sprite.js";
import type { World } from "../world.js";
import type { KernelInstance } from "./instance.js";

/** A list that a kernel exports. An index here is the same index there. */
export class KernelList<Entity extends Sprite | Body> {
  private readonly world: World;
  private readonly isOfBodies: boolean;
  private readonly handles: HandleTable<Entity>;

  /** @internal */
  constructor(
    private readonly instance: KernelInstance,
    private readonly name: string,
    private readonly address: number,
  ) {
    const world = (this.world = instance.system.world);
    const isOfBodies = (this.isOfBodies = instance.binary.lists[name] === "Body");
    const handles = (isOfBodies ? world.simulation.bodies : world.spriteStore.handles) as HandleTable<Entity>;
    this.handles = handles;
    handles.onRemove((slot) => instance.isAlive && instance.wasm.__remove(address, slot));
  }

  /** How many members it has. */
  get length(): number {
    const { slots } = this;
    return this.world.arena.core.lengthOf(slots);
  }

  /** Appends it with data of zeros, unless it is in the list already. Returns its index. */
  add(entity: Entity): number {
    return this.instance.wasm.__add(this.address, this.slotOf(entity));
  }

  /** The last member takes its index. Destroying a member removes it too. */
  remove(entity: Entity): void {
    if (!entity?.isDestroyed) this.instance.wasm.__remove(this.address, this.slotOf(entity));
  }

  /** -1 if it is not in the list. */
  indexOf(entity: Entity): number {
    return entity?.isDestroyed ? -1 : this.instance.wasm.__indexOf(this.address, this.slotOf(entity));
  }

  /** The member at an index, if there is one. */
  get(index: number): Entity | undefined {
    if (!Number.isInteger(index) || index < 0 || index >= this.length) return undefined;
    const { core } = this.world.arena;
    return this.handles.get(core.i32[core.itemsOf(this.slots) + index]);
  }

  private get slots(): number {
    void this.instance.wasm;
    return this.world.arena.core.i32[(this.address >> 2) + TableField.slots];
  }

  private slotOf(entity: Entity): number {
    const name = "A member of a kernel's list";
    if (!this.isOfBodies) return this.world.spriteStore.slotOf(entity as Sprite, name);
    return entity instanceof Body ? this.world.simulation.slotOf(entity, name) : refuse(name, "a body", entity);
  }
}

declareState(KernelList, {
  name: "KernelList",
  state: [],
  fixed: ["instance", "name"],
  revive: ({ instance, name }) => (instance as KernelInstance).members[name as string] as KernelList<Sprite>,
});
