import { resolvePath } from "../../platform/files.js";
import { checkNesting } from "../../resources/data/json.js";
import { checkShape } from "../../resources/data/shape.js";
import { invalidFile } from "../../resources/load-error.js";
import type { MapProperties, MapItem } from "../model/types.js";
import type { TiledFile } from "./files.js";
import { type Doc, SCHEMAS } from "./schema.js";

type Property = Doc<"property">;

const SCALARS = new Map([
  ["string", "string"],
  ["color", "string"],
  ["file", "string"],
  ["int", "number"],
  ["float", "number"],
  ["object", "number"],
  ["bool", "boolean"],
]);

/** Tiled puts alpha first, and CSS last. */
export function cssColor(color: string): string {
  const digits = color.replace("#", "");
  return digits && `#${digits.slice(-6)}${digits.slice(0, -6)}`;
}

const checked = (property: unknown): Property =>
  checkShape(SCHEMAS.property, { name: "", ...(property as object) }, "A property");

function valueOf(property: Property, source: TiledFile, depth: number): unknown {
  const { name, type, value } = property;
  checkNesting(depth);
  if (type === "class") return classValue(property, source, depth + 1);
  if (type === "list" && Array.isArray(value)) return value.map((item) => valueOf(checked(item), source, depth + 1));
  const expected = SCALARS.get(type);
  if (!expected) source.loader.warn(`The property "${name}" has the unknown type "${type}", and is kept as written.`);
  else if (typeof value !== expected) {
    throw invalidFile(`The property "${name}" is of type ${type}, but its value is ${JSON.stringify(value)}.`);
  }
  if (type === "color") return cssColor(value as string);
  return type === "file" && value ? resolvePath(value as string, source.url) : value;
}

/** JSON gives a class's members without their types, which only the project knows. */
function classValue(property: Property, source: TiledFile, depth: number): MapProperties {
  const className = property.propertytype ?? property.propertyType ?? "";
  const defaults = defaultsOf(className, source, depth);
  if (property.members) return { ...defaults, ...readAll(property.members.map(checked), source, depth) };
  const declared = source.project?.classes.get(className);
  const given = Object.entries(property.value ?? {}).map(([name, value]) => {
    const member = declared?.find((each) => each.name === name);
    return [name, member ? valueOf({ ...member, value }, source, depth) : value];
  });
  return { ...defaults, ...Object.fromEntries(given) };
}

function readAll(properties: readonly Property[], source: TiledFile, depth: number): MapProperties {
  return Object.fromEntries(properties.map((property) => [property.name, valueOf(property, source, depth)]));
}

function defaultsOf(className: string, source: TiledFile, depth: number): MapProperties {
  const { project } = source;
  return project ? readAll(project.classes.get(className) ?? [], { ...source, url: project.url }, depth) : {};
}

/** A thing's class and properties. Its own go over those that it inherits, which go over its class's defaults. */
export function readTags(
  doc: { class?: string; type?: string; properties?: readonly Property[] },
  source: TiledFile,
  inherited: readonly (MapItem | undefined)[] = [],
): MapItem {
  const className = doc.class || doc.type || (inherited.findLast((each) => each?.className)?.className ?? "");
  let properties = defaultsOf(className, source, 0);
  for (const each of inherited) if (each) properties = { ...properties, ...each.properties };
  return { className, properties: { ...properties, ...(doc.properties && readAll(doc.properties, source, 0)) } };
}
