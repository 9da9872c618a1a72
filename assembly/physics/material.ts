// What shapes are made of. The host says it for each of a body's parts, and every piece of that part gets a copy.

import { Tracked } from "../memory/tracked";
import { ShapeFlag } from "./shape";
import { World } from "./world";

const MATERIAL_FLAGS = ShapeFlag.Sensor | ShapeFlag.OneWay | ShapeFlag.Split;

/** What few steps need of a piece. It lies beside `Shape`, under the same slot, to keep that in one cache line. */
@unmanaged
export class Surface extends Tracked {
  density!: f32;
  /** How fast it runs clockwise round the shape, as a conveyor's belt does. */
  speed!: f32;
  rollingResistance!: f32;

  /** @inline */
  get isTextured(): bool {
    return this.speed != 0 || this.rollingResistance != 0;
  }
}

/** @host */
@unmanaged
export class Material {
  density!: f32;
  friction!: f32;
  restitution!: f32;
  surfaceSpeed!: f32;
  rollingResistance!: f32;
  /** `ShapeFlag` bits. */
  flags!: i32;
  layer!: i32;
  mask!: u32;
  collisionGroup!: i32;
  /** In a revision: whether any of the above may be new. */
  isChanged!: i32;
  /** In a revision: whether the part's pieces are to go, and the chain of those that have yet to be used again. */
  isReplaced!: i32;
  spares!: i32;
}

export function setMaterial(world: World, slot: i32, material: Material): void {
  const shape = world.shapes[slot];
  shape.mark(MATERIAL_FLAGS, false);
  shape.mark(material.flags, true);
  shape.layer = u8(material.layer);
  shape.mask = material.mask;
  shape.collisionGroup = material.collisionGroup;
  shape.friction = material.friction;
  shape.restitution = material.restitution;
  const surface = world.surfaces[slot];
  surface.density = material.density;
  surface.speed = material.surfaceSpeed;
  surface.rollingResistance = material.rollingResistance;
  if (surface.isTextured) world.settings.hasTextures = 1;
}
