import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { createWorld, tilemap } from "../../../host/index.js";
import { compareLdtk } from "../ldtk-picture.js";

/** The share of a scaled background that may differ: a few whole rows and columns fall between two of its pixels. */
const RESAMPLED = 0.05;

/** Every LDtk project loads with all its entities, is solid where its IntGrids say, and looks as its JSON describes. */
export default async function (corpus) {
  const { assets } = await corpus.game();
  const page = await corpus.page();
  const read = (file) => JSON.parse(readFileSync(corpus.pathOf(file), "utf8"));

  for (const file of corpus.files(/\.ldtk$/)) {
    await corpus.check(file, async () => {
      const map = await assets.load(tilemap(file));
      const project = read(file);
      const levels = (project.worlds[0] ?? project).levels.map((level) =>
        level.layerInstances ? level : read(posix.join(posix.dirname(file), level.externalRelPath)),
      );
      const world = await createWorld();
      try {
        world.addTilemap({ map, collision: { properties: { intGrid: "solid" } } });
        levels.forEach((level, at) => checkLevel(level, map.sections[at], map, world));
      } finally {
        world.destroy();
      }
      const { pixels, wrong, resampled, scaledPixels } = await page.evaluate(compareLdtk, `/corpus/${file}`);
      const note = `${levels.length} levels, ${map.objects.length} entities, ${wrong + resampled} of ${pixels} pixels differ`;
      assert.ok(wrong === 0 && resampled <= RESAMPLED * scaledPixels, note);
      return note;
    });
  }
}

function checkLevel({ layerInstances, __neighbours }, section, map, world) {
  assert.ok(section.neighbors.length >= __neighbours.length, `${section.name} has lost a neighbor.`);
  for (const { iid, __identifier, fieldInstances } of layerInstances.flatMap((layer) => layer.entityInstances)) {
    const { className, properties } = map.object(iid);
    assert.equal(className, __identifier);
    for (const { __identifier: name, __type, __value } of fieldInstances) {
      if (__type === "EntityRef" && __value) assert.equal(map.object(properties[name]).name, __value.entityIid);
      else if (/^(Array<)?(Int|Float|Bool|String|Multilines|Color|\w+Enum)/.test(__type))
        assert.deepEqual(properties[name], __value);
      else assert.ok(name in properties, `${className} lacks "${name}".`);
    }
  }

  const grids = layerInstances.filter(({ __type }) => __type === "IntGrid");
  const valueAt = (x, y, { intGridCsv, __cWid, __gridSize }) =>
    intGridCsv[Math.floor(y / __gridSize) * __cWid + Math.floor(x / __gridSize)];
  for (let y = 4; y < section.height; y += 8) {
    for (let x = 4; x < section.width; x += 8) {
      // A level's last cells may reach past its edge, and over the next level's first.
      if (Math.min(x, y) < 16) continue;
      const isSolid = world.overlapPoint({ x: section.x + x, y: section.y + y }).length > 0;
      assert.equal(
        isSolid,
        grids.some((grid) => valueAt(x, y, grid) > 0),
        `${section.name} at (${x}, ${y})`,
      );
    }
  }
}
