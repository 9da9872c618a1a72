// A folder of host/ changes another's objects through their methods, or as a game would. It needs types, so it is slow.

import { relative, sep } from "node:path";
import { expect } from "chai";
import ts from "typescript";
import { fromRoot } from "../../tools/paths.js";

const folderOf = (node) => relative(fromRoot("host"), node.getSourceFile().fileName).split(sep)[0];

/** What a node assigns to, if anything. */
function targetOf(node) {
  const { FirstAssignment, LastAssignment, PlusPlusToken, MinusMinusToken } = ts.SyntaxKind;
  const operator = ts.isBinaryExpression(node) && node.operatorToken.kind;
  if (operator >= FirstAssignment && operator <= LastAssignment) return node.left;
  return [PlusPlusToken, MinusMinusToken].includes(node.operator) ? node.operand : undefined;
}

describe("The folders of host/", () => {
  it("write none of each other's internal fields", function () {
    this.timeout(300_000);
    const { options } = ts.getParsedCommandLineOfConfigFile(fromRoot("tsconfig.json"), {}, ts.sys);
    const entries = ts.sys.readDirectory(fromRoot("host"), [".ts"]);
    const program = ts.createProgram(entries, options);
    const checker = program.getTypeChecker();
    const exported = checker.getExportsOfModule(
      checker.getSymbolAtLocation(program.getSourceFile(fromRoot("host/index.ts"))),
    );
    const publicTypes = new Set(
      exported.flatMap(
        (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).declarations,
      ),
    );
    const isInternal = (field) =>
      !publicTypes.has(ts.findAncestor(field, ts.isClassDeclaration)) ||
      ts.getJSDocTags(field).some(({ tagName }) => tagName.text === "internal");

    const writes = [];
    let checked = 0;
    const visit = (node) => {
      const target = targetOf(node);
      const field = target?.name && checker.getSymbolAtLocation(target.name)?.declarations?.[0];
      if (field && (ts.isPropertyDeclaration(field) || ts.isParameter(field))) {
        checked++;
        const isForeign = folderOf(field) !== folderOf(node) && folderOf(field) !== "..";
        if (isForeign && isInternal(field)) writes.push(`${node.getSourceFile().fileName}: ${target.getText()}`);
      }
      ts.forEachChild(node, visit);
    };
    for (const entry of entries) visit(program.getSourceFile(entry));
    expect(checked).to.be.above(100);
    expect(writes).to.eql([]);
  });
});
