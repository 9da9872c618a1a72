import { readFileSync } from "node:fs";
import { expect } from "chai";
import fc from "fast-check";
import {
  box,
  buildTilemap,
  circle,
  createWorld,
  defineAsset,
  defineScene,
  loadGame,
  loadWorld,
  saveGame,
  saveWorld,
  SprocketError,
} from "sprocket2d";
import { declaredClasses } from "../../../host/common/state.ts";
import { BinaryPart } from "../../../host/save/file/binary-part.ts";
import { readSave, writeSave } from "../../../host/save/file/save-file.ts";
import { PUBLIC_METHODS } from "../../../host/save/graph/public-methods.ts";
import { expectCode, open, rejectionOf } from "../game/helpers.js";
import { fairWith, play } from "./fair.js";

function partOf(pieces) {
  const part = new BinaryPart();
  for (const piece of pieces) part.add(piece.length, (bytes) => bytes.set(piece));
  return part;
}

/** A file with a good checksum, whose contents `change` has had its way with. */
async function forged(file, change) {
  const document = await readSave(file);
  change(document);
  return writeSave(document.facts, document.graph, partOf([document.binary]));
}

class Rat {
  hp = 3;
}

const cave = defineScene({
  name: "cave",
  assets: { loot: defineAsset({ kind: "loot", load: () => ({}) }) },
  setup: ({ assets }) => ({ rats: [new Rat()], loot: assets.loot }),
});

describe("a save that cannot be made", () => {
  it("says what is in the way, where, and what to do", async () => {
    const game = await open({ scene: cave });
    const state = game.scenes.stateOf(cave);
    expect((await rejectionOf(saveGame(game))).message).to.match(
      /^cave.state.rats\[0\] is an instance of Rat.*registry/,
    );
    state.rats = [{ onHit() {} }];
    expect((await rejectionOf(saveGame(game))).message).to.match(
      /^cave.state.rats\[0\].onHit is a function.*method reference/,
    );
    state.rats = Object.create({ hp: 3 });
    expect((await rejectionOf(saveGame(game))).message).to.match(/^cave.state.rats is an object that inherits/);
    state.rats = Object.assign(new Uint8Array(4), { width: 2 });
    expect((await rejectionOf(saveGame(game))).message).to.match(/^cave.state.rats is bytes with the field width/);
  });
});

describe("a class that extends a typed array", () => {
  class Vector extends Float32Array {}
  const scene = defineScene({ setup: () => ({ at: Vector.of(1, 2), bytes: Buffer.alloc(2) }) });

  it("is saved by its name in the registry, and refused without one", async () => {
    expect((await rejectionOf(saveGame(await open({ scene })))).message).to.include("Add Vector to");
    const game = await open({ scene, registry: { Vector } });
    await loadGame(game, await saveGame(game));
    expect(game.scenes.stateOf(scene).at).to.be.instanceOf(Vector).and.eql(Vector.of(1, 2));
  });
});

describe("a saved method reference", () => {
  class Bell {
    rings = 0;
    ring() {
      this.rings++;
    }
    toString() {
      this.ring();
    }
  }
  const belfry = (start) =>
    defineScene({
      setup(context) {
        const state = { bell: new Bell(), body: context.world.addBody({}), timer: context.time.after(9, [[], "pop"]) };
        start({ ...context, ...state });
        return state;
      },
    });
  const openBelfry = (scene) => open({ scene, registry: { Bell } });
  const renaming = (from, to) => (document) => {
    for (const entry of document.graph.objects) if (entry.includes(from)) entry[entry.indexOf(from)] = to;
  };

  const FORGERIES = [
    ["bell", "ring", "constructor"],
    ["bell", "ring", "__defineGetter__"],
    ["game", "quit", "fail"],
    ["timer", "skip", "destroy"],
    ["world", "bodies", "end"],
    ["entities", "has", "tearDown"],
  ];
  for (const [target, honest, method] of FORGERIES) {
    it(`is refused as it is saved or loaded, if it names ${target}.${method}`, async () => {
      const naming = (name) => belfry((parts) => parts.time.after(1, [parts[target], name]));
      const error = await rejectionOf(saveGame(await openBelfry(naming(method))));
      expect([error.code, error.message.includes(`"${method}"`)]).to.eql(["UNCAPTURABLE_STATE", true]);

      const game = await openBelfry(naming(honest));
      const file = await saveGame(game);
      await loadGame(game, file);
      expect(await rejectionOf(loadGame(game, await forged(file, renaming(honest, method))))).to.include({
        code: "INVALID_FILE",
        message: `The file is not a usable save: a callback names "${method}", which no game may call.`,
      });
    });
  }

  it("fails when it is called, if it was hidden among another's arguments", async () => {
    const game = await openBelfry(belfry(({ time, game }) => time.after(0, [time, "after", 0, [game, "quit"]])));
    await loadGame(game, await forged(await saveGame(game), renaming("quit", "revive")));
    expectCode(() => game.step(3), "INVALID_FILE", '"revive"');
  });

  it("may name any method of the game's own, and what a class of the engine's inherits", async () => {
    const scene = belfry(({ time, bell, body }) => {
      time.after(0, [bell, "toString"]);
      time.after(0, [body, "addShape", circle({ radius: 1 })]);
      bell.roles = [[bell, "constructor"]];
    });
    const game = await openBelfry(scene);
    await loadGame(game, await saveGame(game));
    game.step(2);
    const { bell, body } = game.scenes.stateOf(scene);
    expect([bell.rings, body.shapes.length]).to.eql([1, 1]);
  });

  it("may name just those of the engine's methods that are in the API report", () => {
    const report = readFileSync("api/sprocket2d.md", "utf8");
    const pattern = /^(?:abstract )?class (\w+)(?:<.*?>)?(?: extends (\w+))?.*\{\n([^]*?)^\}/gm;
    const classes = new Map([...report.matchAll(pattern)].map(([, name, base, body]) => [name, { base, body }]));
    const inherited = (name, own) =>
      classes.has(name) ? [...own(name), ...inherited(classes.get(name).base, own)] : [];
    const reported = (name) =>
      [...classes.get(name).body.matchAll(/^ {2}(?!constructor)(\w+)[<(]/gm)].map(([, m]) => m);
    const listed = (name) => PUBLIC_METHODS[name]?.split(/\s+/) ?? [];
    const known = [...Object.keys(PUBLIC_METHODS), ...[...declaredClasses.keys()].filter((name) => classes.has(name))];
    for (const name of known) {
      expect(new Set(inherited(name, listed)), name).to.eql(new Set(inherited(name, reported)));
    }
  });
});

describe("a save from other code", () => {
  let file;
  before(async () => (file = await saveGame(await open({ registry: { Rat, cave }, scene: cave }))));

  it("names the class, scene or asset that is unknown", async () => {
    const poorer = defineScene({ name: "cave" });
    const cases = {
      'class "Rat"': { cave },
      'scene "cave"': { Rat },
      'asset "scenes[0].assets.loot"': { Rat, cave: poorer },
    };
    for (const [named, registry] of Object.entries(cases)) {
      const error = await rejectionOf(loadGame(await open({ registry }), file));
      expect([error.code, error.message.includes(named)], error.message).to.eql(["UNKNOWN_NAME", true]);
    }
  });

  it("is migrated a version at a time, runs no constructor, and finds a class under its old name", async () => {
    class Mouse {
      constructor() {
        throw new Error("A load must not construct.");
      }
    }
    const migrations = {
      2: (save) => save.all(Mouse).forEach((mouse) => (mouse.hp *= 10)),
      3: (save) => (save.stateOf(cave).total = save.stateOf(cave).rats[0].hp + 1),
    };
    const game = await open({ registry: { Mouse, Rat: Mouse, cave }, saves: { version: 3, migrations } });
    await loadGame(game, file);
    expect(game.scenes.stateOf(cave)).to.have.property("total", 31);
    expect(game.scenes.stateOf(cave).rats[0]).to.be.instanceOf(Mouse);
    const older = await open({ registry: { Mouse, cave } });
    expect((await rejectionOf(loadGame(older, await saveGame(game)))).code).to.equal("STORAGE_NEWER");
  });
});

describe("a save from before a class had a hook", () => {
  it("runs that hook", async () => {
    const scene = defineScene({ setup: ({ entities }) => entities.add(new Rat()) });
    class BusyRat {
      tick() {
        this.hp++;
      }
    }
    const game = await open({ scene, registry: { Rat: BusyRat } });
    await loadGame(game, await saveGame(await open({ scene, registry: { Rat } })));
    game.step(2);
    expect(game.scenes.stateOf(scene).hp).to.equal(5);
  });
});

describe("a save from before its map was changed", () => {
  /** A ball over a floor in the given row, made of the last of `tiles`. */
  function pitWith(floorRow, tiles = ["rock"]) {
    const rows = Array.from({ length: 80 }, (_, row) => Array(8).fill(row === floorRow ? tiles.length - 1 : -1));
    const tileset = { tiles: Object.fromEntries(tiles.map((className, id) => [id, { className }])) };
    return defineScene({
      world: { gravity: { x: 0, y: 600 } },
      assets: { map: buildTilemap({ tileWidth: 16, tileHeight: 16, tileset, layers: [{ name: "Ground", rows }] }) },
      setup({ world, assets }) {
        world.addTilemap({ map: assets.map, collision: { layers: { Ground: "solid" } } });
        return world.addBody({ x: 60, y: 20, shape: circle({ radius: 5 }) });
      },
    });
  }
  let file;
  before(async () => {
    const game = await open({ scene: pitWith(4) });
    game.step(120);
    file = await saveGame(game);
  });

  it("meets the tiles of today", async () => {
    const scene = pitWith(70);
    const game = await open({ scene });
    await loadGame(game, file);
    game.step(240);
    expect(game.scenes.stateOf(scene).y).to.be.closeTo(70 * 16 - 5, 0.5);
  });

  it("is refused if the map uses tiles of which it knows nothing", async () => {
    const error = await rejectionOf(loadGame(await open({ scene: pitWith(4, ["rock", "ice"]) }), file));
    expect([error.code, error.message]).to.eql(["UNKNOWN_NAME", "The map had other tilesets when the save was made."]);
  });
});

describe("a load", () => {
  it("goes on even if the scene that it ends throws", async () => {
    const lines = [];
    const teardown = ({ game }) => game.ticks > 0 && expect.fail("Oops");
    const scene = defineScene({ teardown });
    const game = await open({ scene, logSink: (...line) => lines.push(line) });
    const file = await saveGame(game);
    game.step();
    await loadGame(game, file);
    expect([game.ticks, game.scenes.stack, JSON.stringify(lines).includes("Oops")]).to.eql([0, [scene], true]);
  });
});

describe("a save from a build whose records are laid out differently", () => {
  /** Each gives a list's bytes anew, and changes its description to match. */
  const LAYOUTS = {
    "columns in reverse, with each 16-bit field made 32 bits wide"(list, records) {
      const { size, offsets } = list.rows;
      const columns = list.fields.map(([name, type], index) => {
        const width = type === "v128" ? 16 : Number(type.slice(1)) / 8;
        const stride = type === "u16" ? 4 : width;
        const bytes = new Uint8Array(4 * Math.ceil((stride * list.length) / 4));
        for (let row = 0, at = offsets[index]; row < list.length; row++, at += size) {
          bytes.set(records.subarray(at, at + width), row * stride);
        }
        return [name, type === "u16" ? "i32" : type, bytes];
      });
      Object.assign(list, { rows: undefined, fields: columns.reverse().map(([name, type]) => [name, type]) });
      return Buffer.concat(columns.map(([, , bytes]) => bytes));
    },
    "larger records"(list, records) {
      const { size, offsets } = list.rows;
      const bytes = new Uint8Array((size + 4) * list.length).fill(0xff);
      for (let row = 0; row < list.length; row++) {
        bytes.set(records.subarray(row * size, (row + 1) * size), row * (size + 4) + 4);
      }
      list.rows = { size: size + 4, offsets: offsets.map((offset) => offset + 4) };
      return bytes;
    },
  };

  for (const [layout, rewrite] of Object.entries(LAYOUTS)) {
    it(`loads whole from ${layout}`, async () => {
      const world = await createWorld({ gravity: { x: 0, y: 500 } });
      world.addBody({ type: "static", y: 50, shape: box({ width: 99, height: 9 }) });
      for (let n = 0; n < 4; n++) world.addBody({ x: n, y: -11 * n, shape: box({ width: 9, height: 9 }), data: n });
      for (let step = 0; step < 40; step++) world.step();
      const { facts, graph, binary } = await readSave(saveWorld(world));
      const part = new BinaryPart();
      for (const list of graph.arenas.flat()) {
        const piece = rewrite(list, binary.subarray(list.start));
        list.start = part.add(piece.length, (bytes) => bytes.set(piece));
      }
      const loaded = await loadWorld(writeSave(facts, graph, part));
      for (const each of [world, loaded]) for (let step = 0; step < 20; step++) each.step();
      expect([loaded.hash(), loaded.bodies().map(({ data }) => data)]).to.eql([world.hash(), [undefined, 0, 1, 2, 3]]);
      for (const each of [world, loaded]) each.destroy();
    });
  }
});

describe("a bad file", function () {
  this.timeout(60_000);
  let file;
  before(async () => {
    const game = await open(fairWith());
    play(game, 80);
    file = await saveGame(game);
  });

  it("is refused if any byte has been changed or cut off, and leaves the game as it was", async () => {
    const game = await open(fairWith());
    play(game, 5);
    const hash = game.hash();
    const plain = await forged(file, () => {});
    const property = fc.asyncProperty(
      fc.boolean(),
      fc.boolean(),
      fc.nat(),
      fc.nat(7),
      async (isCut, isPlain, place, bit) => {
        const bytes = (isPlain ? plain : file).slice();
        // gzip checks neither the time nor the system in its own header.
        const at = isPlain || place % bytes.length < 28 ? place % bytes.length : 40 + (place % (bytes.length - 50));
        bytes[at] ^= 1 << bit;
        const error = await rejectionOf(loadGame(game, isCut ? bytes.subarray(0, at) : bytes));
        expect(error.code).to.be.oneOf(["INVALID_FILE", "UNSUPPORTED_FORMAT", "LIMIT_EXCEEDED"]);
      },
    );
    await fc.assert(property, { seed: 19, numRuns: 150 });
    expect(game.hash()).to.equal(hash);
  });

  it("with a good checksum is loaded, or refused with a code and the game as it was", async () => {
    const game = await open({ ...fairWith(), logLevel: "silent" });
    const odd = fc.constantFrom(-1, 1e9, null, "__proto__", "constructor", [], [0], [7], [1e9], ["x"], {});
    const property = fc.asyncProperty(fc.nat(), fc.nat(), odd, async (which, where, value) => {
      const bad = await forged(file, ({ graph: { objects } }) => {
        const entry = objects[which % objects.length];
        entry[where % entry.length] = value;
      });
      const snapshot = game.snapshot();
      const hash = game.hash();
      await loadGame(game, bad).then(
        () => game.restore(snapshot),
        (error) => expect(error).to.be.instanceOf(SprocketError),
      );
      expect(game.hash()).to.equal(hash);
      snapshot.dispose();
    });
    await fc.assert(property, { seed: 19, numRuns: 60, endOnFailure: true });
  });

  it("is refused if a body's shapes lead out of their list, or if it claims too much", async () => {
    const game = await open(fairWith());
    const withShapeLinks = (link) =>
      forged(file, ({ graph, binary }) => {
        const { start, length, fields } = graph.arenas.flat().find(({ path }) => path === "bodies");
        const at = start + 4 * length * fields.findIndex(([name]) => name === "firstShape");
        new Int32Array(binary.buffer, binary.byteOffset + at, length).fill(link);
      });
    for (const link of [1e6, -7])
      expect((await rejectionOf(loadGame(game, await withShapeLinks(link)))).message).to.include("firstShape");
    const vast = file.slice();
    new DataView(vast.buffer).setUint32(12, 2 ** 31, true);
    expect((await rejectionOf(loadGame(game, vast))).code).to.equal("LIMIT_EXCEEDED");
  });
});
