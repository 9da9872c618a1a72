import { refuse } from "../../common/check.js";
import { declareState } from "../../common/state.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import type { World } from "../../world/world.js";
import { MeshPart } from "./mesh-part.js";
import { addShapedSprite, countGroups, ShapedSprite, type ShapedSpriteOptions } from "./shaped-sprite.js";

/** Triangles, as flat arrays of numbers. */
export interface MeshGeometry {
  /** The x and y of each vertex, from the mesh's own position. */
  vertices: ArrayLike<number>;
  /** The u and v of each vertex, from 0 to 1 over the image. */
  uvs?: ArrayLike<number>;
  /** The red, green, blue and alpha of each vertex, from 0 to 1. White by default. */
  colors?: ArrayLike<number>;
  /** Three vertices for each triangle. By default, each three in turn. */
  indices?: ArrayLike<number>;
}

/** What `addMesh` takes: triangles, and a sprite's options for their image and place. */
export interface MeshOptions extends MeshGeometry, ShapedSpriteOptions {}

/** Textured triangles with a color for each vertex. It is a sprite, so it has a place in the order. Write into its arrays to change it. */
export class Mesh extends ShapedSprite {
  private uvArray: Float32Array = new Float32Array(0);
  private colorArray: Float32Array = this.uvArray;
  private indexArray: Uint32Array = new Uint32Array(0);

  /** The x and y of each vertex. */
  get vertices(): Float32Array {
    return this.latest;
  }

  /** The u and v of each vertex. */
  get uvs(): Float32Array {
    return this.uvArray;
  }

  /** The red, green, blue and alpha of each vertex. */
  get colors(): Float32Array {
    return this.colorArray;
  }

  /** Three vertices for each triangle. */
  get indices(): Uint32Array {
    return this.indexArray;
  }

  /** Copies in other triangles. Each of its arrays is replaced only if its length changes. */
  setGeometry({ vertices, uvs, colors, indices }: MeshGeometry): void {
    void this.liveSlot;
    const count = countGroups(vertices, indices ? 2 : 6, "vertices") * (indices ? 1 : 3);
    if (uvs) checkLength(uvs, 2, count, "uvs");
    if (colors) checkLength(colors, 4, count, "colors");
    if (indices) checkIndices(indices, count);

    this.takePoints(vertices);
    if (this.uvArray.length !== 2 * count) {
      this.uvArray = new Float32Array(2 * count);
      this.colorArray = new Float32Array(4 * count);
    }
    if (uvs) this.uvArray.set(uvs);
    else this.uvArray.fill(0);
    if (colors) this.colorArray.set(colors);
    else this.colorArray.fill(1);
    const indexCount = indices?.length ?? count;
    if (this.indexArray.length !== indexCount) this.indexArray = new Uint32Array(indexCount);
    for (let at = 0; at < indexCount; at++) this.indexArray[at] = indices ? indices[at] : at;
  }

  /** @internal */
  draw(batch: QuadBatch): void {
    const { uvs, colors, indices } = this;
    if (indices.length === 0) return;
    const part = MeshPart.of(batch);
    const at = this.sendPoints(part, uvs.length + colors.length + indices.length);
    const { f32, u32 } = batch.core;
    f32.set(uvs, at);
    f32.set(colors, at + uvs.length);
    u32.set(indices, at + uvs.length + colors.length);
    const region = this.addRegion(batch, false);
    part.wasm.drawTriangles(part.address, batch.address, region, uvs.length / 2, indices.length / 3, this.lagIn(batch));
  }
}

declareState(Mesh, { name: "Mesh", cosmetic: ["uvArray", "colorArray", "indexArray"] });

function checkLength(numbers: ArrayLike<number>, size: number, count: number, name: string): void {
  if (countGroups(numbers, size, name) === count) return;
  refuse(`The length of ${name}`, `${size * count}, ${size} for each vertex`, numbers.length);
}

function checkIndices(indices: ArrayLike<number>, count: number): void {
  countGroups(indices, 3, "indices");
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at];
    if (index >>> 0 !== index || index >= count) refuse(`indices[${at}]`, `one of the ${count} vertices`, index);
  }
}

/** Adds textured triangles to a world, such as a flag, a lake or the output of a skeletal runtime. */
export function addMesh(world: World, { vertices, uvs, colors, indices, ...options }: MeshOptions): Mesh {
  return addShapedSprite<Mesh>(world, Mesh, options, (mesh) => mesh.setGeometry({ vertices, uvs, colors, indices }));
}
