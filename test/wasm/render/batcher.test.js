import { expect } from "chai";
import fc from "fast-check";
import { BatchField, DrawField, Fill, PenField } from "../../../host/core/generated/sprites.js";
import { openSprites } from "./support.js";

const SEEDED = { seed: 5, numRuns: 25 };
const between = (min, max) => fc.integer({ min: min * 8, max: max * 8 }).map((eighths) => eighths / 8);

describe("the sprite module's exports", () => {
  it("turn and scale a quad about its pivot, in the vector path and in the general one", async () => {
    const pose = fc.record({ x: between(20, 80), y: between(20, 80), angle: between(-20, 20), scaleX: between(-3, 3) });
    const check = async (poses, parallaxX) => {
      const { add, draw } = await openSprites();
      for (const pose of poses) add({ ...pose, scaleY: 2, parallaxX });
      const quads = draw();
      expect(quads).to.have.length(poses.length);
      poses.forEach(({ x, y, angle, scaleX }, index) => {
        const [ax, ay] = [16 * scaleX * Math.cos(angle), 16 * scaleX * Math.sin(angle)];
        const [bx, by] = [-16 * Math.sin(angle), 16 * Math.cos(angle)];
        const expected = { ax, ay, bx, by, x: x - (ax + bx) / 2, y: y - (ay + by) / 2 };
        for (const name in expected) expect(quads[index][name], name).to.be.closeTo(expected[name], 1e-3);
      });
    };
    await fc.assert(fc.asyncProperty(fc.array(pose, { maxLength: 9 }), fc.constantFrom(1, 0.5), check), SEEDED);
  });

  it("keep every sprite that touches the view, and none that is far from it", async () => {
    const { add, draw } = await openSprites();
    const places = Array.from({ length: 61 * 61 }, (_, id) => ({
      id,
      x: 3 * (id % 61) - 40,
      y: 3 * Math.floor(id / 61) - 40,
    }));
    places.forEach(add);
    const drawn = draw().map(({ id }) => id);
    const within = (x, y) =>
      places.filter((at) => Math.abs(at.x - 50) < 50 + x && Math.abs(at.y - 50) < 50 + y).map(({ id }) => id);
    expect(drawn).to.include.members(within(8, 4));
    expect(within(11, 11)).to.include.members(drawn);
  });

  it("order by layer, y where asked, depth and creation, also in reused slots", async () => {
    const few = fc.constantFrom(-1000.5, -1, -0, 0, 0.25, 1, 3e9);
    const sprite = fc.record({ layer: fc.constantFrom(-2, 0, 1, 7), depth: few, y: between(0, 2), dies: fc.boolean() });
    const check = async (specs) => {
      const { wasm, sprites, add, draw } = await openSprites();
      wasm.setLayer(sprites, 1, 1, 1, 1);
      const half = specs.length >> 1;
      const make = ({ dies: _, ...spec }, id) => add({ ...spec, id });
      const slots = specs.slice(0, half).map(make);
      draw();
      slots.forEach((slot, id) => specs[id].dies && wasm.removeSprite(sprites, slot));
      specs.slice(half).forEach((spec, index) => make(spec, half + index));
      const expected = specs
        .map((spec, id) => ({ ...spec, id }))
        .filter(({ dies, id }) => !dies || id >= half)
        .sort((a, b) => a.layer - b.layer || (a.layer === 1 && a.y - b.y) || a.depth - b.depth)
        .map(({ id }) => id);
      // The second frame may take the path for sprites that are already in order.
      for (let frame = 0; frame < 2; frame++) expect(draw().map(({ id }) => id)).to.deep.equal(expected);
    };
    await fc.assert(fc.asyncProperty(fc.array(sprite, { maxLength: 200, size: "max" }), check), SEEDED);
  });

  it("draw still sprites as freshly packed ones, whatever moves, dies or comes into view", async () => {
    const place = fc.record({ x: between(-150, 250), y: between(-150, 250) });
    const event = fc.record({ kind: fc.constantFrom("move", "add", "remove", "pan", "wait"), which: fc.nat(), place });
    const check = async (places, events) => {
      const { wasm, sprites, add, move, setView, draw } = await openSprites();
      const alive = [];
      let made = 0;
      const make = (at) => alive.push({ ...at, id: ++made, slot: add({ ...at, id: made }) });
      places.forEach(make);
      let corner = { x: 0, y: 0 };
      for (const { kind, which, place } of events) {
        for (let tick = kind === "wait" ? 6 : 1; tick > 0; tick--) wasm.keepPoses(sprites);
        const index = which % alive.length;
        if (kind === "move") move(Object.assign(alive[index], place).slot, place);
        if (kind === "add") make(place);
        if (kind === "remove") wasm.removeSprite(sprites, alive.splice(index, 1)[0].slot);
        if (kind === "pan") corner = { x: place.x / 5, y: place.y / 5 };
        setView({ left: corner.x, top: corner.y, right: corner.x + 100, bottom: corner.y + 100 });
        const isSeen = ({ x, y }) => Math.abs(x - corner.x - 50) < 58 && Math.abs(y - corner.y - 50) < 54;
        const drawn = draw().map(({ id, x, y }) => ({ id, x: x + 8, y: y + 4 }));
        expect(drawn.filter(isSeen)).to.deep.equal(alive.filter(isSeen).map(({ id, x, y }) => ({ id, x, y })));
      }
    };
    const many = (item, minLength) => fc.array(item, { minLength, maxLength: 2 * minLength });
    await fc.assert(fc.asyncProperty(many(place, 200), many(event, 30), check), SEEDED);
  });

  it("draw a newer sprite in front even when it takes an older slot", async () => {
    const { wasm, sprites, add, draw } = await openSprites();
    const [first] = [1, 2, 3].map((id) => add({ id }));
    draw();
    draw();
    wasm.removeSprite(sprites, first);
    expect(add({ id: 4 })).to.equal(first);
    expect(draw().map(({ id }) => id)).to.deep.equal([2, 3, 4]);
  });

  for (const [path, parallaxX] of [
    ["vector", 1],
    ["general", 0.5],
  ]) {
    it(`blend from the kept pose, turning the short way, in the ${path} path`, async () => {
      const { wasm, sprites, add, move, setView, draw } = await openSprites();
      const slot = add({ x: 20, y: 40, angle: Math.PI - 0.1, parallaxX });
      wasm.keepPoses(sprites);
      move(slot, { x: 60, y: 80, angle: 0.3 - Math.PI });
      add({ x: 70, y: 30, parallaxX });
      setView({ alpha: 0.25 });
      const [moved, born] = draw();
      // A quarter of the way is half a turn, so the quad starts at its lower right.
      expect([moved.x, moved.y, moved.ax].map((value) => Math.round(100 * value))).to.deep.equal([3800, 5400, -1600]);
      expect([born.x, born.y]).to.deep.equal([62, 26]);
    });
  }

  it("start a draw call only for a seventeenth texture or another material", async () => {
    const { core, wasm, batch, pointer, assign, quads } = await openSprites();
    const pen = pointer(batch, BatchField.pen) >> 2;
    assign(pen, PenField, { ax: 1, by: 1 });
    const addQuad = (fill, texture) =>
      wasm.addQuad(batch, wasm.addRegion(batch, fill, texture, 0, 0, 1, 1, 0, 0), 5, 5, 1, 0, 0, 1, -1);
    const sixteen = [...Array(16).keys()];
    for (const texture of [...sixteen, 3, 0]) addQuad(Fill.Image, texture);
    addQuad(Fill.Solid, 99);
    for (const texture of [16, 3]) addQuad(Fill.Image, texture);
    core.i32[pen + PenField.material] = 2;
    addQuad(Fill.Image, 3);
    wasm.splitIntoDraws(batch, 0, 22, 0, 22, 16);

    const list = pointer(batch, BatchField.draws);
    const draws = Array.from({ length: core.lengthOf(list) }, (_, index) => {
      const draw = core.i32.subarray(core.itemsOf(list) + index * DrawField.STRIDE);
      const textures = [...draw.subarray(DrawField.textures, DrawField.textures + draw[DrawField.textureCount])];
      return [draw[DrawField.first], draw[DrawField.count], textures];
    });
    expect(draws).to.deep.equal([
      [0, 19, sixteen],
      [19, 2, [16, 3]],
      [21, 1, [3]],
    ]);
    expect(quads().map(({ unit }) => unit)).to.deep.equal([...sixteen, 3, 0, 0, 0, 1, 0]);
  });

  it("find a number that is not finite at any place in a column", async () => {
    const { core, wasm } = await openSprites();
    const list = core.heap.createWordList(core.heap.createArena(), 0);
    core.heap.reserveList(list, 16);
    const start = core.itemsOf(list);
    for (let bad = 0; bad < 12; bad++) {
      core.f32.fill(1, start, start + 16)[start + bad] = [NaN, -Infinity, 2e15][bad % 3];
      expect(wasm.areWithin(4 * start, 11, 1e15), `at ${bad}`).to.equal(bad < 11 ? 0 : 1);
    }
  });
});
