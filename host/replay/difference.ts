import { isObject, kindOf } from "../common/state.js";
import { nameOfClass } from "../core/state/unseen.js";
import { joinSteps, pathTo, stepTo } from "../core/state/paths.js";
import type { Version } from "../core/state/tracker.js";
import { Walk } from "../core/state/walk.js";
import type { Simulation } from "../game/simulation.js";
import { rootOf } from "../game/state/root.js";

const BODY_FIELDS = ["x", "y", "angle", "vx", "vy", "angularVelocity", "type", "mass", "isAwake"] as const;
const SPRITE_FIELDS = ["x", "y", "angle", "scaleX", "scaleY", "tint", "alpha", "layer", "depth", "visible"] as const;
const CAMERA_FIELDS = ["x", "y", "zoom", "angle"] as const;

/** What a tick left behind, from the most telling to the least: the game's data, what is in wasm, the rest, hashes. */
export type Outcome = (readonly Version[])[];

function pick<Source, Key extends keyof Source>(source: Source, keys: readonly Key[]): object {
  return Object.fromEntries(keys.map((key) => [key, source[key]]));
}

function read(root: object): readonly Version[] {
  const { versions } = new Walk(root);
  // A digest is worked out when it is first asked for, from handles that a restore may have changed by then.
  for (const version of versions) void version.digest;
  return versions;
}

export function outcomeOf(simulation: Simulation): Outcome {
  const fields: Record<string, unknown> = {};
  const hashes: Record<string, unknown> = { "The hash of actions and contexts": simulation.services.input.hash() };
  simulation.stack.state.running.forEach(({ options, context: { world, camera, ui } }, index) => {
    const name = options.name ?? `scenes[${index}]`;
    fields[name] = {
      bodies: world.bodies().map((body) => pick(body, BODY_FIELDS)),
      sprites: world.sprites().map((sprite) => pick(sprite, SPRITE_FIELDS)),
      camera: pick(camera, CAMERA_FIELDS),
      ui: ui.tree?.summary() ?? "",
    };
    hashes[`The hash of ${name}'s world (its shapes, joints, animation or tiles)`] = world.hash();
  });
  const own = rootOf(simulation, ({ world: _world, ui: _ui, ...rest }) => rest);
  return [own, fields, rootOf(simulation), hashes].map(read);
}

/** The classes and functions of the game's own that an object is or holds. Bundlers rename them, so no hash has their names. */
function codeOf({ tracker: { object, kind }, contents: { values } }: Version): string {
  if (kind) return "";
  let names = Array.isArray(object) || Object.getPrototypeOf(object) === Object.prototype ? "" : nameOfClass(object);
  for (let at = 0; at < values.length; at++) if (typeof values[at] === "function") names += `,${show(values[at])}`;
  return names && `${names};`;
}

/** Equal for two runs whose state leads to the same code. */
export const codeIn = (versions: readonly Version[]): string => versions.map(codeOf).join("");

/** Names the first thing in which two runs differ, with both its values. */
export function firstDifference(first: Outcome, second: Outcome): string {
  for (const [index, copy] of first.entries()) {
    const found = differenceIn(copy, second[index]);
    if (found) return `${found} when the tick ran again`;
  }
  return "The scenes' data is linked differently when the tick runs again";
}

/** Walks go breadth first, so up to the first difference their objects pair up in order. */
function differenceIn(first: readonly Version[], second: readonly Version[]): string | undefined {
  for (const [at, version] of first.entries()) {
    const other = second[at];
    if (!other) return undefined;
    if (version.digest === other.digest && codeOf(version) === codeOf(other)) continue;
    const { object, kind } = version.tracker;
    const path = pathTo(object, first);
    const [oldClass, newClass] = [object, other.tracker.object].map(nameOfClass);
    if (oldClass !== newClass) return `${path} was a ${oldClass}, but a ${newClass}`;
    const [was, is] = [version, other].map(itemsOf);
    if (was.length !== is.length) {
      const perEntry = object instanceof Map ? 2 : 1;
      return `${path} had ${was.length / perEntry} entries, but ${is.length / perEntry}`;
    }
    const index = was.findIndex((value, index) => show(value) !== show(is[index]));
    if (index >= 0) {
      return `${joinSteps([path, stepTo(object, version.contents, index)])} was ${show(was[index])}, but ${show(is[index])}`;
    }
    if (!kind) return `${path} had the fields ${fieldsOf(version)}, but ${fieldsOf(other)}`;
  }
  return undefined;
}

const fieldsOf = ({ contents }: Version): string => contents.keys.names.map(String).join(", ");

function itemsOf({ tracker: { object }, contents: { values, hashed, bytes } }: Version): unknown[] {
  if (!bytes) return values.slice(0, hashed);
  const isTyped = ArrayBuffer.isView(object) && !(object instanceof DataView);
  return [...(isTyped ? new (object.constructor as Uint8ArrayConstructor)(bytes.buffer) : bytes)];
}

function show(value: unknown): string {
  if (typeof value === "function") return value.name ? `the function ${value.name}` : "a function";
  if (isObject(value)) return kindOf(value) ? `a ${nameOfClass(value)}` : "an object";
  return typeof value === "string" ? JSON.stringify(value) : Object.is(value, -0) ? "-0" : String(value);
}
