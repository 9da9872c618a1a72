import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { NONE } from "../memory/pool";
import { keyOf } from "./order";
import { pack } from "./pack";
import { Quad } from "./quad";
import { Route } from "./sprite";
import { Sprites } from "./store";
import { View } from "./view";

/** What settles a sprite's place in the order, the least significant first. Each orders as an unsigned integer. */
@unmanaged
export class Keys {
  birth!: u32;
  depth!: u32;
  y!: u32;
  layer!: u32;

  /** @inline */
  get all(): v128 {
    return v128.load(changetype<usize>(this));
  }

  /** @inline */
  set all(keys: v128) {
    v128.store(changetype<usize>(this), keys);
  }
}

/** Set in the slot of a sprite that the host paints, and of one that needs a region of its own. */
export const PAINTED = 1 << 30;
export const OWN_LOOK = 1 << 29;
export const SLOT_MASK = OWN_LOOK - 1;

/** Which layers a camera draws, given a list of some. @host */
export const enum LayerChoice {
  All,
  Only,
  Except,
}

/** @inline */
function isListed(layers: List<f32>, key: u32): bool {
  let at = 0;
  while (at < layers.length && keyOf(layers[at]) != key) at++;
  return at < layers.length;
}

/** A family stands where its root does. @inline */
function yOf(sprites: Sprites, slot: i32, route: i32): f32 {
  if (!(route & Route.Indirect)) return sprites.y[slot];
  while (sprites.records[slot].parent != NONE) slot = sprites.records[slot].parent;
  if (sprites.records[slot].body == NONE) return sprites.y[slot];
  const body = sprites.bodies[sprites.records[slot].body];
  return body.y + body.sin * sprites.x[slot] + body.cos * sprites.y[slot];
}

/** Packed sprites that are not yet in order: for each, a quad, keys and a slot. */
@unmanaged
export class Staging {
  quads!: List<Quad>;
  keys!: List<Keys>;
  slots!: List<i32>;

  /** @inline */
  get length(): i32 {
    return this.slots.length;
  }

  resize(length: i32): void {
    this.quads.resize(length);
    this.keys.resize(length);
    this.slots.resize(length);
  }

  /** Replaces its contents with what `pack` gives. */
  fill(sprites: Sprites, view: View, since: u32, takesStill: bool, firstRegion: i32): void {
    this.resize(0);
    this.quads.reserve(sprites.x.length);
    this.slots.reserve(sprites.x.length);
    const slots = this.slots.items;
    const count = pack(sprites, view, since, takesStill, firstRegion, this.quads.items, slots);
    this.resize(count);

    const keys = this.keys.items;
    const routes = sprites.route.items;
    const births = sprites.birthKey.items;
    const depths = sprites.depthKey.items;
    const layers = sprites.layerKey.items;
    for (let at = 0; at < count; at++) {
      const slot = slots[at];
      const route = routes[slot];
      const own = keys[at];
      own.birth = births[slot];
      own.depth = depths[slot];
      own.y = route & Route.SortedByY ? keyOf(yOf(sprites, slot, route)) : 0;
      own.layer = layers[slot];
      if (route & Route.Painted) slots[at] = slot | PAINTED;
      else if (route & Route.OwnLook) slots[at] = slot | OWN_LOOK;
    }
  }

  /** Drops the layers that are not chosen from those in `incoming`, and sets the interleaved sprites aside. */
  sift(sprites: Sprites, choice: LayerChoice): void {
    let count = 0;
    for (let at = 0; at < this.length; at++) {
      const slot = this.slots[at] & SLOT_MASK;
      const isChosen =
        choice == LayerChoice.All || isListed(sprites.incoming, this.keys[at].layer) == (choice == LayerChoice.Only);
      if (!isChosen) continue;
      if (sprites.route[slot] & Route.Interleaved) sprites.interleaved.push(slot);
      else {
        this.quads[count].copy(this.quads[at]);
        this.keys[count].all = this.keys[at].all;
        this.slots[count++] = this.slots[at];
      }
    }
    this.resize(count);
  }
}

export function createStaging(arena: Arena): Staging {
  const staging = arena.record<Staging>(Keep.Scratch);
  staging.quads = arena.list<Quad>(Keep.Scratch);
  staging.keys = arena.list<Keys>(Keep.Scratch);
  staging.slots = arena.list<i32>(Keep.Scratch);
  return staging;
}
