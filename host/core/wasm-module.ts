import { joinStreams } from "./wasm-streams.js";

/** Gives a compiled module, compiling it on the first call. */
export interface WasmModule {
  (): Promise<WebAssembly.Module>;
  /** Set once that has finished, for a caller that cannot wait. */
  compiled?: WebAssembly.Module;
}

/** A module from the bytes that `read` gives. */
export function lazyModule(read: () => Promise<BufferSource>): WasmModule {
  let compiling: Promise<WebAssembly.Module> | undefined;
  const compile = async (): Promise<WebAssembly.Module> => (module.compiled = await WebAssembly.compile(await read()));
  const module: WasmModule = () => (compiling ??= compile());
  return module;
}

/** A module carried in the script, as gzipped streams in base64, so that it needs no bundler's help. */
export function embeddedModule(base64: string, starts: readonly number[]): WasmModule {
  return lazyModule(async () => {
    const gzipped = new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]);
    const streams = await new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    return joinStreams(new Uint8Array(streams), starts);
  });
}
