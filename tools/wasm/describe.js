// Writes the host's view of a compiled module, so that no offset or signature is typed twice.

import { ElementKind } from "assemblyscript";
import { describeRoots } from "./records.js";
import { hasTag, isOurs } from "./tags.js";

const WORD = 4;

const block = (head, lines) => `${head} {\n${lines.map((line) => `  ${line}\n`).join("")}}`;

function describeRecord(prototype) {
  const record = prototype.program.resolver.resolveClass(prototype, null);
  const fields = [...record.members.values()]
    .map((member) => member.instance)
    .filter((field) => field?.isField && field.memoryOffset % WORD === 0)
    .map((field) => `${field.name} = ${field.memoryOffset / WORD},`);
  const stride = `STRIDE = ${Math.ceil(record.nextMemoryOffset / WORD)},`;
  return block(`export const enum ${record.name}Field`, [...fields, stride]);
}

function valueOf(constant) {
  if (constant.type.isFloatValue) return constant.constantFloatValue;
  return constant.type.isUnsignedIntegerValue
    ? i64_low(constant.constantIntegerValue) >>> 0
    : i64_low(constant.constantIntegerValue);
}

function describeEnum({ name, members }) {
  const values = [...members.values()].map((member) => `${member.name} = ${valueOf(member)},`);
  return block(`export const enum ${name}`, values);
}

function describeElement(element) {
  if (element.kind === ElementKind.ClassPrototype) return describeRecord(element);
  return element.kind === ElementKind.Enum
    ? describeEnum(element)
    : `export const ${element.name} = ${valueOf(element)};`;
}

function describeFunction(name, prototype) {
  const { signature } = prototype.program.resolver.resolveFunction(prototype, null);
  const parameters = prototype.functionTypeNode.parameters.map((parameter) => `${parameter.name.text}: number`);
  return `${name}(${parameters.join(", ")}): ${signature.returnType.size === 0 ? "void" : "number"};`;
}

/** TypeScript for the `@host` declarations and the exports of `entry`. Offsets count 32-bit words. */
export function describeModule(program, entry) {
  const declarations = [...program.filesByName.values()]
    .filter((file) => isOurs(file.source))
    .flatMap((file) => [...(file.members?.values() ?? [])].filter((element) => element.parent === file))
    .filter((element) => hasTag(element.declaration, "host"));
  const exported = (file) => [...(file.exports ?? []), ...(file.exportsStar ?? []).flatMap(exported)];
  const functions = exported(entry).filter(([, element]) => element.kind === ElementKind.FunctionPrototype);
  return `${[
    `// Generated from ${entry.source.normalizedPath}. Offsets count 32-bit words.`,
    'import type { Layout } from "../layout.js";',
    ...declarations.map(describeElement),
    ...describeRoots(functions.map(([, prototype]) => prototype)),
    block(
      "export interface Exports",
      functions.map(([name, prototype]) => describeFunction(name, prototype)),
    ),
  ].join("\n\n")}\n`;
}
