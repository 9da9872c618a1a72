import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "chai";
import { box, createGame, defineScene, loadGame, saveGame, tilemap } from "sprocket2d";
import { Raster } from "../../../art/raster.js";
import { entity, FLOOR, level, project } from "./ldtk-files.js";
import { failureOf, GRAVITY, run, useLevels } from "./support.js";

const crate = box({ width: 12, height: 12 });
const collision = { layers: { Ground: "solid" } };
/** Twenty levels in a row, 64 wide, each with a floor at y = 32 and a coin. */
const road = () =>
  project(
    Array.from({ length: 20 }, (_, n) => {
      const pictured = { __tile: { tilesetUid: 1, x: 0, y: 0, w: 16, h: 16 } };
      return level(`L${n}`, 64 * n, 0, {
        Things: { entityInstances: [entity(`coin ${n}`, 32, 16, [], pictured)] },
        Ground: FLOOR,
      });
    }),
  );

describe("a world", () => {
  const { loadFiles, newWorld } = useLevels();
  const namesOf = (sections) => sections.map(({ name }) => name).join(" ");
  async function start(options) {
    const [map, world] = [await loadFiles({ "road.ldtk": road() }), await newWorld()];
    return { map, world, level: world.addTilemap({ map, collision, sections: [], ...options }) };
  }

  it("streams under a sliding box with no seam, and in one contact", async () => {
    const { world, level: placed } = await start();
    const body = world.addBody({ x: 20, y: 26, vx: 300, friction: 0, fixedRotation: true, shape: crate });
    let [begun, most] = [0, 0];
    run(
      world,
      220,
      () => placed.stream(body, 40),
      () => {
        begun += world.contactsBegun(body).length;
        most = Math.max(most, world.spriteCount);
      },
    );
    expect([begun, Math.round(body.vx), Math.round(body.y), namesOf(placed.sections)]).to.eql([
      1,
      300,
      26,
      "L16 L17 L18",
    ]);
    // Three layers for each section, and a color and a coin for each that is there.
    expect(most).to.equal(60 + 3 * 2);
    expect([world.overlapPoint({ x: 20, y: 40 }), placed.sectionAt(body).name]).to.eql([[], "L17"]);
  });

  it("tells what came and went, around several points, and lingers at the limit", async () => {
    const { level: placed } = await start({ x: 1000 });
    const stream = (...places) =>
      Object.values(
        placed.stream(
          places.map((x) => ({ x: 1000 + x, y: 20 })),
          20,
        ),
      ).map(namesOf);
    expect([stream(32, 672), stream(45), stream(41), stream(30)]).to.eql([["L0 L10", ""], ["L1", "L10"], ["", ""], ["", "L1"]]); // prettier-ignore
    expect(() => placed.setSections(["L99"])).to.throw(/no section "L99"/);
  });

  it("spawns once, keeps edits, and holds what stood in a section until that is back", async () => {
    const spawned = [];
    const { world, level: placed } = await start({ spawn: { classes: { Coin: ({ x }) => spawned.push(x) } } });
    const item = world.addBody({ x: 10, y: 26, shape: crate });
    const stay = (x) => run(world, 40, () => placed.stream({ x, y: 0 }, 10));
    stay(32);
    placed.setTile("Ground", 3, 2, null);
    stay(672);
    placed.setTile("Ground", 2, 2, null);
    stay(32);
    const solids = [24, 40, 56].map((x) => world.overlapPoint({ x, y: 40 }).length);
    expect([spawned, item.enabled, Math.round(item.y), solids]).to.eql([[32, 672], true, 26, [1, 0, 0]]);
  });

  it("lets go of a held body that the game moves to where there is ground, by way of another missing section", async () => {
    const { world, level: placed } = await start();
    const pet = world.addBody({ x: 672, y: 26, shape: crate });
    const states = [672, 992, 32].map((x) => {
      pet.x = x;
      run(world, 20, () => placed.stream({ x: 32, y: 0 }, 10));
      return pet.enabled;
    });
    expect([states, Math.round(pet.y)]).to.eql([[false, false, true], 26]);
  });

  it("goes on alike after a rewind, and in another game after a save", async () => {
    const folder = mkdtempSync(join(tmpdir(), "world-"));
    writeFileSync(join(folder, "road.ldtk"), JSON.stringify(road()));
    writeFileSync(join(folder, "sheet.png"), new Raster(64, 32).toPng());
    class Purse {
      count = 0;
      add({ x }) {
        return x % 128 === 32 && ++this.count;
      }
    }
    const scene = defineScene({
      assets: { map: tilemap(join(folder, "road.ldtk")) },
      world: { gravity: { x: 0, y: GRAVITY } },
      setup({ world, assets: { map } }) {
        const purse = new Purse();
        const placed = world.addTilemap({ map, collision, sections: [], spawn: { classes: { Coin: [purse, "add"] } } });
        world.addBody({ x: 10, y: 26, shape: crate });
        return { purse, placed, body: world.addBody({ x: 30, y: 26, vx: 300, friction: 0, shape: crate }) };
      },
      tick: (_, { placed, body }) => void placed.stream(body, 40),
    });
    const [game, other] = await Promise.all([0, 1].map(() => createGame({ scene, seed: 1, registry: { Purse } })));
    game.step(60);
    const [snapshot, bytes] = [game.snapshot(), await saveGame(game)];
    game.step(100);
    const hash = game.hash();
    game.restore(snapshot);
    await loadGame(other, bytes);
    for (const each of [game, other]) {
      each.step(100);
      expect(each.hash()).to.equal(hash);
      each.destroy();
    }
    rmSync(folder, { recursive: true });
  });

  describe("of Tiled's", () => {
    const tilesets = [{ firstgid: 1, name: "sheet", image: "sheet.png", tilewidth: 16, tileheight: 16 }];
    const room = (data, more) => ({
      ...{ type: "map", orientation: "orthogonal", tilewidth: 16, tileheight: 16, width: 2, height: 2, tilesets },
      layers: [
        { type: "tilelayer", name: "Ground", width: 2, height: 2, data },
        { type: "objectgroup", name: "Things", objects: [{ id: 1, name: "door", x: 4, y: 4, point: true }] },
      ],
      ...more,
    });
    const maps = [{ fileName: "a.tmj", x: -32, y: 0 }, { fileName: "b.tmj", x: 0, y: 0 }, { fileName: "a.tmj", x: 37, y: 3 }]; // prettier-ignore

    it("places its maps on one grid, with their tiles shared and their ground joined", async () => {
      const files = { "all.world": { type: "world", maps }, "a.tmj": room([0, 0, 1, 1]), "b.tmj": room([0, 3, 2, 2]) };
      const [map, world] = [await loadFiles(files), await newWorld()];
      const placed = world.addTilemap({ map, collision });
      expect([namesOf(map.sections), map.tiles.length, map.objects.map(({ x }) => x)]).to.eql([
        "a b a",
        8,
        [-28, 4, 41],
      ]);
      expect(map.sections[1].neighbors).to.eql([{ section: map.sections[0], direction: "w" }]);
      expect([placed.bounds, placed.getTile("Ground", -1, 1).id, placed.getTile("Ground", 1, 0).id]).to.eql([
        { x: -32, y: 0, width: 101, height: 35 },
        0,
        2,
      ]);
      expect(world.castRayAll({ x: -50, y: 25, dx: 200, dy: 0 }).map(({ x }) => Math.round(x))).to.eql([-32, 37]);
    });

    it("names the map that is wrong, and patterns, which it cannot follow", async () => {
      const wrong = await failureOf(
        loadFiles({ "all.world": { maps }, "a.tmj": room([0, 0, 1, 1]), "b.tmj": room([0, 99, 0, 0]) }),
      );
      expect(wrong.message).to.match(/b\.tmj.*tile 99/);
      const patterned = await failureOf(
        loadFiles({ "all.world": { type: "world", patterns: [{ regexp: "a(\\d)" }] } }),
      );
      expect([patterned.code, /patterns/.test(patterned.message)]).to.eql(["UNSUPPORTED_FORMAT", true]);
    });
  });
});
