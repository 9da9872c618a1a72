import type { Arena } from "../../core/arena.js";
import { declareSystem, type WorldSystem } from "../systems.js";
import type { World } from "../world.js";
import type { KernelBinary } from "./binary.js";
import { KernelInstance } from "./instance.js";

/** A world's kernels. Each has an arena of its own. */
export class KernelSystem implements WorldSystem {
  /** In the order of adding. Replaced, never changed. */
  instances: readonly KernelInstance[] = [];

  constructor(
    readonly world: World,
    readonly arena: Arena,
  ) {}

  get isHashed(): boolean {
    return this.instances.length > 0;
  }

  add(binary: KernelBinary): KernelInstance {
    const instance = new KernelInstance(this, binary);
    this.instances = [...this.instances, instance];
    return instance;
  }

  destroy(): void {
    this.instances = [];
  }
}

declareSystem(KernelSystem, { name: "kernels", state: ["instances"] });
