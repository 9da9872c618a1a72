import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { markOutside } from "../../common/state.js";
import { LAYOUT } from "../../core/generated/kernel-layout.js";
import { World } from "../world.js";
import { KernelList } from "./list.js";
import { KernelSystem } from "./system.js";

/** A compiled kernel: the default export of a `.as.ts` file that has been through `sprocket2d/loader`. */
export interface KernelBinary {
  /** The file's name. */
  readonly name: string;
  /** @internal The engine's layout that it was compiled for. */
  readonly layout: string;
  /** @internal What each exported list holds. */
  readonly lists: Readonly<Record<string, "Sprite" | "Body">>;
  /** @internal In base64. */
  readonly wasm: string;
}

const modules = /* @__PURE__ */ new WeakMap<KernelBinary, WebAssembly.Module>();

function moduleOf(binary: KernelBinary): WebAssembly.Module {
  if (typeof binary?.wasm !== "string") refuse("A kernel", "a .as.ts file imported through sprocket2d/loader", binary);
  // Before anything runs: even starting it writes to the memory.
  if (binary.layout !== LAYOUT) {
    const message =
      `The kernel ${binary.name} was built for layout ${binary.layout}, and this engine has ${LAYOUT}. ` +
      "Build it again with this version of sprocket2d.";
    throw new SprocketError("KERNEL_MISMATCH", message);
  }
  if (!modules.has(binary)) {
    modules.set(binary, new WebAssembly.Module(Uint8Array.from(atob(binary.wasm), (byte) => byte.charCodeAt(0))));
  }
  return modules.get(binary)!;
}

/**
 * Starts a kernel on a world, and gives its exports: functions, constants, and a {@link KernelList} for each list.
 * Its data is part of the world's snapshots and hash, and it ends with the world.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function addKernel<Exports = Record<string, any>>(world: World, binary: KernelBinary): Exports {
  if (!(world instanceof World)) refuse("world", "a world", world);
  const instance = world.systems.use(KernelSystem).add(binary?.name, moduleOf(binary));
  const exported = (name: string, value: unknown): unknown => {
    if (!(value instanceof WebAssembly.Global)) return (...args: number[]) => instance.call(name, args);
    const kind = Object.hasOwn(binary.lists, name) && binary.lists[name];
    return kind ? new KernelList(instance, world, value.value, kind === "Body") : value.value;
  };
  const members = Object.entries(instance.wasm)
    .filter(([name]) => !name.startsWith("__"))
    .map(([name, value]) => [name, exported(name, value)]);
  return markOutside(Object.freeze(Object.fromEntries(members)));
}
