import {
  BatchField,
  Fill,
  FILL_BITS,
  QuadField,
  RegionField,
  UNIT_BITS,
  ViewField,
} from "../../core/generated/sprites.js";
import type { Screen } from "../../render/screen.js";
import type { Texture } from "../../resources/images/texture.js";
import type { QuadBatch } from "../../world/sprites/batch.js";

export type Stroke = (screen: Screen) => void;

/** What of the view decides where quads snap to, and which are culled. */
const VIEW_FIELDS = [ViewField.left, ViewField.top, ViewField.right, ViewField.bottom, ViewField.pixelScale];

interface Take {
  quads: Int32Array;
  regions: Int32Array;
  /** The index that its first region had. */
  firstRegion: number;
  /** For each region, its place in `textures`, or -1. */
  regionTextures: number[];
  textures: { texture: Texture; version: number; id: number }[];
  view: Int32Array;
  generation: number;
}

/** Strokes that are drawn once. Later frames copy their quads into the batch, for as long as those hold good. */
export class StrokeCache {
  readonly strokes: Stroke[] = [];
  private take: Take | undefined;

  draw(screen: Screen): void {
    if (this.take && holdsGood(this.take, screen)) replay(this.take, screen);
    else this.take = record(this.strokes, screen);
  }
}

function lengthOf(batch: QuadBatch, list: BatchField): number {
  return batch.core.lengthOf(batch.field(list));
}

function record(strokes: Stroke[], screen: Screen): Take | undefined {
  const { batch, typesetter } = screen;
  const { core } = batch;
  const [firstQuad, firstRegion] = [lengthOf(batch, BatchField.quads), lengthOf(batch, BatchField.regions)];
  const { approximations } = typesetter;
  for (const stroke of strokes) stroke(screen);
  // Just after a resize, text is not yet at its sharpest.
  if (typesetter.approximations !== approximations) return undefined;

  const added = (list: BatchField, first: number, stride: number): Int32Array => {
    const items = core.itemsOf(batch.field(list));
    return core.i32.slice(items + first * stride, items + lengthOf(batch, list) * stride);
  };
  const regions = added(BatchField.regions, firstRegion, RegionField.STRIDE);
  const textures: Take["textures"] = [];
  const regionTextures: number[] = [];
  for (let at = 0; at < regions.length; at += RegionField.STRIDE) {
    const fill = regions[at + RegionField.paint] & ((1 << FILL_BITS) - 1);
    const id = fill <= Fill.DistanceField ? regions[at + RegionField.texture] : -1;
    const texture = batch.textures.items[id];
    if (texture && !textures.some((used) => used.id === id)) textures.push({ texture, version: texture.version, id });
    regionTextures.push(textures.findIndex((used) => used.id === id));
  }
  const quads = added(BatchField.quads, firstQuad, QuadField.STRIDE);
  const view = Int32Array.from(VIEW_FIELDS, (field) => core.i32[batch.view + field]);
  return { quads, regions, firstRegion, regionTextures, textures, view, generation: typesetter.atlas.generation };
}

function holdsGood({ view, textures, generation }: Take, { batch, typesetter }: Screen): boolean {
  for (let index = 0; index < view.length; index++) {
    if (view[index] !== batch.core.i32[batch.view + VIEW_FIELDS[index]]) return false;
  }
  for (let index = 0; index < textures.length; index++) {
    if (textures[index].version !== textures[index].texture.version) return false;
  }
  return generation === typesetter.atlas.generation;
}

function replay({ quads, regions, firstRegion, regionTextures, textures }: Take, { batch, typesetter }: Screen): void {
  for (let index = 0; index < textures.length; index++) {
    textures[index].id = batch.textureId(textures[index].texture);
    typesetter.atlas.keep(textures[index].texture);
  }
  const shift = (lengthOf(batch, BatchField.regions) - firstRegion) << UNIT_BITS;
  const regionsAt = append(batch, BatchField.regions, regions, RegionField.STRIDE);
  const quadsAt = append(batch, BatchField.quads, quads, QuadField.STRIDE);
  const { i32 } = batch.core;
  for (let index = 0; index < regionTextures.length; index++) {
    const at = regionsAt + index * RegionField.STRIDE + RegionField.texture;
    if (regionTextures[index] >= 0) i32[at] = textures[regionTextures[index]].id;
  }
  for (let at = QuadField.style; shift !== 0 && at < quads.length; at += QuadField.STRIDE) i32[quadsAt + at] += shift;
}

/** Returns the word index at which the words now are. */
function append(batch: QuadBatch, field: BatchField, words: Int32Array, stride: number): number {
  const { core } = batch;
  const list = batch.field(field);
  const first = core.lengthOf(list);
  const at = core.resize(list, (first + words.length / stride) | 0) + first * stride;
  core.i32.set(words, at);
  return at;
}
