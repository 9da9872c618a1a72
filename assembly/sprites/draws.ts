import { NONE } from "../memory/pool";
import { Span } from "../memory/span";
import { Batch } from "./batch";
import { BLEND_BITS, Fill, FILL_BITS, Quad, Region, regionOf, Trait } from "./quad";

/**
 * One draw call.
 * @host
 */
@unmanaged
export class Draw {
  first!: i32;
  count!: i32;
  material!: i32;
  mask!: i32;
  /** A bit for each `Fill` that it uses, and its regions' `Trait`s. */
  needs!: i32;
  /** A bit for each unit whose texture is drawn shrunk. */
  shrunkUnits!: i32;
  textureCount!: i32;
  /** The first of MAX_UNITS numbers: the texture in each unit. */
  textures!: v128;
  textures4!: v128;
  textures8!: v128;
  textures12!: v128;

  /** Binds a texture if it is not bound. Returns NONE when that would take more than `limit` units. @inline */
  unitOf(texture: i32, limit: i32): i32 {
    const units = changetype<Span<i32>>(changetype<usize>(this) + offsetof<Draw>("textures"));
    const wanted = i32x4.splat(texture);
    const low = i16x8.narrow_i32x4_s(i32x4.eq(this.textures, wanted), i32x4.eq(this.textures4, wanted));
    const high = i16x8.narrow_i32x4_s(i32x4.eq(this.textures8, wanted), i32x4.eq(this.textures12, wanted));
    const unit = ctz(i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) | (1 << this.textureCount));
    if (unit == limit) return NONE;
    if (unit == this.textureCount) units[this.textureCount++] = texture;
    return unit;
  }
}

/** Makes room in a draw for a region. Returns its texture's unit, or NONE if it needs another draw. */
function admit(draw: Draw, region: Region, units: i32): i32 {
  if (region.material != draw.material || region.mask != draw.mask) return NONE;
  // A game's own shader gets one texture at a time, which leaves it the other units.
  const limit = draw.material >> BLEND_BITS || draw.mask ? 1 : units;
  const unit = region.fill <= Fill.DistanceField ? draw.unitOf(region.texture, limit) : 0;
  if (unit == NONE) return NONE;
  draw.needs |= (1 << region.fill) | (region.paint & Trait.Flashes);
  if (region.paint & Trait.Shrunk) draw.shrunkUnits |= 1 << unit;
  return unit;
}

/** If one draw can take all the regions, gives each its unit, and no quad need be read. */
function admitAll(draw: Draw, regions: Span<Region>, first: i32, end: i32, units: i32): bool {
  for (let at = first; at < end; at++) if (admit(draw, regions[at], units) == NONE) return false;
  for (let at = first; at < end; at++) regions[at].paint |= admit(draw, regions[at], units) << FILL_BITS;
  return true;
}

/** Takes quads until one needs another draw, and gives each its unit. */
function admitQuads(draw: Draw, quads: Span<Quad>, regions: Span<Region>, end: i32, units: i32): void {
  let at = draw.first;
  draw.needs = draw.shrunkUnits = draw.textureCount = 0;
  while (at < end) {
    const region = regionOf(quads[at].style);
    const unit = admit(draw, regions[region], units);
    if (unit == NONE) break;
    for (; at < end && regionOf(quads[at].style) == region; at++) quads[at].style |= unit;
  }
  draw.count = at - draw.first;
}

/**
 * Appends the fewest draw calls, of at most `units` textures, that keep a range of quads in order.
 * They alone use the given range of regions.
 */
export function splitIntoDraws(batch: Batch, first: i32, end: i32, firstRegion: i32, endRegion: i32, units: i32): void {
  const quads = batch.quads.items;
  const regions = batch.regions.items;
  let hasFewRegions = 4 * (endRegion - firstRegion) < end - first;
  while (first < end) {
    const draw = batch.draws.add();
    const region = regions[regionOf(quads[first].style)];
    draw.first = first;
    draw.count = end - first;
    draw.material = region.material;
    draw.mask = region.mask;
    if (!hasFewRegions || !admitAll(draw, regions, firstRegion, endRegion, units)) {
      admitQuads(draw, quads, regions, end, units);
    }
    hasFewRegions = false;
    first += draw.count;
  }
}
