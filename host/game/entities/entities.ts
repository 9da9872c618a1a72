import type { Target } from "../../common/callback.js";
import { callable, refuse } from "../../common/check.js";
import { SprocketError } from "../../common/errors.js";
import type { Possession } from "../../common/ownership.js";
import { declareState, isObject } from "../../common/state.js";
import { type AnyData, Body } from "../../world/physics/body.js";
import type { DrawContext } from "../scenes/scene.js";
import { deliverContacts } from "./contacts.js";
import { EntityList } from "./entity-list.js";
import type { Entity, EntityClass, EntityHost } from "./entity.js";
import { hooksOf, Member } from "./member.js";
import { Rosters } from "./rosters.js";

const HOOKS = ["setup", "tick", "onContact", "draw", "teardown"] as const;

function checkHooks(entity: Entity): void {
  for (const name of HOOKS) {
    const hook = entity[name];
    // Whatever followed an await would run outside the tick, where no replay could repeat it.
    if (typeof hook === "function" && Symbol.toStringTag in hook) refuse(`An entity's ${name}`, "synchronous", "async");
  }
}

/** A scene's entities: objects of the game's own, whose hooks the scene runs in the order of adding. */
export class Entities<List = object, Action extends string = string> {
  /** @internal How many have ever been added. */
  added = 0;
  /** One who has been removed stays until its `teardown`. */
  private readonly members = new Map<object, Member>();
  private known: Rosters | undefined = undefined;

  /** @internal */
  constructor(private readonly scene: EntityHost) {}

  /** @internal */
  get rosters(): Rosters {
    return (this.known ??= new Rosters(this.members));
  }

  /** Runs the object's `setup` at once, and returns the object. One added by another's `setup` belongs to that one. */
  add<Added extends object>(entity: Added & Entity<List, Action>): Added {
    checkHooks(isObject(entity) ? (entity as Entity) : refuse("An entity", "an object, such as new Rat()", entity));
    if (this.has(entity)) throw new SprocketError("INVALID_STATE", "This entity has been added already.");
    const lastStay = this.members.get(entity);
    if (lastStay) this.finish(lastStay);

    const member = new Member(this as Entities, entity as Entity, this.added++);
    this.members.set(entity, member);
    this.rosters.add(member);
    this.setUp(member);
    this.scene.context.world.ownership.claim(member);
    return entity;
  }

  /**
   * Runs its `teardown`, and destroys what it owns. One that removes itself in a hook keeps those things until the hook
   * is over. Removing it again does nothing.
   */
  remove(entity: object): void {
    const member = this.members.get(isObject(entity) ? entity : refuse("An entity", "an object", entity));
    if (!member || member.isDestroyed) return;
    member.isDestroyed = true;
    this.rosters.remove(member);
    if (!member.isBusy) this.finish(member);
  }

  /** Whether it has been added, and not removed since. */
  has(entity: object): boolean {
    return this.members.get(entity)?.isDestroyed === false;
  }

  /** The instances of a class and of its subclasses. */
  all<Kind>(kind: EntityClass<Kind>): EntityList<Kind> {
    if (!callable(kind, "The class").prototype) refuse("The class", "a class, such as Rat", kind);
    return new EntityList(this as Entities, kind);
  }

  /** The entity that owns a body. Given a class, it gives the entity only if it is of that class. */
  of<Kind = AnyData>(body: Body, kind?: EntityClass<Kind>): Kind | undefined {
    const { entity } = this.rosters.ownerOf(body instanceof Body ? body : refuse("The body", "a body", body)) ?? {};
    return !kind || entity instanceof kind ? (entity as Kind) : undefined;
  }

  /** @internal What says whether the target of a timer is gone. */
  subjectOf(target: object): Target {
    return this.has(target) ? this.members.get(target)! : target;
  }

  /** @internal Those that are added meanwhile wait for the next tick. */
  tick(): void {
    const { added, scene } = this;
    const { context } = scene;
    for (const member of this.rosters.ticking) {
      if (member.serial >= added) return;
      scene.beginCallback();
      member.isBusy = true;
      member.entity.tick?.(context);
      member.isBusy = false;
      if (member.isDestroyed) this.finish(member);
    }
  }

  /** @internal */
  reportContacts(): void {
    const { rosters, scene } = this;
    if (rosters.listening.size > 0) for (const member of deliverContacts(scene, rosters)) this.finish(member);
  }

  /** @internal */
  draw(context: DrawContext): void {
    const { added } = this;
    for (const { entity, serial } of this.rosters.drawing) if (serial < added) entity.draw?.(context);
  }

  /** @internal The scene is ending, and takes what they own with it. */
  tearDown(): void {
    for (const member of [...this.members.values()]) this.depart(member);
  }

  /** @internal After their classes have been edited. */
  findHooksAgain(): void {
    for (const member of this.members.values()) member.hooks = hooksOf(member.entity);
    this.forgetRosters();
  }

  /** @internal */
  forgetRosters(): void {
    this.known = undefined;
  }

  private setUp(member: Member): void {
    const { arriving } = this.rosters;
    arriving.push(member);
    member.isBusy = true;
    try {
      this.call(member.entity, "setup", member.owned);
    } catch (error) {
      // What it has made so far goes, and a teardown would meet it half made.
      this.strikeOff(member);
      this.release(member);
      throw error;
    } finally {
      arriving.pop();
      member.isBusy = false;
    }
    // An array that has been pushed to has room for many more.
    member.owned = member.owned.slice();
    if (member.isDestroyed) this.finish(member);
    else this.rosters.addBodiesOf(member);
  }

  /** What the hook makes is added to `made`, and not to the possessions of a `setup` further out. */
  private call(entity: Entity, hook: "setup" | "teardown", made?: Possession[]): void {
    const run = entity[hook];
    if (typeof run !== "function") return;
    const { context } = this.scene;
    const { ownership } = context.world;
    const outer = ownership.collectIn(made);
    try {
      run.call(entity, context);
    } finally {
      ownership.collectIn(outer);
    }
  }

  private finish(member: Member): void {
    try {
      this.depart(member);
    } finally {
      this.release(member);
    }
  }

  private depart(member: Member): void {
    if (this.strikeOff(member)) this.call(member.entity, "teardown");
  }

  /** Returns false if it had been struck off before. */
  private strikeOff(member: Member): boolean {
    if (this.members.get(member.entity) !== member) return false;
    member.isDestroyed = true;
    this.rosters.remove(member);
    return this.members.delete(member.entity);
  }

  private release(member: Member): void {
    this.rosters.removeBodiesOf(member);
    for (const thing of member.owned.splice(0).reverse()) thing.destroy();
  }
}

declareState(Entities, {
  name: "Entities",
  state: ["members", "added"],
  fixed: ["scene"],
  restore: (entities) => entities.forgetRosters(),
});
