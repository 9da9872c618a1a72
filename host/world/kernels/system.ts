import type { Arena } from "../../core/arena.js";
import { declareSystem, type WorldSystem } from "../systems.js";
import type { World } from "../world.js";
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

  add(name: string, module: WebAssembly.Module): KernelInstance {
    const instance = new KernelInstance(this, name, module);
    this.instances = [...this.instances, instance];
    return instance;
  }

  destroy(): void {
    this.instances = [];
  }
}

declareSystem(KernelSystem, { name: "kernels", state: ["instances"] });
