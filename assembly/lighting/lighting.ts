import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { createEdgeGrid, EdgeGrid } from "./grid";

/**
 * A light as one camera draws it. The GPU reads the list as it is.
 * @host
 */
@unmanaged
export class Light {
  /** A directional light is at the middle of the view, and its radius holds the view. */
  x!: f32;
  y!: f32;
  radius!: f32;
  falloff!: f32;

  red!: f32;
  green!: f32;
  blue!: f32;
  height!: f32;

  /** The way that it shines, and the cosines of the angles from there at which it ends and starts to fade. */
  cos!: f32;
  sin!: f32;
  outerCone!: f32;
  innerCone!: f32;

  softness!: f32;
  isDirectional!: i32;
  /** Its share of `rays`: a power of two, or 0 if it casts no shadows. */
  firstRay!: i32;
  rayCount!: i32;

  /** The body that carries it, which casts no shadow from it; or NONE. */
  carrier!: i32;
  private spare1!: i32;
  private spare2!: i32;
  private spare3!: i32;
}

/** Light passes into the solid side, on its right, and stops at the far edge: so walls are lit, and shade what is behind. */
@unmanaged
export class Edge {
  ax!: f32;
  ay!: f32;
  bx!: f32;
  by!: f32;
  body!: i32;
}

/**
 * All of it is scratch, and is worked out again for each camera.
 * @host
 */
@unmanaged
export class Lighting {
  // The host fills these in.
  lights!: List<Light>;
  /** The outlines of the tiles around the view. */
  walls!: List<Edge>;
  /** Bodies that are not static and cast shadows, and static ones that cast none. */
  casters!: List<i32>;
  nonCasters!: List<i32>;

  /** For each ray, the nearness of the first edge: 1 / distance or, for a directional light, how far upstream it is. */
  rays!: List<f32>;

  /** By body. */
  isExcluded!: List<u8>;
  edges!: List<Edge>;
  grid!: EdgeGrid;
  /** The edges that face one light, from its place. */
  facing!: List<v128>;
  /** The directions of `n` rays are from `n` on in these, for each power of two that has been needed. */
  cosines!: List<f32>;
  sines!: List<f32>;
}

export function createLighting(arena: Arena): Lighting {
  const lighting = arena.record<Lighting>(Keep.Scratch);
  lighting.lights = arena.list<Light>(Keep.Scratch);
  lighting.walls = arena.list<Edge>(Keep.Scratch);
  lighting.casters = arena.list<i32>(Keep.Scratch);
  lighting.nonCasters = arena.list<i32>(Keep.Scratch);
  lighting.rays = arena.list<f32>(Keep.Scratch);
  lighting.isExcluded = arena.list<u8>(Keep.Scratch);
  lighting.edges = arena.list<Edge>(Keep.Scratch);
  lighting.grid = createEdgeGrid(arena);
  lighting.facing = arena.list<v128>(Keep.Scratch);
  lighting.cosines = arena.list<f32>(Keep.Scratch);
  lighting.sines = arena.list<f32>(Keep.Scratch);
  return lighting;
}
