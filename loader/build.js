// How a kernel is compiled. The options are the same in every mode, so that all builds of a game simulate alike.

import { basename, dirname, join } from "node:path";
import asc from "assemblyscript/asc";
import { applyTags, noteFieldWrites } from "../tools/wasm/tags.js";
import { layoutOf } from "./layout.js";
import { checkCalls, checkVariables } from "./rules.js";

const PACKAGE = join(import.meta.dirname, "..");
/** How the compiler names a file of this package. */
const ENGINE = "~lib/sprocket2d/";
const GLUE = "sprocket2d-glue.ts";

/** The part of memory that the engine's heap leaves free for static data. */
const WINDOW = { start: 1024, end: 128 * 1024 };

const OPTIONS = `
  --enable simd,threads --runtime stub --optimizeLevel 3 --shrinkLevel 0 --disableWarning 112 --noColors
  --importMemory --noExportMemory --sharedMemory --initialMemory 4 --maximumMemory 32768
  --memoryBase ${WINDOW.start} --lowMemoryLimit ${WINDOW.end}`;

/** Has "sprocket2d" mean this very package, however it was installed, and a project's asconfig.json mean nothing. */
const throughPackage = (readFile) => (name, folder) => {
  if (basename(name) === "asconfig.json") return null;
  if (name === GLUE) return 'export * from "sprocket2d/assembly/kernel/index";';
  const inPackage = name.match(/^node_modules[\\/]sprocket2d[\\/](.+)/)?.[1];
  if (inPackage === "kernel.ts") return 'export * from "./assembly/kernel/api";';
  return inPackage ? readFile(inPackage, PACKAGE) : readFile(name, folder);
};

/** By name, whether each exported list is of sprites or of bodies. */
function listsOf(entry) {
  const exportsOf = (file) => [...(file.exports ?? []), ...(file.exportsStar ?? []).flatMap(exportsOf)];
  const lists = exportsOf(entry)
    .map(([name, element]) => [name, element.type?.classReference])
    .filter(([, type]) => type?.prototype.internalName === `${ENGINE}assembly/kernel/lists/EntityList`);
  return Object.fromEntries(lists.map(([name, type]) => [name, type.typeArguments[0].classReference.name]));
}

/** The JavaScript that stands for a kernel in a bundle. */
export const moduleOf = (binary) => `export default ${JSON.stringify(binary)};\n`;

export class KernelBuild {
  constructor(path) {
    this.path = path;
    this.name = basename(path);
  }

  /** `io` has the compiler's `readFile`, `writeFile` and so on. */
  compile(outFile, io) {
    let program;
    const transform = {
      afterParse: ({ sources }) => {
        const engine = sources.filter((source) => source.normalizedPath.startsWith(`${ENGINE}assembly/`));
        applyTags([...engine, ...sources.filter((source) => !source.isLibrary)]);
        this.layout = layoutOf(engine);
      },
      afterInitialize: (initialized) => checkVariables((program = initialized)),
      afterCompile: (module) => {
        noteFieldWrites(program, module);
        const entry = [...program.filesByName.values()].find((file) => file.source.normalizedPath === this.name);
        checkCalls(program, entry.source);
        this.lists = listsOf(entry);
      },
    };
    const args = [this.name, GLUE, "--baseDir", dirname(this.path), "--outFile", outFile, ...OPTIONS.match(/\S+/g)];
    return asc.main(args, { ...io, readFile: throughPackage(io.readFile), transforms: [transform] });
  }

  /** The host's `KernelBinary`. */
  binaryOf(wasm) {
    return { name: this.name, layout: this.layout, lists: this.lists, wasm: Buffer.from(wasm).toString("base64") };
  }
}
