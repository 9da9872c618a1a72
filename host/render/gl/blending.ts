import { Blend } from "../../core/generated/sprites.js";

/** Sets how premultiplied colors meet the target. Modes that only take light away leave its alpha as it is. */
export function setBlending(gl: WebGL2RenderingContext, blend: Blend): void {
  let equation: GLenum = gl.FUNC_ADD;
  let source: GLenum = gl.ONE;
  let target: GLenum = gl.ONE_MINUS_SRC_ALPHA;
  if (blend === Blend.Multiply) source = gl.DST_COLOR;
  if (blend === Blend.Erase) source = gl.ZERO;
  if (blend === Blend.Exclusion) source = gl.ONE_MINUS_DST_COLOR;
  if (blend === Blend.Exclusion || blend === Blend.Screen) target = gl.ONE_MINUS_SRC_COLOR;
  if (blend === Blend.Additive || blend === Blend.Subtract) target = gl.ONE;
  if (blend === Blend.Subtract) equation = gl.FUNC_REVERSE_SUBTRACT;
  if (blend === Blend.Lighten) equation = gl.MAX;
  if (blend === Blend.Darken) equation = gl.MIN;
  const keepsAlpha = blend === Blend.Multiply || blend === Blend.Darken || blend === Blend.Subtract;
  const sourceAlpha = keepsAlpha || blend === Blend.Erase ? gl.ZERO : gl.ONE;
  gl.blendEquationSeparate(equation, gl.FUNC_ADD);
  gl.blendFuncSeparate(source, target, sourceAlpha, keepsAlpha ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
}
