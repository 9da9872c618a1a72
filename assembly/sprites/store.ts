import { Arena } from "../memory/arena";
import { Keep, List, RawList } from "../memory/list";
import { NONE, Pool } from "../memory/pool";
import { Span } from "../memory/span";
import { Body } from "../physics/body";
import { AnimationReport, AnimationStep, Playback } from "./animation";
import { Pen } from "./pen";
import { WHITE_FLASH } from "./quad";
import { Frame, Layer, Sprite, SpriteFlag } from "./sprite";
import { createStaging, Staging } from "./staging";
import { Turns } from "./turns";
import { View, WideView } from "./view";

/** Columns hold whole blocks of slots, so that no vector loop has a remainder. @host */
export const BLOCK_BITS = 4;
export const BLOCK = 1 << BLOCK_BITS;
/** The bits of the least normal float. The host copies the clock as a float, which is slow for any less. */
const FIRST_CLOCK: u32 = 1 << 23;

/**
 * A world's sprites. Whatever the batcher streams through is in columns, indexed by slot.
 * @host
 */
@unmanaged
export class Sprites {
  // The columns come first, and are sized together.
  x!: List<f32>;
  y!: List<f32>;
  angle!: List<f32>;
  /** A column like the pose's, because a game changes it in every tick. */
  flash!: List<f32>;
  /** The pose when the tick began. An x of NaN means that there is none to come from. */
  previousX!: List<f32>;
  previousY!: List<f32>;
  previousAngle!: List<f32>;

  // Derived from the records before drawing, for the sprites that have changed.
  changed!: List<u8>;
  /** The quad about the sprite's position, scaled and flipped but not turned. */
  left!: List<f32>;
  top!: List<f32>;
  width!: List<f32>;
  height!: List<f32>;
  /** The radius that holds the quad: infinite if the pose cannot tell where it is, and below zero if it is hidden. */
  reach!: List<f32>;
  /** The body that it hangs from, or the ground, and the radius that holds its quad: infinite if more decides where it is. */
  carrier!: List<i32>;
  carriedReach!: List<f32>;
  color!: List<u32>;
  frame!: List<i32>;
  route!: List<i32>;
  /** Keys, whose order as unsigned integers is the drawing order. */
  layerKey!: List<u32>;
  depthKey!: List<u32>;
  birthKey!: List<u32>;

  records!: Pool<Sprite>;
  bodies!: List<Body>;
  /** By a body's slot, its first sprite. */
  firstOfBody!: List<i32>;
  /** One item: how many sprites have been made. */
  births!: List<u32>;
  layers!: List<Layer>;
  frames!: List<Frame>;
  /** By the index of a frame's texture, the batch's number for it. */
  textureIds!: List<i32>;

  steps!: List<AnimationStep>;
  playbacks!: Pool<Playback>;
  reports!: List<AnimationReport>;

  /** Numbers from the host, waiting to be checked or used. */
  incoming!: List<f32>;

  /** Counts ticks. Whoever changes a pose must note it in `touchedAt`, which has an item for each block. */
  clock!: u32;
  touchedAt!: List<u32>;

  /** The sprites in view, while they wait to be sorted. */
  staging!: Staging;
  /** How many were in view when it was last drawn. */
  seen!: i32;
  /** A key above an index into `staging`, and room to sort them. */
  order!: List<u64>;
  spareOrder!: List<u64>;
  buckets!: List<i32>;
  /** How many of them are not yet in the batch, or NONE until they are sorted. */
  waiting!: i32;
  /** The interleaved sprites in view that are still to be painted, and where the quads of the last of them start. */
  interleaved!: List<i32>;
  firstLooseQuad!: i32;
  /** Every `Route` bit that a sprite has had, and whether one has flashed: a world pays only for what it uses. */
  routes!: i32;
  hasFlashed!: i32;
  /** For placing one sprite. */
  pen!: Pen;
  view!: View;
  wideView!: WideView;

  /** Whether slot order is known to be drawing order, with nothing for the host to paint in between. */
  isStreamed!: i32;
  /** Whether that has been looked into since the keys last changed. */
  isOrderKnown!: i32;

  /** Whether every sprite must be derived again. */
  isStale!: i32;
  turns!: Turns;

  /** @inline */
  touch(slot: i32): void {
    this.touchedAt[slot >> BLOCK_BITS] = this.clock;
  }

  /** @inline */
  column(index: i32): RawList {
    return load<RawList>(changetype<usize>(this) + usize(index) * sizeof<usize>());
  }
}

const COLUMNS = i32(offsetof<Sprites>("records") / sizeof<usize>());
const STATE_COLUMNS = i32(offsetof<Sprites>("previousX") / sizeof<usize>());
const KEPT_COLUMNS = i32(offsetof<Sprites>("changed") / sizeof<usize>());

export function createSprites(arena: Arena, bodies: List<Body>): Sprites {
  const sprites = arena.record<Sprites>(Keep.Scratch);
  for (let index = 0; index < COLUMNS; index++) {
    const keep = index < STATE_COLUMNS ? Keep.State : index < KEPT_COLUMNS ? Keep.Cosmetic : Keep.Scratch;
    const column = arena.list<u32>(keep);
    store<RawList>(changetype<usize>(sprites) + usize(index) * sizeof<usize>(), column);
  }
  sprites.changed.stride = sizeof<u8>();
  sprites.records = arena.pool<Sprite>(Keep.State);
  sprites.bodies = bodies;
  sprites.clock = FIRST_CLOCK;
  sprites.firstOfBody = arena.list<i32>(Keep.State);
  sprites.births = arena.list<u32>(Keep.State);
  sprites.births.push(0);
  sprites.layers = arena.list<Layer>(Keep.State);
  sprites.frames = arena.list<Frame>(Keep.Scratch);
  sprites.textureIds = arena.list<i32>(Keep.Scratch);
  sprites.steps = arena.list<AnimationStep>(Keep.State);
  sprites.playbacks = arena.pool<Playback>(Keep.State);
  sprites.reports = arena.list<AnimationReport>(Keep.Scratch);
  sprites.incoming = arena.list<f32>(Keep.Scratch);
  sprites.touchedAt = arena.list<u32>(Keep.Scratch);
  sprites.staging = createStaging(arena);
  sprites.interleaved = arena.list<i32>(Keep.Scratch);
  sprites.order = arena.list<u64>(Keep.Scratch);
  sprites.spareOrder = arena.list<u64>(Keep.Scratch);
  sprites.buckets = arena.list<i32>(Keep.Scratch);
  sprites.pen = arena.record<Pen>(Keep.Scratch);
  sprites.view = arena.record<View>(Keep.Scratch);
  sprites.wideView = arena.record<WideView>(Keep.Scratch);
  sprites.turns = arena.record<Turns>(Keep.Scratch);
  sprites.turns.setConstants();
  return sprites;
}

/** After this, adding `count` sprites cannot fail. */
export function reserveSprites(sprites: Sprites, count: i32): void {
  sprites.records.reserveMore(count);
  const slots = sprites.records.count + count + BLOCK;
  for (let index = 0; index < COLUMNS; index++) sprites.column(index).reserve(slots);
  sprites.touchedAt.reserve(slots >> BLOCK_BITS);
}

function resizeColumns(sprites: Sprites, length: i32): void {
  for (let index = 0; index < COLUMNS; index++) sprites.column(index).length = length;
  sprites.touchedAt.length = length >> BLOCK_BITS;
}

export function touchSprites(sprites: Sprites, first: i32, count: i32): void {
  for (let slot = first & -BLOCK; slot < first + count; slot += BLOCK) sprites.touch(slot);
}

export function touchAll(sprites: Sprites): void {
  // A restore changes the lengths of the kept columns only.
  resizeColumns(sprites, sprites.x.length);
  touchSprites(sprites, 0, sprites.x.length);
}

function addBlock(sprites: Sprites): void {
  const first = sprites.x.length;
  resizeColumns(sprites, first + BLOCK);
  for (let index = 0; index < COLUMNS; index++) {
    const column = sprites.column(index);
    memory.fill(column.data + usize(first) * column.stride, 0, usize(BLOCK) * column.stride);
  }
  for (let slot = first; slot < first + BLOCK; slot++) sprites.reach[slot] = -Infinity;
}

export function addSprite(sprites: Sprites): i32 {
  reserveSprites(sprites, 1);
  const slot = sprites.records.take();
  if (slot == sprites.x.length) addBlock(sprites);

  const sprite = sprites.records[slot];
  sprite.flags = SpriteFlag.Alive;
  sprite.birth = sprites.births[0];
  sprites.births[0] = sprite.birth + 1;
  sprite.frame =
    sprite.playback =
    sprite.body =
    sprite.parent =
    sprite.firstChild =
    sprite.next =
    sprite.previous =
      NONE;
  sprite.scaleX = sprite.scaleY = sprite.alpha = sprite.parallaxX = sprite.parallaxY = 1;
  sprite.tint = 0xffffffff;
  sprite.flashColor = WHITE_FLASH;
  sprites.x[slot] = 0;
  sprites.y[slot] = 0;
  sprites.angle[slot] = 0;
  sprites.flash[slot] = 0;
  sprites.previousX[slot] = NaN;
  sprites.changed[slot] = 1;
  sprites.touch(slot);
  return slot;
}

export function countSprites(sprites: Sprites): i32 {
  return sprites.records.count;
}

/** @inline */
function copyBlock(to: Span<f32>, from: Span<f32>, first: i32): void {
  const target = to.address(first);
  const source = from.address(first);
  v128.store(target, v128.load(source));
  v128.store(target, v128.load(source, 16), 16);
  v128.store(target, v128.load(source, 32), 32);
  v128.store(target, v128.load(source, 48), 48);
}

/** Begins a tick: the present poses become the ones that drawing blends from. */
export function keepPoses(sprites: Sprites): void {
  if (sprites.isStale) touchAll(sprites);
  const touchedAt = sprites.touchedAt.items;
  const clock = sprites.clock;
  const xs = sprites.x.items;
  const ys = sprites.y.items;
  const angles = sprites.angle.items;
  const previousXs = sprites.previousX.items;
  const previousYs = sprites.previousY.items;
  const previousAngles = sprites.previousAngle.items;
  for (let block = 0, blocks = sprites.touchedAt.length; block < blocks; block++) {
    if (touchedAt[block] != clock) continue;
    copyBlock(previousXs, xs, block * BLOCK);
    copyBlock(previousYs, ys, block * BLOCK);
    copyBlock(previousAngles, angles, block * BLOCK);
  }
  sprites.clock++;
}
