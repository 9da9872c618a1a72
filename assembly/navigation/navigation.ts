import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { Pool } from "../memory/pool";
import { World } from "../physics/world";
import { Field, Goal } from "./field";
import { Grid } from "./grid";
import { Heading } from "./heading";
import { Waypoint } from "./path";
import { Entry, Search } from "./search";
import { View } from "./sight";
import { Follower } from "./steer";
import { Footing } from "./footing";

/** A world's grids and flow fields. Each has a stretch of the lists that they share. @host */
@unmanaged
export class Navigation {
  world!: World;

  grids!: Pool<Grid>;
  /** For each cell, what crossing it costs, or BLOCKED. */
  costs!: List<u8>;
  /** For each cell, the side of the largest open square that has it at its top left. */
  clearances!: List<u8>;
  /** For each cell, 1 if it cannot be seen through. */
  opacities!: List<u8>;

  fields!: Pool<Field>;
  marks!: List<i32>;
  goals!: List<Goal>;
  /** By body slot. */
  followers!: List<Follower>;

  // Scratch for one call.
  footing!: Footing;
  search!: Search;
  buckets!: List<i32>;
  entries!: List<Entry>;
  pathMarks!: List<i32>;
  waypoints!: List<Waypoint>;
  view!: View;
  /** For each cell of the square around a viewer, 1 if it is seen. */
  seen!: List<u8>;
  heading!: Heading;
  steered!: List<i32>;
  /** A row of dx and a row of dy, for four bodies. */
  headings!: List<f32>;
}

export function createNavigation(arena: Arena, world: World): Navigation {
  const navigation = arena.record<Navigation>(Keep.Scratch);
  navigation.world = world;
  navigation.grids = arena.pool<Grid>(Keep.State);
  navigation.costs = arena.list<u8>(Keep.State);
  navigation.clearances = arena.list<u8>(Keep.State);
  navigation.opacities = arena.list<u8>(Keep.State);
  navigation.fields = arena.pool<Field>(Keep.State);
  navigation.marks = arena.list<i32>(Keep.State);
  navigation.goals = arena.list<Goal>(Keep.State);
  navigation.followers = arena.list<Follower>(Keep.State);

  navigation.footing = arena.record<Footing>(Keep.Scratch);
  navigation.search = arena.record<Search>(Keep.Scratch);
  navigation.buckets = arena.list<i32>(Keep.Scratch);
  navigation.entries = arena.list<Entry>(Keep.Scratch);
  navigation.pathMarks = arena.list<i32>(Keep.Scratch);
  navigation.waypoints = arena.list<Waypoint>(Keep.Scratch);
  navigation.view = arena.record<View>(Keep.Scratch);
  navigation.headings = arena.list<f32>(Keep.Scratch);
  navigation.headings.resize(8);
  navigation.steered = arena.list<i32>(Keep.Scratch);
  navigation.heading = arena.record<Heading>(Keep.Scratch);
  navigation.seen = arena.list<u8>(Keep.Scratch);
  return navigation;
}
