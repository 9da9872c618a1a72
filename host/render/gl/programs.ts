import type { FragmentShader } from "../shader.js";
import { fragmentSource, Variant, vertexSource } from "./glsl.js";
import { Program, type ProgramPart, Unit } from "./program.js";

/** Past this many sources, those that the last frame did not use are deleted, so that a game's dropped shaders do not pile up. */
const SPARE_SOURCES = 128;

/** The programs that draw quads. Shaders with equal source share theirs. */
export class Programs {
  /** By a game's source, or "" for none; then by `Variant`. */
  private readonly families = new Map<string, { variants: Map<number, Program>; isUsed: boolean }>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Leaves it in use. `parts` may have gaps, and includes `shader`. */
  use(variant: number, parts: readonly (ProgramPart | undefined)[], shader: FragmentShader | undefined): Program {
    const source = shader?.fragment ?? "";
    let family = this.families.get(source);
    if (!family) this.families.set(source, (family = { variants: new Map(), isUsed: true }));
    family.isUsed = true;
    let program = family.variants.get(variant);
    if (!program) family.variants.set(variant, (program = this.link(variant, parts, shader)));
    this.gl.useProgram(program.handle);
    return program;
  }

  /** Call between frames. */
  trim(spare = SPARE_SOURCES): void {
    if (this.families.size <= spare) return;
    for (const [source, family] of this.families) {
      if (!family.isUsed || spare === 0) {
        for (const program of family.variants.values()) program.destroy();
        this.families.delete(source);
      }
      family.isUsed = false;
    }
  }

  destroy(): void {
    this.trim(0);
  }

  private link(variant: number, parts: readonly (ProgramPart | undefined)[], shader?: FragmentShader): Program {
    const glsl = parts.map((part) => part?.glsl(variant) ?? {});
    const explain = shader && ((log: string) => shader.explain(log));
    const program = new Program(this.gl, vertexSource(variant, glsl), fragmentSource(variant, glsl), explain);
    program.assignUnits("sp_quads", Unit.Quads);
    program.assignUnits("sp_regions", Unit.Regions);
    program.assignUnits("sp_images", 0, variant & Variant.Units);
    return program;
  }
}
