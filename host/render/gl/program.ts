import { SprocketError } from "../../common/errors.js";
import type { Device } from "./device.js";
import type { Glsl } from "./glsl.js";

/** What the texture units hold, past the sixteen of a draw's images. A stage may read sixteen, but there are twice as many. */
export const enum Unit {
  Quads = 16,
  Regions,
  /** An optional feature's records, while it draws. */
  Vertices,
  Lights,
  Shadows,
  LightMap,
  /** Four from here on. */
  Masks,
  /** Six from here on. */
  Normals = Masks + 4,
}

/** An optional feature's share in drawing quads: a game's shader, meshes, lighting or masks. */
export interface ProgramPart {
  /** The `Variant` bits that stand for its GLSL, and those that it needs. */
  readonly variant: number;
  /** Its GLSL for a program of that variant. */
  glsl(variant: number): Glsl;
  /** Sets its uniforms and binds its textures for the `Draw` at that word index. */
  prepare(device: Device, program: Program, draw: number): void;
}

/** A linked program. */
export class Program {
  readonly handle: WebGLProgram;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
    explain = (log: string): string => `The engine's shader failed to compile: ${log}`,
  ) {
    const program = (this.handle = gl.createProgram());
    const shaders = [vertex, fragment].map((source, index) => {
      const shader = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    const hasFailed = !gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost();
    const log =
      hasFailed && (shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") || gl.getProgramInfoLog(program));
    for (const shader of shaders) gl.deleteShader(shader);
    if (hasFailed) {
      this.destroy();
      throw new SprocketError("SHADER_FAILED", explain(log || ""));
    }
    gl.useProgram(program);
  }

  locate(name: string): WebGLUniformLocation | null {
    if (!this.locations.has(name)) this.locations.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.locations.get(name)!;
  }

  /** Has a sampler, or an array of `count`, read from `first` on. The program must be in use. */
  assignUnits(name: string, first: number, count = 1): void {
    if (this.locations.has(name)) return;
    const units = new Int32Array(count);
    for (let index = 0; index < count; index++) units[index] = first + index;
    this.gl.uniform1iv(this.locate(name), units);
  }

  destroy(): void {
    this.gl.deleteProgram(this.handle);
  }
}
