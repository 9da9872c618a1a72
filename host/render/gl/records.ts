import { SprocketError } from "../../common/errors.js";
import type { Core } from "../../core/core.js";
import { RawListField } from "../../core/generated/memory.js";
import { RECORD_ROW_BITS } from "./glsl.js";
import { createTexture } from "./textures.js";

const ROW_TEXELS = 1 << RECORD_ROW_BITS;
const TEXEL_WORDS = 4;
const TEXEL_BYTES = 16;

/** A list of records, such as quads, copied from wasm memory to a texture for a shader to read. */
export class RecordTexture {
  private readonly handle: WebGLTexture;
  private rows = 0;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly unit: number,
    private readonly maxRows: number,
  ) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    this.handle = createTexture(gl, gl.NEAREST);
  }

  /** Returns the bytes sent. */
  upload(core: Core, list: number): number {
    const { gl } = this;
    const texels = (core.lengthOf(list) * core.u32[(list >> 2) + RawListField.stride]) / TEXEL_BYTES;
    const fullRows = texels >> RECORD_ROW_BITS;
    const rest = texels % ROW_TEXELS;
    gl.activeTexture(gl.TEXTURE0 + this.unit);
    if (fullRows >= this.rows) this.grow(fullRows + 1);
    const start = core.itemsOf(list);
    if (fullRows) this.send(0, ROW_TEXELS, fullRows, core.u32, start);
    if (rest) this.send(fullRows, rest, 1, core.u32, start + (texels - rest) * TEXEL_WORDS);
    return texels * TEXEL_BYTES;
  }

  destroy(): void {
    this.gl.deleteTexture(this.handle);
  }

  private send(row: number, width: number, height: number, words: Uint32Array, start: number): void {
    const { gl } = this;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words, start);
  }

  private grow(rows: number): void {
    const { gl, maxRows } = this;
    if (rows > maxRows) {
      const limit = (maxRows * ROW_TEXELS * TEXEL_BYTES) / 2 ** 20;
      throw new SprocketError("LIMIT_EXCEEDED", `This device can draw less than ${limit} MiB of geometry in a frame.`);
    }
    this.rows = Math.min(rows + (rows >> 2), maxRows);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32UI, ROW_TEXELS, this.rows, 0, gl.RGBA_INTEGER, gl.UNSIGNED_INT, null);
  }
}

/** The two triangles of a quad, which share the diagonal that does not touch its origin. */
const CORNERS = [0, 1, 2, 2, 1, 3];
const INDICES_PER_QUAD = 6;
const INDEX_BYTES = 4;

/**
 * Indices that name each quad's four vertices, and each vertex's number. They never change, but grow. `gl_VertexID`
 * could stand in for the number, but with no attribute some drivers get it wrong and Firefox on macOS emulates one.
 */
export class QuadIndices {
  private readonly indices: WebGLBuffer;
  private readonly vertices: WebGLBuffer;
  private capacity = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, (this.indices = gl.createBuffer()));
    gl.bindBuffer(gl.ARRAY_BUFFER, (this.vertices = gl.createBuffer()));
    gl.vertexAttribIPointer(0, 1, gl.INT, 0, 0);
    gl.enableVertexAttribArray(0);
  }

  reserve(quads: number): void {
    if (quads <= this.capacity) return;
    const { gl } = this;
    const capacity = (this.capacity = 2 ** Math.ceil(Math.log2(quads)));
    const indices = new Uint32Array(capacity * INDICES_PER_QUAD).map(
      (_, at) => 4 * Math.floor(at / INDICES_PER_QUAD) + CORNERS[at % INDICES_PER_QUAD],
    );
    const numbers = new Uint32Array(capacity * 4).map((_, at) => at);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
    gl.bufferData(gl.ARRAY_BUFFER, numbers, gl.STATIC_DRAW);
  }

  draw(first: number, count: number): void {
    const { gl } = this;
    gl.drawElements(gl.TRIANGLES, count * INDICES_PER_QUAD, gl.UNSIGNED_INT, first * INDICES_PER_QUAD * INDEX_BYTES);
  }

  destroy(): void {
    this.gl.deleteBuffer(this.indices);
    this.gl.deleteBuffer(this.vertices);
  }
}
