import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { fromRoot, ROOT } from "../../tools/paths.js";
import { copyOfCheckout, exec, temporaryFolder } from "../support/projects.js";

/** Saves a game midway or loads it, and prints where all is 90 ticks later. Hashes are of bytes, so builds differ in them. */
const PROGRAM = `
  import { readFileSync, writeFileSync } from "node:fs";
  import { box, circle, createGame, defineScene, loadGame, saveGame } from "./host/index.ts";

  const scene = defineScene({
    world: { gravity: { x: 0, y: 500 } },
    setup({ world }) {
      world.addBody({ type: "static", y: 50, shape: box({ width: 400, height: 10 }) });
      const bodies = Array.from({ length: 30 }, (_, n) => {
        const shape = n % 2 ? circle({ radius: 5 }) : box({ width: 9, height: 9 });
        return world.addBody({ x: (n * 7) % 40, y: -11 * n, shape, linearDamping: n / 30 });
      });
      world.addJoint({ type: "revolute", bodyA: bodies[3], bodyB: bodies[4] });
      return { bodies, sprites: bodies.map((body, n) => world.addSprite({ body, tint: n, depth: -n })) };
    },
  });
  const [mode, file] = process.argv.slice(1);
  const game = await createGame({ scene });
  if (mode === "save") {
    game.step(50);
    writeFileSync(file, await saveGame(game));
  } else await loadGame(game, readFileSync(file));
  game.step(90);
  const { bodies, sprites } = game.scenes.stateOf(scene);
  const poses = bodies.map(({ x, y, angle, vx }, n) => [x, y, angle, vx, sprites[n].tint, sprites[n].depth]);
  console.log(JSON.stringify({ poses, hash: game.hash() }));`;

const run = async (checkout, ...args) =>
  JSON.parse(await exec(checkout, process.execPath, "--import=tsx", "--input-type=module", "--eval", PROGRAM, ...args));

function edit(path, pattern, replacement) {
  const text = readFileSync(path, "utf8");
  expect(text).to.match(pattern);
  writeFileSync(path, text.replace(pattern, replacement));
}

describe("a save", function () {
  this.timeout(600_000);

  it("goes on exactly in a build whose records have other sizes and orders", async () => {
    const later = copyOfCheckout("assets", "examples", "test");
    symlinkSync(fromRoot("node_modules"), join(later, "node_modules"), "junction");
    cpSync(fromRoot("host/core/generated"), join(later, "host/core/generated"), { recursive: true });
    edit(join(later, "assembly/physics/body.ts"), /(firstContact)(!: i32;[^]*?)(firstJoint)(!: i32;)/, "$3$2$1$4");
    for (const file of ["physics/body", "physics/joints/joint", "sprites/sprite"]) {
      const record = /^export class (Body|Joint|Sprite) (extends Tracked )?\{$/m;
      edit(join(later, `assembly/${file}.ts`), record, "$&\n  addedLater!: v128;");
    }
    await exec(later, process.execPath, "tools/wasm/build.js", "physics", "sprites");

    const file = join(temporaryFolder(), "pile.save");
    const saved = await run(ROOT, "save", file);
    const loaded = await run(later, "load", file);
    expect(loaded.poses).to.eql(saved.poses);
    expect(loaded.hash, "The records should differ.").not.to.equal(saved.hash);
  });
});
