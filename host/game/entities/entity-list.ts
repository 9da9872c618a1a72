import { declareState } from "../../common/state.js";
import type { Entities } from "./entities.js";
import type { EntityClass } from "./entity.js";

/** The entities of one class, in the order of adding. A loop over it leaves out those added or removed meanwhile. */
export class EntityList<Kind> implements Iterable<Kind> {
  /** @internal */
  constructor(
    private readonly entities: Entities,
    private readonly kind: EntityClass<Kind>,
  ) {}

  /** How many there are now. */
  get size(): number {
    return this.entities.rosters.ofKind(this.kind.prototype).size;
  }

  /** Goes through them in the order in which they were added. */
  *[Symbol.iterator](): Iterator<Kind> {
    const { rosters, added } = this.entities;
    for (const member of rosters.ofKind(this.kind.prototype)) {
      if (member.serial >= added) return;
      yield member.entity as Kind;
    }
  }
}

declareState(EntityList, { name: "EntityList" });
