// A method reference is data, so a forged save could name any method. These are the ones that none may name.

import { Audio } from "../../audio/audio.js";
import { Voice } from "../../audio/voice.js";
import { vetMethodReferences } from "../../common/callback.js";
import { SprocketError } from "../../common/errors.js";
import { type Class, declaredClasses, isObject } from "../../common/state.js";
import { RenderTarget } from "../../render/render-target.js";
import { Atlas } from "../../resources/atlas/atlas.js";
import { BitmapFont } from "../../text/fonts/font.js";
import { Image } from "../../resources/images/image.js";
import { Texture } from "../../resources/images/texture.js";
import { World } from "../../world/world.js";
import { damaged, quoted } from "../file/refusals.js";
import { PUBLIC_METHODS } from "./public-methods.js";

/** The engine's classes that a save can lead to, besides those that have declared their state. */
const undeclared: Record<string, Class> = { Atlas, Audio, BitmapFont, Image, RenderTarget, Texture, Voice, World };

/** For those that only a whole game has, so that a world's save need not bring them. */
export function addEngineClasses(classes: Record<string, Class>): void {
  Object.assign(undeclared, classes);
}

/** Where timers and animations keep theirs. */
const CALLBACK_FIELDS = ["callback", "onFrame", "onLoop", "onEnd"];

const barredByPrototype = /* @__PURE__ */ new WeakMap<object, ReadonlySet<string>>();

function chainOf(prototype: object | null): object[] {
  return prototype ? [prototype, ...chainOf(Object.getPrototypeOf(prototype))] : [];
}

function findBarred(prototype: object): Set<string> {
  const chain = chainOf(prototype);
  const classes = [...declaredClasses, ...Object.entries(undeclared)].filter(([, type]) =>
    chain.includes(type.prototype),
  );
  const allowed = classes.flatMap(([name]) => PUBLIC_METHODS[name]?.split(/\s+/) ?? []);
  const notTheGames = [Object.prototype, ...classes.flatMap(([, type]) => chainOf(type.prototype))];
  const barred = new Set<string>();
  for (const owner of chain.toReversed()) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (typeof value === "function" && notTheGames.includes(owner) && !allowed.includes(name)) barred.add(name);
      else barred.delete(name);
    }
  }
  return barred.add("constructor");
}

/** Whether it is a constructor, one of the methods that every object has, or one of the engine's internals. */
function isBarred(target: object, method: unknown): boolean {
  if (typeof method !== "string") return true;
  const prototype = Object.getPrototypeOf(target) as object | null;
  if (!prototype || Object.hasOwn(target, method)) return false;
  if (!barredByPrototype.has(prototype)) barredByPrototype.set(prototype, findBarred(prototype));
  return barredByPrototype.get(prototype)!.has(method);
}

/** The barred method that a callback among a record's fields names, if there is one. */
export function barredMethodIn(record: object): string | undefined {
  for (const field of CALLBACK_FIELDS) {
    const reference: unknown = Object.hasOwn(record, field) && Object.getOwnPropertyDescriptor(record, field)!.value;
    if (!Array.isArray(reference)) continue;
    const [target, method] = reference as unknown[];
    if (isObject(target) || typeof target === "function") {
      if (typeof method === "string" && isBarred(target, method)) return method;
    }
  }
  return undefined;
}

function vet(target: object, method: unknown): void {
  if (!isBarred(target, method)) return;
  const message = `A method reference names ${quoted(method)}, which is no method that a saved game may call.`;
  throw new SprocketError("INVALID_FILE", message);
}

/**
 * Refuses a save whose timers or animations name a barred method. Any other array may be plain data, and one reference
 * can rewrite another, so from now on each is also checked as it is called.
 */
export function checkReferences(objects: readonly object[]): void {
  for (const object of objects) {
    const method = barredMethodIn(object);
    if (method !== undefined) damaged(`a callback names ${quoted(method)}, which no game may call`);
  }
  vetMethodReferences(vet);
}
