import type { Contact } from "../../world/physics/contacts.js";
import type { DrawContext, SceneContext } from "../scenes/scene.js";

/** The hooks that an entity may have. Any object is an entity, with all of them or none, and needs no base class. */
export interface Entity<List = object, Action extends string = string> {
  /** Runs as it is added. The bodies, sprites, timers, entities and so on that it makes are its own, and end with it. */
  setup?(context: SceneContext<List, Action>): void;
  /** Runs once a tick, after the scene's `tick` and before the world steps. */
  tick?(context: SceneContext<List, Action>): void;
  /** Runs after the step in which one of its bodies, `contact.body`, has begun to touch another. */
  onContact?(context: SceneContext<List, Action>, contact: Contact): void;
  /** Draws over the world, and under what the scene draws. */
  draw?(context: DrawContext<List, Action>): void;
  /** Runs as it is removed or its scene ends, while what it owns is still there. */
  teardown?(context: SceneContext<List, Action>): void;
}

/** A class of the game's, which may be abstract. */
export type EntityClass<Kind> = abstract new (...args: never[]) => Kind;

/** @internal What entities know of their scene. */
export interface EntityHost {
  readonly context: SceneContext;
  /** Call before each hook, so that two entities that ask for the same change of scene get it once. */
  beginCallback(): void;
}
