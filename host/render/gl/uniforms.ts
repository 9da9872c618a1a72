// Hands the uniforms of a game's shader to its program, which other shaders of the same source may share.

import { refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import { didYouMean } from "../../common/suggest.js";
import { MAX_UNITS } from "../../core/generated/sprites.js";
import type { Image } from "../../resources/images/image.js";
import type { Shader, UniformValue } from "../../world/sprites/shader.js";
import type { Device } from "./device.js";
import type { Program } from "./program.js";

/** Returns what the value should have been, if it is not that. */
type Setter = (value: UniformValue) => string | undefined;

const settersOf = /* @__PURE__ */ new WeakMap<Program, [name: string, set: Setter][]>();

export function setUniforms(device: Device, program: Program, shader: Shader): void {
  if (!settersOf.has(program)) settersOf.set(program, findUniforms(device, program, shader));
  const setters = settersOf.get(program)!;
  for (let index = 0; index < setters.length; index++) {
    const name = setters[index][0];
    const value = shader.uniforms[name];
    if (value === undefined) {
      const hint = didYouMean(name, Object.keys(shader.uniforms));
      fail(`${shader.name} has a uniform "${name}", but its uniforms give no value for it.${hint}`);
    }
    const expected = setters[index][1](value);
    if (expected) refuse(labelOf(name, shader), expected, value);
  }
}

const labelOf = (name: string, shader: Shader): string => `The uniform "${name}" of ${shader.name}`;

function findUniforms({ gl, textures }: Device, program: Program, shader: Shader): [string, Setter][] {
  const setters: [string, Setter][] = [];
  // The first is the batch's.
  let unitCount = 1;
  for (let index = 0; index < gl.getProgramParameter(program.handle, gl.ACTIVE_UNIFORMS); index++) {
    const info = gl.getActiveUniform(program.handle, index)!;
    const name = info.name.replace(/\[0]$/, "");
    if (name.startsWith("sp_")) continue;
    if (info.type !== gl.SAMPLER_2D || name !== info.name) {
      setters.push([name, numberSetter(gl, program, info, labelOf(name, shader))]);
      continue;
    }
    const unit = unitCount++;
    // Some devices would link more, but the next units hold the quads.
    if (unit === MAX_UNITS) fail(`${labelOf(name, shader)} is one too many: a shader may have ${unit - 1} images.`);
    program.assignUnits(name, unit);
    setters.push([
      name,
      (value) => ((value as Image)?.texture ? void textures.bind(unit, (value as Image).texture) : "an image"),
    ]);
  }
  return setters;
}

function numberSetter(gl: WebGL2RenderingContext, program: Program, info: WebGLActiveInfo, label: string): Setter {
  const { name, type, size } = info;
  const location = program.locate(name);
  const placeAmong = (...types: GLenum[]): number => types.indexOf(type) + 1;
  const floats = placeAmong(gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4);
  const ints =
    placeAmong(gl.INT, gl.INT_VEC2, gl.INT_VEC3, gl.INT_VEC4) ||
    placeAmong(gl.BOOL, gl.BOOL_VEC2, gl.BOOL_VEC3, gl.BOOL_VEC4);
  const side = placeAmong(gl.NONE, gl.FLOAT_MAT2, gl.FLOAT_MAT3, gl.FLOAT_MAT4);
  const count = size * (floats || ints || side * side);
  if (!count) fail(`${label} must be a float, int, bool, vector or square matrix, an array of them, or one sampler2D.`);

  const isArray = name.endsWith("]");
  const numbers = ints ? new Int32Array(count) : new Float32Array(count);
  const method = (side ? `uniformMatrix${side}fv` : ints ? `uniform${ints}iv` : `uniform${floats}fv`) as "uniform1fv";
  return (value) => {
    const isScalar = typeof value === "number" || typeof value === "boolean";
    const length = isScalar ? 1 : (value as number[])?.length;
    // A driver may drop the end of an array that the shader never reads.
    if (!(isArray ? length >= count : length === count)) return count > 1 ? `${count} numbers` : "a number";
    for (let at = 0; at < count; at++) numbers[at] = Number(isScalar ? value : (value as number[])[at]);
    if (side) gl[method as "uniformMatrix2fv"](location, false, numbers as Float32Array);
    else gl[method](location, numbers as Float32Array);
  };
}

function fail(message: string): never {
  throw new SprocketError("SHADER_FAILED", message);
}
