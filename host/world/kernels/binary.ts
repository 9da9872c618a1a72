import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { markOutside } from "../../common/state.js";
import { LAYOUT } from "../../core/generated/kernel-layout.js";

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

export function moduleOf(binary: KernelBinary): WebAssembly.Module {
  if (typeof binary?.wasm !== "string") refuse("A kernel", "a .as.ts file imported through sprocket2d/loader", binary);
  // Before anything runs: even starting it writes to the memory.
  if (binary.layout !== LAYOUT) {
    const message =
      `The kernel ${binary.name} was built for layout ${binary.layout}, and this engine has ${LAYOUT}. ` +
      "Build it again with this version of sprocket2d.";
    throw new SprocketError("KERNEL_MISMATCH", message);
  }
  if (!modules.has(binary)) {
    modules.set(
      markOutside(binary),
      new WebAssembly.Module(Uint8Array.from(atob(binary.wasm), (byte) => byte.charCodeAt(0))),
    );
  }
  return modules.get(binary)!;
}
