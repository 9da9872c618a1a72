import { type ErrorCode, SprocketError } from "../../common/errors.js";
import { declareState } from "../../common/state.js";
import type { Arena } from "../../core/arena.js";
import type { Core } from "../../core/core.js";
import { type Exports, Fault } from "../../core/generated/kernel.js";
import { type KernelBinary, moduleOf } from "./binary.js";
import { KernelMembers } from "./members.js";
import type { KernelSystem } from "./system.js";

export type KernelFunction = (...args: number[]) => number | undefined;

const FAULTS: Record<Fault, [ErrorCode, (value: number) => string]> = {
  [Fault.BadIndex]: ["INVALID_ARGUMENT", (index) => `The index ${index} is out of range.`],
  [Fault.NotFinite]: ["INVALID_ARGUMENT", (value) => `A number must be finite and within ±1e15, but is ${value}.`],
  [Fault.BadRadius]: ["INVALID_ARGUMENT", (radius) => `A radius must be greater than 0, but is ${radius}.`],
  [Fault.StaticMotion]: ["INVALID_STATE", () => "A static body cannot have a velocity."],
  [Fault.NoBody]: ["INVALID_STATE", () => "The sprite has no body. Check hasBody first."],
};

/** AssemblyScript keeps a string as UTF-16, after its length in bytes. */
function stringAt({ u8, u32 }: Core, address: number): string {
  return new TextDecoder("utf-16le").decode(u8.slice(address, address && address + u32[(address >> 2) - 1]));
}

/** One kernel's wasm on one world. Like a handle, it is gone after restoring a snapshot that is older. */
export class KernelInstance {
  readonly arena: Arena;
  readonly members: KernelMembers;
  private exports: Exports | undefined;
  /** The list that holds its static data between calls. */
  private readonly statics: number;

  constructor(
    readonly system: KernelSystem,
    readonly binary: KernelBinary,
  ) {
    const module = moduleOf(binary);
    this.arena = system.arena.branch();
    this.arena.onDestroy(() => (this.exports = undefined));
    try {
      this.exports = new WebAssembly.Instance(module, this.imports).exports as unknown as Exports;
    } catch (cause) {
      throw this.blame(cause, "the top level");
    }
    this.statics = this.exports.__reserve();
    this.members = new KernelMembers(this, this.exports);
  }

  get isAlive(): boolean {
    return this.system.instances.includes(this);
  }

  get wasm(): Exports {
    if (this.isAlive) return this.exports!;
    const message = `The kernel ${this.binary.name} is gone: its world was destroyed, or restored to before it was added.`;
    throw new SprocketError("DESTROYED", message);
  }

  /** Calls one of the author's functions. */
  call(name: string, args: number[]): number | undefined {
    const { wasm } = this;
    const run = (wasm as unknown as Record<string, KernelFunction>)[name];
    try {
      checkArguments(args, run.length);
      wasm.__enter(this.statics);
      try {
        return run(...args);
      } finally {
        wasm.__leave(this.statics);
      }
    } catch (cause) {
      throw this.blame(cause, `${name}()`);
    }
  }

  private blame(cause: unknown, where: string): SprocketError {
    const code = cause instanceof SprocketError ? cause.code : "GAME_CODE_FAILED";
    return new SprocketError(code, `${(cause as Error).message}\n  in ${where} of ${this.binary.name}`, { cause });
  }

  private get imports(): WebAssembly.Imports {
    const { arena } = this;
    const { simulation, spriteStore } = this.system.world;
    const { core } = arena;
    const { env, host } = core.imports;
    const { wake, teleport, applyForce, applyImpulse } = simulation.wasm;
    const addresses = { arenaAddress: arena.address, spritesAddress: spriteStore.address, world: simulation.address };
    const abort = (message: number, file: number, line: number, column: number): never => {
      throw new Error(
        `${stringAt(core, message) || "An assertion failed"} (${stringAt(core, file)}:${line}:${column})`,
      );
    };
    const trace = (message: number, count: number, ...values: number[]): void =>
      core.log.info([stringAt(core, message), ...values.slice(0, count)].join(" "));
    const fail = (fault: Fault, value: number): never => {
      throw new SprocketError(FAULTS[fault][0], FAULTS[fault][1](value));
    };
    const expectTopLevel = (): void => {
      if (this.exports) throw new SprocketError("INVALID_STATE", "Make lists and states at the top level only.");
    };
    return {
      host,
      env: { ...env, abort, trace },
      engine: { ...addresses, wake, teleport, applyForce, applyImpulse, fail, expectTopLevel },
    };
  }
}

declareState(KernelInstance, {
  name: "KernelInstance",
  state: ["arena"],
  fixed: ["system", "binary"],
  revive: ({ system, binary }) => (system as KernelSystem).add(binary as KernelBinary),
});

/** Wasm would turn a missing or wrong argument into 0 or NaN without a word. */
function checkArguments(args: unknown[], count: number): void {
  for (let index = 0; index < Math.max(count, args.length); index++) {
    const value = args[index];
    if (index < count && (Number.isFinite(value) || typeof value === "boolean" || typeof value === "bigint")) continue;
    const message = `It takes ${count} finite numbers or booleans, but was given (${args.map(String).join(", ")}).`;
    throw new SprocketError("INVALID_ARGUMENT", message);
  }
}
