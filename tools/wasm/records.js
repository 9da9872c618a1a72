// Describes a module's records field by field, so that saves can name what they hold and need not know where it lies.

import { ElementKind } from "assemblyscript";

/** @typedef {import("assemblyscript").Class} Class */
/** @typedef {import("assemblyscript").Type} Type */
/** @typedef {{ size: number, fields: Record<string, [offset: number, type: string]> }} RecordLayout */

const COLLECTIONS = ["List", "Pool"];

/** @param {Class} record */
const fieldsOf = (record) =>
  [...(record.members?.values() ?? [])].map((member) => member.instance).filter((field) => field?.isField);

/**
 * A type as a layout writes it: "f32", "Body" or "Pool<Body>". Each record that it names is added to `records`.
 *
 * @param {Type} type
 * @param {Record<string, RecordLayout>} records
 * @param {Map<Class, string>} names
 * @returns {string}
 */
function describeType(type, records, names) {
  const record = type.classReference;
  if (!record) return type.toString();
  const { name } = record.prototype;
  if (COLLECTIONS.includes(name)) return `${name}<${describeType(record.typeArguments[0], records, names)}>`;
  if (names.has(record)) return names.get(record);
  // Two files may each have a record of one name.
  const unique = name in records ? `${name}${names.size}` : name;
  names.set(record, unique);
  const { fields } = (records[unique] = { size: record.nextMemoryOffset, fields: {} });
  for (const field of fieldsOf(record))
    fields[field.name] = [field.memoryOffset, describeType(field.type, records, names)];
  return unique;
}

/**
 * TypeScript for each record that an export such as `createWorld(arena)` makes, with all the records that it leads to.
 *
 * @param {import("assemblyscript").Element[]} exported
 * @returns {string[]}
 */
export function describeRoots(exported) {
  return exported
    .filter((element) => element.kind === ElementKind.FunctionPrototype)
    .map((prototype) => prototype.program.resolver.resolveFunction(prototype, null).signature)
    .filter(
      ({ parameterTypes, returnType }) =>
        parameterTypes[0]?.classReference?.name === "Arena" && returnType.classReference,
    )
    .map(({ returnType }) => {
      const records = {};
      const root = describeType(returnType, records, new Map());
      return `export const ${root}Layout: Layout = ${JSON.stringify({ root, records })};`;
    });
}
