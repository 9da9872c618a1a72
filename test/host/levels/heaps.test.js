import { expect } from "chai";
import { circle, Random } from "sprocket2d";
import { LandLayout } from "../../../host/core/generated/tiles.js";
import { Land } from "../../../host/levels/colliders/land.js";
import { run, useLevels } from "./support.js";

/** As Tiled has it, which turns a rectangle about its corner. */
function centered(x, y, width, height, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const corner = { x: x - (cos * width - sin * height) / 2, y: y - (sin * width + cos * height) / 2 };
  return { ...corner, width, height, rotation: (angle * 180) / Math.PI };
}

const STAR = Array.from({ length: 10 }, (_, n) => {
  const radius = n % 2 ? 16 : 40;
  return { x: radius * Math.cos((n * Math.PI) / 5), y: radius * Math.sin((n * Math.PI) / 5) };
});

/** Each gives object `n` of `count`, about the first patch. `next` is a random number below 1. */
const LAYOUTS = {
  "turned boxes": (n) => ({ x: 100 + (n % 60), y: 100 + n / 60, width: 60, height: 60, rotation: n }),
  "identical boxes": () => centered(128, 128, 100, 100, 0.3),
  "boxes that are each a hair larger": (n, count) => centered(128, 128, 100 + 0.04 * n * (300 / count), 100, 0),
  "thin crossing bars": (n, count, next) => centered(100 + 56 * next(), 100 + 56 * next(), 160, 2, 4 * next()),
  ellipses: (n, count, next) => ({ ...centered(50 + 150 * next(), 50 + 150 * next(), 70, 30, n), ellipse: true }),
  stars: (n, count, next) => ({ x: 50 + 150 * next(), y: 50 + 150 * next(), rotation: n, polygon: STAR }),
  "flush boxes": (n, count) => {
    const columns = Math.ceil(Math.sqrt(count));
    const size = 200 / columns;
    return { x: 20 + size * (n % columns), y: 20 + size * Math.floor(n / columns), width: size, height: size };
  },
};

/** The stretches of a line that are in any object, as distances from `x, y` and in order. */
function solidAlong(objects, x, y, alongX, alongY) {
  const stretches = objects.flatMap((object) => {
    const [cos, sin] = [Math.cos(object.angle), Math.sin(object.angle)];
    const corners = object.points.map((point) => {
      const [dx, dy] = [object.x + cos * point.x - sin * point.y - x, object.y + sin * point.x + cos * point.y - y];
      return { distance: dx * alongX + dy * alongY, height: dx * alongY - dy * alongX };
    });
    const crossings = corners.flatMap((to, at) => {
      const from = corners.at(at - 1);
      if (from.height > 0 === to.height > 0) return [];
      return from.distance + ((to.distance - from.distance) * from.height) / (from.height - to.height);
    });
    crossings.sort((a, b) => a - b);
    return crossings.flatMap((from, at) => (at % 2 ? [] : { from, to: crossings[at + 1] }));
  });
  const merged = [];
  for (const next of stretches.sort((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && next.from < last.to + 1e-3) last.to = Math.max(last.to, next.to);
    else merged.push(next);
  }
  return merged;
}

/** Reads a word of the land's records, by the names of the fields that lead to it. */
function wordOf(world, ...path) {
  const land = world.systems.use(Land);
  let [word, type] = [land.address, LandLayout.root];
  for (const name of path) {
    const [offset, fieldType] = LandLayout.records[type].fields[name];
    [word, type] = [land.core.u32[(word + offset) >> 2], fieldType];
  }
  return word;
}

describe("a heap of solid objects", () => {
  const { newWorld, loadFiles } = useLevels();

  async function heap(layout, count) {
    const random = new Random(1);
    const objects = Array.from({ length: count }, (_, n) => ({ id: n + 1, ...layout(n, count, () => random.next()) }));
    const size = { orientation: "orthogonal", tilewidth: 16, tileheight: 16, width: 16, height: 16 };
    const layers = [{ type: "objectgroup", name: "rock", objects }];
    const map = await loadFiles({ "map.tmj": { type: "map", ...size, tilesets: [], layers } });
    const world = await newWorld();
    world.addTilemap({ map, collision: { layers: { rock: "solid" } } });
    return { world, map };
  }

  for (const [name, layout] of Object.entries(LAYOUTS)) {
    it(`of ${name} has the inside and the surface of their union`, async () => {
      const { world, map } = await heap(layout, 300);
      const random = new Random(2);
      for (let ray = 0; ray < 100; ray++) {
        const [x, y, angle] = [256 * random.next(), 256 * random.next(), 7 * random.next()];
        const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
        const solid = solidAlong(map.objects, x, y, dx, dy);
        const isInside = solid.some(({ from, to }) => from < 0 && to > 0);
        expect(world.overlapPoint({ x, y }).length, `ray ${ray}`).to.equal(+isInside);

        const hits = world.castRayAll({ x: x - 400 * dx, y: y - 400 * dy, dx: 800 * dx, dy: 800 * dy });
        const entries = hits.map(({ fraction }) => 800 * fraction - 400);
        const isAt = (entry, { from }) => Math.abs(entry - from) < 1;
        const plain = solid.filter(({ from, to }, at) => to - from > 1 && !(from - solid[at - 1]?.to < 3));
        const missed = plain.filter((stretch) => !entries.some((entry) => isAt(entry, stretch)));
        // The wall of a tapering crack goes on a little past its tip.
        const beside = [-0.5, 0, 0.5].flatMap((aside) =>
          solidAlong(map.objects, x - aside * dy, y + aside * dx, dx, dy),
        );
        const ghosts = entries.filter((entry) => !beside.some((stretch) => isAt(entry, stretch)));
        expect({ missed, ghosts }, `ray ${ray}`).to.eql({ missed: [], ghosts: [] });
      }
    });

    it(`of ${name} is traced with no more work for each when there are 8 times as many`, async () => {
      const triesForEach = async (count) => {
        const { world } = await heap(layout, count);
        world.overlapPoint({ x: 128, y: 128 });
        return wordOf(world, "outliner", "partition", "tries") / count;
      };
      expect(await triesForEach(4000)).to.be.below(1.6 * (await triesForEach(500)));
    });
  }

  it("is traced once, however much of the cache it takes", async () => {
    // They lie across four patches.
    const { world } = await heap(() => centered(256, 256, 100, 100, 0), 10_000);
    const ball = world.addBody({ x: 256, y: 256, shape: circle({ radius: 6 }) });
    world.step();
    expect(Math.max(Math.abs(ball.x - 256), Math.abs(ball.y - 256))).to.be.closeTo(56, 0.5);
    const { core } = world.systems.use(Land);
    const countAreas = () => core.lengthOf(wordOf(world, "areas", "all"));
    world.overlapShape({ x: 256, y: 256, shape: circle({ radius: 1 }) });
    run(world, 3);
    world.overlapPoint({ x: 250, y: 250 });
    expect(countAreas()).to.equal(40_000);
  });
});
