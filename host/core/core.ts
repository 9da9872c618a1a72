import { finite, refuse } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import { Logger } from "../common/logger.js";
import memoryModule from "./generated/memory.binary.js";
import { type Exports as MemoryExports, RawListField } from "./generated/memory.js";
import type { WasmModule } from "./wasm-module.js";

const MIB = 2 ** 20;
const PAGE = 2 ** 16;
/** As in asconfig.json. */
const INITIAL_PAGES = 4;
/** Tried in turn. Safari may have to reserve all of a shared memory at once, and an iPhone then refuses the larger. */
const DEFAULT_MAX_MEMORIES = [512 * MIB, 256 * MIB, 128 * MIB, 64 * MIB];
/** Addresses must stay positive as 32-bit integers. */
const LARGEST_MAX_MEMORY = 2048 * MIB;

export interface CoreOptions {
  /** The most bytes that the wasm memory may grow to: 2 GiB at most. By default 512 MiB, or less where that is refused. */
  maxMemory?: number;
  /** A copy of `sprocket2d/worker.js`, for `threads` on a page whose policy forbids `blob:` workers. */
  workerUrl?: string | URL;
}

/** One shared memory, its views, and the wasm modules that run on it. */
export class Core {
  // Growth replaces the views: take them afresh after any call that may allocate.
  u8!: Uint8Array;
  i32!: Int32Array;
  u32!: Uint32Array;
  f32!: Float32Array;
  heap!: MemoryExports;
  /** The workers on this memory, once a world has asked for some. */
  team?: { readonly address: number; hire(threads: number): void; started(): Promise<void>; disband(): void };

  private readonly instances = new Map<WasmModule, unknown>();
  private readonly watchers = new Set<() => void>();

  private constructor(
    public memory: WebAssembly.Memory,
    private readonly maxMemory: number,
    readonly workerUrl: CoreOptions["workerUrl"],
    readonly log: Logger,
  ) {
    this.refresh();
  }

  static async create({ maxMemory, workerUrl }: CoreOptions = {}, log = new Logger()): Promise<Core> {
    if (maxMemory !== undefined && (finite(maxMemory, "maxMemory") < MIB || maxMemory > LARGEST_MAX_MEMORY)) {
      refuse("maxMemory", "between 1 MiB and 2 GiB, in bytes", maxMemory);
    }
    const [memory, size] = createMemory(maxMemory === undefined ? DEFAULT_MAX_MEMORIES : [maxMemory]);
    const core = new Core(memory, size, workerUrl, log);
    await core.load(memoryModule);
    core.heap = core.exportsOf(memoryModule);
    return core;
  }

  /** Instantiates a module on this memory, once. */
  async load(module: WasmModule): Promise<void> {
    if (this.instances.has(module)) return;
    this.instantiate(module, await module().catch(unsupported));
  }

  /** For a caller that has the module compiled already, and cannot wait. */
  instantiate(module: WasmModule, compiled: WebAssembly.Module): void {
    if (this.instances.has(module)) return;
    try {
      this.instances.set(module, new WebAssembly.Instance(compiled, this.imports).exports);
    } catch (cause) {
      // WebKit applies a content security policy here, and not when it compiles.
      if (cause instanceof WebAssembly.CompileError) unsupported(cause);
      throw cause;
    }
  }

  get imports(): WebAssembly.Imports {
    return {
      env: { memory: this.memory },
      host: { memoryMoved: () => this.refresh(), memoryExhausted: () => this.exhausted(), workerLost },
    };
  }

  /** The workers on this memory, which the first world to want some makes. */
  teamOr(make: () => NonNullable<Core["team"]>): NonNullable<Core["team"]> {
    return (this.team ??= make());
  }

  /** The exports of a module that has been loaded. */
  exportsOf<Exports>(module: WasmModule): Exports {
    return this.instances.get(module) as Exports;
  }

  /** Calls `refresh` now and whenever memory grows or a list moves. Returns the way to stop. */
  watch(refresh: () => void): () => void {
    this.watchers.add(refresh);
    refresh();
    return () => this.watchers.delete(refresh);
  }

  /** The word index of the first item of the list at `address`. */
  itemsOf(address: number): number {
    return this.u32[(address >> 2) + RawListField.data] >> 2;
  }

  lengthOf(address: number): number {
    return this.i32[(address >> 2) + RawListField.length];
  }

  /** Gives the list at `address` a length. New items are undefined. Returns the word index of the first. */
  resize(address: number, length: number): number {
    this.heap.reserveList(address, length);
    this.i32[(address >> 2) + RawListField.length] = length;
    return this.itemsOf(address);
  }

  /** Lets go of the memory even if the game keeps handles: a browser allows few live memories. */
  destroy(): void {
    this.team?.disband();
    this.instances.clear();
    this.watchers.clear();
    this.memory = this.heap = undefined as never;
    this.view(new ArrayBuffer(0));
  }

  private refresh(): void {
    if (this.u8?.buffer !== this.memory.buffer) this.view(this.memory.buffer);
    for (const refresh of this.watchers) refresh();
  }

  private view(buffer: ArrayBuffer): void {
    this.u8 = new Uint8Array(buffer);
    this.i32 = new Int32Array(buffer);
    this.u32 = new Uint32Array(buffer);
    this.f32 = new Float32Array(buffer);
  }

  private exhausted(): never {
    const message = `The engine's ${this.maxMemory / MIB} MiB of memory are full. Destroy something, or raise maxMemory.`;
    throw new SprocketError("OUT_OF_MEMORY", message);
  }
}

function workerLost(): never {
  throw new SprocketError("WORKER_FAILED", "A worker died in a step. Restore a snapshot, or destroy the world.");
}

function unsupported(cause: unknown): never {
  const needs = "WebAssembly with SIMD and shared memory, and 'wasm-unsafe-eval' in a content security policy";
  throw new SprocketError("UNSUPPORTED_PLATFORM", `The engine needs ${needs}. ${cause}`, { cause });
}

/** A memory that may grow to the first of these sizes that the platform allows. */
function createMemory([size, ...smaller]: readonly number[]): [memory: WebAssembly.Memory, size: number] {
  try {
    return [new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: Math.floor(size / PAGE), shared: true }), size];
  } catch (cause) {
    if (!(cause instanceof RangeError)) unsupported(cause);
    if (smaller.length > 0) return createMemory(smaller);
    const message = `Could not reserve ${size / MIB} MiB. Destroy unused games and worlds, or lower maxMemory.`;
    throw new SprocketError("OUT_OF_MEMORY", message, { cause });
  }
}
