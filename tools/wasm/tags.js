import { CommonFlags, Node, NodeKind } from "assemblyscript";
import binaryen from "assemblyscript/binaryen";

/** Whether a parsed source is the project's, and not the standard library's. */
export const isOurs = (source) => !source.isLibrary;

/** Whether the documentation comment just above a declaration holds `@tag`. */
export function hasTag({ range }, tag) {
  const before = range.source.text.slice(0, range.start);
  const end = before.lastIndexOf("*/");
  if (end < 0 || !/^\s*(@\w+\s+|export\s+|const\s+)*$/.test(before.slice(end + 2))) return false;
  return new RegExp(`@${tag}\\b`).test(before.slice(before.lastIndexOf("/**"), end));
}

function inline(node) {
  const name = Node.createIdentifierExpression("inline", node.range);
  (node.decorators ??= []).push(Node.createDecorator(name, null, node.range));
}

/** Gives parsed sources the decorators that their tags stand for. */
export function applyTags(sources) {
  const statements = sources.flatMap((source) => source.statements);
  for (const node of statements.flatMap((statement) => statement.members ?? statement)) {
    // Records overlay memory and are never constructed. With the mark kept, each read of `field!: Record` tests for null.
    node.flags &= ~CommonFlags.DefinitelyAssigned;
    if (node.signature && hasTag(node, "inline")) inline(node);
    // The compiler keeps a constant's value only if it is inline.
    for (const constant of node.declarations ?? []) if (hasTag(constant, "host")) inline(constant);
  }
}

/**
 * Makes the field setters of every record that extends `Tracked` do what `noteWrite` in assembly/memory/tracked.ts does.
 *
 * @param {import("assemblyscript").Program} program
 * @param {import("binaryen").default.Module} module
 */
export function noteFieldWrites(program, module) {
  const file = [...program.filesByName.values()].find(({ source }) =>
    source.normalizedPath.endsWith("memory/tracked.ts"),
  );
  if (!file) return;
  const constant = (name) => i64_low(file.members.get(name).constantIntegerValue);
  const { i32, local } = module;
  const cell = () =>
    i32.and(
      i32.shr_u(local.get(0, binaryen.i32), i32.const(constant("WRITE_CELL_BITS"))),
      i32.const(constant("WRITE_MAP_SIZE") - 1),
    );
  const map = constant("WRITE_MAP");
  const elements = [...program.elementsByName.values()];
  for (const prototype of elements.filter(({ basePrototype }) => basePrototype === file.members.get("Tracked"))) {
    for (const { name, kind } of prototype.declaration.members) {
      const setter =
        kind === NodeKind.FieldDeclaration && module.getFunction(`${prototype.internalName}#set:${name.text}`);
      if (!setter) continue;
      const note = module.if(i32.eqz(i32.load8_u(map, 1, cell())), i32.store8(map, 1, cell(), i32.const(1)));
      binaryen.Function.setBody(setter, module.block(null, [note, binaryen.Function.getBody(setter)]));
    }
  }
}
