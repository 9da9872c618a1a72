import { refuse } from "../../common/check.js";
import { World } from "../world.js";
import type { KernelBinary } from "./binary.js";
import { KernelSystem } from "./system.js";

/**
 * Starts a kernel on a world, and gives its exports: functions, constants, and a {@link KernelList} for each list.
 * Its data is part of the world's snapshots and hash, and it ends with the world.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function addKernel<Exports = Record<string, any>>(world: World, binary: KernelBinary): Exports {
  if (!(world instanceof World)) refuse("world", "a world", world);
  return world.systems.use(KernelSystem).add(binary).members as Exports;
}
