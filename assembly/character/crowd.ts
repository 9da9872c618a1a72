import { Tree, TreeNode } from "../collision/tree";
import { TreeItem } from "../collision/tree-build";
import { Box } from "../math/box";
import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { Pool } from "../memory/pool";
import { BodyFlag } from "../physics/body";
import { Shape } from "../physics/shape";
import { World } from "../physics/world";
import { Visitor } from "../tiles/terrain/visitor";
import { Character } from "./character";
import { Obstacle } from "./obstacle";

/** In slops. Casts use a shape that is smaller by this, and stop it this far from what it meets. */
const SKIN: f32 = 0.2;

/** What a body is to the characters. */
export const enum Role {
  Other,
  Character,
  SolidCharacter,
}

/** A world's characters, and the working state of the one that is being moved. @host */
@unmanaged
export class Crowd {
  /** Where `obstacles` is complete. */
  covered!: Box;

  world!: World;
  characters!: Pool<Character>;
  /** By body. */
  roles!: List<u8>;
  /** The kinematic shapes that characters can meet. The world's own tree of them would be full of characters. */
  movers!: Tree;
  moverItems!: List<TreeItem>;
  skin!: f32;
  /** Each character, and how far it may go in this step: a map must have colliders there. */
  visitors!: List<Visitor>;
  /** The most of that for a solid one, leaving out what carries or pushes it. */
  solidTravel!: f32;

  character!: Character;
  /** The one solid shape of its body. */
  outline!: Shape;
  /** Where it began this step. Obstacles and `x, y` count from here, which keeps precision far from the origin. */
  originX!: f32;
  originY!: f32;
  x!: f32;
  y!: f32;
  obstacles!: List<Obstacle>;
  /** A body that casts pass through, or NONE. */
  ignoredBody!: i32;

  /** Of the latest gap that was measured. */
  gapX!: f32;
  gapY!: f32;
  /** What stopped the latest cast. */
  hitBody!: i32;
  hitX!: f32;
  hitY!: f32;
}

export function createCrowd(arena: Arena, world: World): Crowd {
  const crowd = arena.record<Crowd>(Keep.Scratch);
  crowd.world = world;
  crowd.skin = SKIN * world.settings.slop;
  crowd.characters = arena.pool<Character>(Keep.State);
  crowd.roles = arena.list<u8>(Keep.Scratch);
  crowd.obstacles = arena.list<Obstacle>(Keep.Scratch);
  crowd.visitors = arena.list<Visitor>(Keep.Scratch);
  crowd.moverItems = arena.list<TreeItem>(Keep.Scratch);
  crowd.movers = arena.record<Tree>(Keep.Scratch);
  crowd.movers.nodes = arena.list<TreeNode>(Keep.Scratch);
  crowd.movers.places = arena.list<i32>(Keep.Scratch);
  return crowd;
}

/** The host fills in the rest of the record. */
export function addCharacter(crowd: Crowd, body: i32): i32 {
  const slot = crowd.characters.take();
  const character = crowd.characters[slot];
  character.body = body;
  character.ground.clear();
  character.wall.clear();
  character.ceiling.clear();
  keepSlot(crowd.world, body);
  return slot;
}

/** Keeps a destroyed body's slot empty through the next step, so that a character never takes another body for it. @inline */
export function keepSlot(world: World, body: i32): void {
  world.bodies[body].flags |= BodyFlag.Reported;
}
