import { Gap } from "../collision/gap";
import { Overlaps } from "../collision/grid-search";
import { Hull } from "../collision/hull";
import { Manifold } from "../collision/manifold";
import { LocalRay } from "../collision/ray";
import { Motion, Sweep } from "../collision/sweep";
import { STACK_SIZE } from "../collision/tree";
import { Arena } from "../memory/arena";
import { Keep, List } from "../memory/list";
import { Span } from "../memory/span";
import { MOST_NEIGHBORS, Seam } from "./contacts/flush";
import { Blow } from "./continuous/obstacles";

/** What would be local variables if records could live on the stack. A thread needs one of its own. @host */
@unmanaged
export class Workspace {
  /** For a search for pairs, which reserves them first. */
  overlaps!: List<Overlaps>;
  found!: List<i32>;
  hullA!: Hull;
  hullB!: Hull;
  manifold!: Manifold;
  gap!: Gap;
  sweep!: Sweep;
  blow!: Blow;
  seam!: Seam;
  ray!: LocalRay;
  /** Two words for each node that waits in a walk of a tree. */
  stack!: Span<i32>;
  /**
   * Wasm cannot prefetch. A loop with no branches that reads a word of each scattered record does as well,
   * as its cache misses overlap. It leaves their sum here, so that the compiler keeps it.
   */
  fetched!: i32;
}

export function createWorkspace(arena: Arena, tolerance: f32): Workspace {
  const workspace = arena.record<Workspace>(Keep.Scratch);
  workspace.hullA = arena.record<Hull>(Keep.Scratch);
  workspace.hullB = arena.record<Hull>(Keep.Scratch);
  workspace.manifold = arena.record<Manifold>(Keep.Scratch);
  workspace.gap = arena.record<Gap>(Keep.Scratch);
  workspace.blow = arena.record<Blow>(Keep.Scratch);
  workspace.seam = arena.record<Seam>(Keep.Scratch);
  workspace.seam.neighbors = changetype<Span<i32>>(arena.block(MOST_NEIGHBORS * sizeof<i32>(), Keep.Scratch));
  workspace.ray = arena.record<LocalRay>(Keep.Scratch);
  workspace.overlaps = arena.list<Overlaps>(Keep.Scratch);
  workspace.found = arena.list<i32>(Keep.Scratch);
  const stack = arena.list<i32>(Keep.Scratch);
  stack.resize(2 * STACK_SIZE);
  workspace.stack = stack.items;

  const sweep = arena.record<Sweep>(Keep.Scratch);
  sweep.motionA = arena.record<Motion>(Keep.Scratch);
  sweep.motionB = arena.record<Motion>(Keep.Scratch);
  sweep.placed = arena.record<Hull>(Keep.Scratch);
  sweep.gap = workspace.gap;
  sweep.tolerance = tolerance;
  workspace.sweep = sweep;
  return workspace;
}
