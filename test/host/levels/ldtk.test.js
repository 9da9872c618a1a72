import { expect } from "chai";
import fc from "fast-check";
import { box, LoadError } from "sprocket2d";
import { damagedBytes, damagedJson } from "../resources/damage.js";
import { entity, field, FLOOR, level, project, sampler, SHEET, tile } from "./ldtk-files.js";
import { failureOf, run, useLevels } from "./support.js";

describe("an LDtk project", () => {
  const { loadFiles, newWorld, warnings } = useLevels();
  const load = (contents, others) => loadFiles({ "game.ldtk": contents, ...others });
  const place = async (contents, options) => {
    const [map, world] = [await load(contents), await newWorld()];
    return { map, world, level: world.addTilemap({ map, ...options }) };
  };
  const collidersAt = (world, x, y) => world.overlapPoint({ x, y, sensors: true }).map(({ data }) => data.collider);

  it("has a section for each level, with its layers from back to front, its neighbors and the enums", async () => {
    const map = await load(sampler());
    const [cave, forest] = map.sections;
    expect(forest).to.include({ name: "Forêt", x: 64, y: 0, width: 64, height: 48, background: "#102030" });
    expect(cave.layers.map(({ name }) => name)).to.eql(["__background", "Ground", "Decor", "Things"]);
    expect(cave.neighbors).to.eql([{ section: forest, direction: "e" }]);
    expect([map.enums, map.layers.length, warnings]).to.eql([{ Loot: ["Gold", "Épée"] }, 7, []]);
  });

  it("gives entities about their centers in the world, with every type of field", async () => {
    const contents = sampler();
    const more = [field("weight", "Float", 0.5), field("isLit", "Bool", true), field("note", "Multilines", "a\nb")];
    more.push(
      field("glow", "Color", "#ff8800"),
      field("song", "FilePath", "a 100%.ogg"),
      field("none", "String", null),
    );
    contents.levels[1].layerInstances[0].entityInstances[0].fieldInstances = [
      ...more,
      field("to", "Point", { cx: 0, cy: 0 }),
    ];
    const map = await load(contents);
    const [a, b] = map.objects;
    expect(a).to.include({ className: "Coin", name: "a", x: 24, y: 20, width: 16, height: 24, shape: "tile" });
    expect(a.properties).to.deep.include({ shiny: true, count: 3, loot: ["Épée", null], goal: { x: 24, y: 40 } });
    expect([map.object(a.properties.twin), a.properties.icon.width, a.tile.image.height]).to.eql([b, 32, 32]);
    expect(b).to.include({ x: 72, shape: "rectangle" });
    expect(b.properties).to.deep.include({
      weight: 0.5,
      isLit: true,
      note: "a\nb",
      glow: "#ff8800",
      none: null,
      to: { x: 72, y: 8 },
    });
    expect(b.properties.song).to.match(/^file:.*\/a%20100%25\.ogg$/);
  });

  it("makes colliders of IntGrid values, their groups and tile tags, in stacks too", async () => {
    for (const collision of [
      { properties: { hard: "solid" } },
      { classes: { rock: "solid" } },
      { layers: { Ground: "solid" } },
    ]) {
      const properties = { ...collision.properties, Spikes: { sensor: "spikes" } };
      const { world } = await place(sampler(), { collision: { ...collision, properties } });
      // The rules have put a picture at (24, 24), where there is no value.
      const places = [[8, 40], [120, 40], [24, 24], [8, 8]]; // prettier-ignore
      expect(places.map(([x, y]) => collidersAt(world, x, y))).to.eql([["solid"], ["solid"], [], ["spikes"]]);
    }
  });

  it("reads and edits cells across its levels, each layer on its own grid", async () => {
    const contents = sampler();
    const fine = { intGridCsv: Array.from({ length: 48 }, (_, at) => Number(at === 9)) };
    contents.levels.push(level("Under", -64, 48, { Fine: fine }));
    const properties = { intGrid: (value) => value === 1 && "solid", Spikes: { sensor: "spikes" } };
    const { world, level: placed } = await place(contents, { collision: { properties } });
    expect(placed.getCell("Decor", 0, 0)).to.include({ flipX: true, flipY: false });
    expect(placed.getTile("Ground", 7, 2).properties).to.eql({ rock: true, hard: true, intGrid: 1 });
    const { column, row } = placed.worldToCell({ x: -52, y: 60 }, "Fine");
    expect([placed.getTile("Fine", column, row).id, collidersAt(world, -52, 60), collidersAt(world, -44, 60)]).to.eql([
      1,
      ["solid"],
      [],
    ]);

    placed.fill("Ground", { x: 3, y: 2, width: 2, height: 1 }, 2);
    placed.setTile("Decor", 0, 0, null);
    expect([placed.getTile("Ground", 4, 2).className, collidersAt(world, 60, 40), collidersAt(world, 8, 8)]).to.eql([
      "water",
      [],
      [],
    ]);
    expect(() => placed.setTile("Ground", 8, 2, 1)).to.throw(/within the map's sections/);
  });

  it("loads levels from their own files, and lays a linear world edge to edge", async () => {
    const levels = ["A", "B"].map((name) => level(name, -1, -1, { Ground: FLOOR }, { bgRelPath: "sheet.png" }));
    const listed = levels.map((each) => ({
      ...each,
      layerInstances: null,
      externalRelPath: `${each.identifier}.ldtkl`,
    }));
    const map = await load(project(listed, { worldLayout: "LinearVertical" }), {
      "A.ldtkl": levels[0],
      "B.ldtkl": levels[1],
    });
    expect(map.sections.map(({ x, y, neighbors }) => [x, y, neighbors[0].direction])).to.eql([[0, 0, "s"], [0, 48, "n"]]); // prettier-ignore
    expect((await failureOf(loadFiles({ "A.ldtkl": levels[0] }))).message).to.match(/one level of an LDtk project/);
  });

  it("has all its worlds, with references between them", async () => {
    const door = entity("a", 0, 0, [field("to", "EntityRef", { entityIid: "b" })]);
    const worlds = [door, entity("b", 5, 24)].map((one, at) => ({
      identifier: ["Above", "Below"][at],
      worldLayout: "GridVania",
      levels: [level("Start", 0, 0, { Things: { entityInstances: [one] } })],
    }));
    const map = await load(project([], { worlds, worldLayout: null }));
    expect(map.worlds.map(({ name }) => name)).to.eql(["Above", "Below"]);
    expect(map.object(map.objects[0].properties.to)).to.equal(map.world("Below").objects[0]);
  });

  it("shrinks a layer with parallax towards its level's corner, as the editor does", async () => {
    const far = { gridTiles: [tile(0, 0, 0)], __opacity: 0.5 };
    const { level: placed } = await place(project([level("A", 160, 0, { Far: far })]));
    const { x, scaleX, parallax, alpha } = placed.layer("Far");
    // With the camera's center at c, the editor has the level's corner at 160 + 0.5 (c - 160).
    const [c, halfView] = [1000, 400];
    expect(x + scaleX * 160 + (c - halfView) * (1 - parallax.x)).to.equal(160 + 0.5 * (c - 160));
    expect([scaleX, parallax.y, alpha]).to.eql([0.5, 0.75, 0.5]);
  });

  it("names what it does not support", async () => {
    const contents = sampler();
    contents.defs.tilesets[0].relPath = "art.aseprite";
    contents.levels[0].fieldInstances = [field("spell", "Rune", 7)];
    contents.levels[1].layerInstances[0].__type = "Vector";
    expect((await load(contents)).sections[0].properties).to.eql({ spell: 7 });
    expect(warnings.join())
      .to.match(/"Rune"/)
      .and.match(/Aseprite/)
      .and.match(/"Vector"/);
    expect(await failureOf(load({ ...contents, jsonVersion: "0.9.3" }))).to.include({ code: "UNSUPPORTED_FORMAT" });
  });

  it("refuses sizes and stacks past the limits before it makes them", async () => {
    const huge = { __cWid: 60_000, __cHei: 60_000, __tilesetDefUid: SHEET, gridTiles: [tile(0, 0, 0)] };
    for (const Decor of [huge, { gridTiles: Array(100).fill(tile(0, 0, 0)) }]) {
      expect(await failureOf(load(project([level("A", 0, 0, { Decor })])))).to.include({ code: "LIMIT_EXCEEDED" });
    }
  });

  it("loads alike with other line ends, a byte-order mark, or its accents escaped", async () => {
    const text = JSON.stringify(sampler(), null, "\t");
    const escaped = text.replace(/[^\0-~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);
    const summaries = [];
    for (const variant of [text, text.replaceAll("\n", "\r\n"), `\ufeff${text}`, escaped]) {
      const { map, world } = await place(variant, { collision: { layers: { Ground: "solid" } } });
      summaries.push([world.hash(), map.sections[1].name, map.objects[0].properties.loot, map.tile(5).properties]);
    }
    for (const summary of summaries)
      expect(summary).to.eql([summaries[0][0], "Forêt", ["Épée", null], { Spikes: true, customData: "é\n2" }]);
  });

  for (const [name, damaged] of Object.entries({
    text: damagedBytes(JSON.stringify(sampler())),
    values: damagedJson(sampler()),
  })) {
    it(`gives a level that runs, or a coded error, when its ${name} are damaged`, async () => {
      const world = await newWorld();
      world.addBody({ x: 30, y: 20, shape: box({ width: 8, height: 8 }) });
      let loaded = 0;
      for (const contents of fc.sample(damaged, { seed: 23, numRuns: Number(process.env.DAMAGE_RUNS ?? 80) })) {
        const map = await load(String(contents)).catch((error) => error);
        if (map instanceof Error) {
          expect(map, String(contents)).to.be.instanceOf(LoadError);
          if (map.url.endsWith(".ldtk")) expect(map.code, map.message).to.not.equal("LOAD_FAILED");
          continue;
        }
        const placed = world.addTilemap({
          map,
          collision: { properties: { rock: "solid", Spikes: { sensor: "spikes" } } },
        });
        run(world, 2);
        placed.destroy();
        loaded++;
      }
      expect([loaded > 0, world.spriteCount, world.bodyCount]).to.eql([true, 0, 1]);
    });
  }
});
