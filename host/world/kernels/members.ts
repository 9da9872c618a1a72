import { declareState } from "../../common/state.js";
import type { KernelInstance } from "./instance.js";
import { KernelList } from "./list.js";

/** What `addKernel` gives: a kernel's functions, constants and lists, under their own names. */
export class KernelMembers {
  [name: string]: unknown;
  /** No name that a kernel exports starts like this. */
  declare readonly __instance: KernelInstance;

  constructor(instance: KernelInstance, exports: object) {
    const { lists } = instance.binary;
    for (const [name, value] of Object.entries(exports)) {
      if (name.startsWith("__")) continue;
      if (!(value instanceof WebAssembly.Global)) this[name] = (...args: number[]) => instance.call(name, args);
      else this[name] = Object.hasOwn(lists, name) ? new KernelList(instance, name, value.value) : value.value;
    }
    Object.freeze(Object.defineProperty(this, "__instance", { value: instance }));
  }
}

declareState(KernelMembers, {
  name: "KernelMembers",
  state: [],
  fixed: ["__instance"],
  revive: ({ __instance }) => (__instance as KernelInstance).members,
});
