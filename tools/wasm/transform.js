// The compiler plug-in behind two documentation tags. They are tags, not decorators, because
// linters and formatters cannot parse a decorator on a function, an enum or a constant.
//
//   @inline  always inline this function or method
//   @host    give the host this record's offsets, or this enum's or constant's values

import { Transform } from "assemblyscript/transform";
import { layoutOf } from "../../loader/layout.js";
import { describeModule } from "./describe.js";
import { moduleNameOf, writeGenerated } from "./modules.js";
import { applyTags, isOurs, noteFieldWrites } from "./tags.js";

export default class SprocketTransform extends Transform {
  afterParse(parser) {
    const sources = parser.sources.filter(isOurs);
    applyTags(sources);
    if (!sources.some((source) => moduleNameOf(source) === "kernel")) return;
    writeGenerated("kernel-layout.ts", `export const LAYOUT = "${layoutOf(sources)}";\n`);
  }

  afterCompile(module) {
    noteFieldWrites(this.program, module);
    const entry = [...this.program.filesByName.values()].find((file) => moduleNameOf(file.source));
    if (entry) writeGenerated(`${moduleNameOf(entry.source)}.ts`, describeModule(this.program, entry));
  }
}
