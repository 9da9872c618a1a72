import { expect } from "chai";
import { addLighting, addMesh, addRope, box, buildTilemap, circle, image, mask, segment } from "sprocket2d";
import { blankImage, codeOf, openStage } from "./support.js";

describe("lights, meshes, masks and interleaved tiles", () => {
  let game, world, camera, quads;
  beforeEach(async () => ({ game, world, camera, quads } = await openStage()));
  afterEach(() => game.destroy());

  it("keep lights out of the hash, and rewind them with the world", () => {
    const body = world.addBody({ shape: circle({ radius: 2 }) });
    const [hash, dark] = [game.hash(), world.snapshot()];
    const lighting = addLighting(world, { ambient: "#123" });
    const [carried, still] = [{ body }, { x: 5 }].map((place) => lighting.addLight({ ...place, radius: 9 }));
    lighting.setShadows(body, true);
    expect(game.hash()).to.equal(hash);

    const lit = world.snapshot();
    still.x = 7;
    body.destroy();
    lighting.addDirectionalLight();
    game.step();
    expect([carried.isDestroyed, lighting.lights().length]).to.eql([true, 2]);
    world.restore(lit);
    expect([lighting.lights(), still.x]).to.eql([[carried, still], 5]);
    world.restore(dark);
    expect(lighting.isDestroyed).to.equal(true);
    expect(addLighting(world).lights()).to.eql([]);
  });

  it("rewind a mesh's and a rope's arrays and a mask's place", () => {
    const mesh = addMesh(world, { vertices: [0, 0, 9, 0, 0, 9], mask: mask({ shape: circle({ radius: 3 }) }) });
    const rope = addRope(world, { points: [0, 0, 5, 5] });
    const snapshot = world.snapshot();
    mesh.colors[0] = mesh.mask.x = 0.5;
    mesh.setGeometry({ vertices: Array(12).fill(1) });
    rope.advance(8, 8);
    rope.destroy();
    game.step();
    world.restore(snapshot);
    expect([[...mesh.vertices], mesh.colors[0], mesh.mask.x, [...rope.points]]).to.eql([
      [0, 0, 9, 0, 0, 9],
      1,
      0,
      [0, 0, 5, 5],
    ]);
  });

  it("draw only the meshes in view, and no triangle whose index has been spoiled", () => {
    const square = { vertices: [0, 0, 9, 0, 0, 9, 9, 9], indices: [0, 1, 2, 2, 1, 3] };
    addMesh(world, { ...square, x: -5 }).indices[5] = 4;
    addMesh(world, { ...square, x: -10 });
    addRope(world, { points: [0, -3, 5, -3, 9, -3], thickness: 8 });
    addRope(world, { points: [0, -30, 5, -30] });
    game.draw();
    expect(game.stats).to.include({ quads: 1 + 3, drawCalls: 1 });
  });

  it("refuse bad input at the call, and add nothing", () => {
    const lighting = addLighting(world);
    const triangle = [0, 0, 9, 0, 0, 9];
    const mistakes = [
      () => lighting.addLight({ x: 1 }),
      () => lighting.addLight({ radius: 5, color: "red" }),
      () => lighting.addLight({ radius: 5, x: NaN }),
      () => lighting.setNormalMap(blankImage(16, 16), blankImage(16, 8)),
      () => addMesh(world, { vertices: [0, 0, 9, 0] }),
      () => addMesh(world, { vertices: triangle, uvs: [0, 0] }),
      () => addMesh(world, { vertices: triangle, indices: [0, 1, 3] }),
      () => addMesh(world, { vertices: [...triangle.slice(1), Infinity] }),
      () => addRope(world, { points: [{ x: 1, y: 1 }] }),
      () => addRope(world, { points: triangle, colors: [] }),
      () => addRope(world, { points: triangle, interleaved: true }),
      () => mask({}),
      () => mask({ shape: segment({ from: { x: 0, y: 0 }, to: { x: 5, y: 0 } }) }),
      () => world.addSprite({ mask: box({ width: 1, height: 1 }) }),
      () => world.addSprite({ params: [1, 2, 3, 4, 5] }),
      () => (camera.layers = 3),
      () => image({ width: 2, height: 2, data: new Uint8Array(4) }),
    ];
    expect(mistakes.map(codeOf)).to.eql(mistakes.map(() => "INVALID_ARGUMENT"));
    expect([codeOf(() => addLighting(world)), codeOf(() => lighting.addLight({ raduis: 1 }))]).to.eql([
      "INVALID_STATE",
      "UNKNOWN_NAME",
    ]);
    expect([world.spriteCount, lighting.lights()]).to.eql([0, []]);
  });

  for (const [orientation, drop] of [
    ["orthogonal", 8],
    ["isometric", 0],
  ]) {
    it(`sort sprites among the tiles of an ${orientation} map, by where each stands`, async () => {
      const tileset = {
        image: { width: 64, height: 16, data: new Uint8Array(4096) },
        tiles: { 1: { properties: { sortOffset: 16 } } },
      };
      const rows = [
        [0, 1, 0],
        [0, 0, -1],
        [1, 0, 0],
      ];
      const map = await game.assets.load(
        buildTilemap({ orientation, tileWidth: 32, tileHeight: 16, tileset, layers: [{ name: "walls", rows }] }),
      );
      const level = world.addTilemap({ map, x: 50, y: 20, layer: 0 });
      world.setLayer(0, { sort: "y" });
      level.layer("walls").interleaved = true;
      const expected = rows.flatMap((tiles, row) =>
        tiles.flatMap((tile, column) => {
          const center = level.cellToWorld(column, row);
          return tile < 0 ? [] : { ...center, foot: center.y + drop + 16 * tile };
        }),
      );
      for (let y = 91; y > 20; y -= 6) {
        world.addSprite({
          image: blankImage(),
          x: 60,
          y,
          ...(y % 4 === 1 && { width: 16, height: 16, image: undefined }),
        });
        expected.push({ x: 60, y, foot: y });
      }
      for (const ticks of [1, 10]) {
        game.step(ticks);
        game.draw();
        const feet = quads().map((quad) => expected.find(({ x, y }) => x === quad.x && y === quad.y).foot);
        expect(feet).to.eql(expected.map(({ foot }) => foot).sort((a, b) => a - b));
      }
    });
  }
});
