import { expect } from "chai";
import { expectColors, sharedRig } from "./support.js";

describe("meshes and ropes", () => {
  const run = sharedRig();

  it("map an image over triangles as Canvas 2D does, in the sprites' order and draw call, and after a lost context", async () => {
    const { counts, drawCalls } = await run(
      async ({ openStage, addMesh, flag, solid, reference, mismatches, loseContext }) => {
        const { game, canvas, world, load, shoot } = await openStage();
        const block = await load(solid("#888", 20));
        world.addSprite({ image: block, x: 60, y: 50, depth: 1 });
        const geometry = {
          vertices: [0, 0, 64, 16, 16, 32, 80, 48],
          uvs: [0, 0, 1, 0, 0, 1, 1, 1],
          indices: [0, 1, 2, 3, 2, 1],
        };
        addMesh(world, { ...geometry, image: await load(flag(), { filter: "nearest" }), x: 10, y: 10, angle: 0.2 });
        world.addSprite({ image: block, x: 20, y: 20, depth: -1 });
        const expected = reference((context) => {
          context.drawImage(solid("#888", 20), 10, 10);
          context.save();
          context.translate(10, 10);
          context.rotate(0.2);
          context.transform(2, 0.5, 1, 2, 0, 0);
          Object.assign(context, { imageSmoothingEnabled: false }).drawImage(flag(), 0, 0);
          context.restore();
          context.drawImage(solid("#888", 20), 50, 40);
        });
        const counts = [mismatches(shoot(), expected, { slack: 1 })];
        await loseContext(canvas);
        return { counts: [...counts, mismatches(shoot(), expected, { slack: 1 })], drawCalls: game.stats.drawCalls };
      },
    );
    // The two rasterizers may differ at the tip of a sheared corner.
    expect(Math.max(...counts)).to.be.at.most(4);
    expect(drawCalls).to.equal(1);
  });

  it("blend the colors of their vertices, under tint, flash and light, and between ticks", async () => {
    const colors = await run(async ({ openStage, addMesh, addLighting }) => {
      const { world, hooks, shoot } = await openStage();
      const mesh = addMesh(world, {
        vertices: [0, 0, 80, 0, 0, 80],
        colors: [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0.5],
        x: 0.5,
        y: 0.5,
      });
      const colors = [shoot().at(20, 40)];
      hooks.tick = () => (mesh.vertices[2] = 240);
      colors.push(shoot(1.5 / 60).at(40, 40));
      Object.assign(mesh, { tint: "#00ffff", flash: 0.5, interpolated: false });
      addLighting(world, { ambient: "#808080" });
      return [...colors, shoot().at(60, 40)];
    });
    expectColors(colors, [
      [64, 64, 64],
      [64, 64, 64],
      [96, 112, 112],
    ]);
  });

  it("lay a rope along its points as Canvas 2D strokes them", async () => {
    const count = await run(async ({ openStage, addRope, reference, mismatches }) => {
      const { world, shoot } = await openStage();
      const points = [
        [10, 80],
        [30, 30],
        [60, 20],
        [80, 50],
        [70, 85],
      ];
      addRope(world, { points: points.map(([x, y]) => ({ x, y })), thickness: 10, tint: "#fa0" });
      const expected = reference((context) => {
        for (const point of points) context.lineTo(...point);
        Object.assign(context, { lineWidth: 10, strokeStyle: "#fa0" }).stroke();
      });
      return mismatches(shoot(), expected, { slack: 1 });
    });
    expect(count).to.equal(0);
  });

  it("stretch or repeat a rope's image, and taper and fade a trail", async () => {
    const { count, colors } = await run(async ({ openStage, addRope, flag, reference, mismatches }) => {
      const { world, load, shoot } = await openStage();
      const image = await load(flag(), { filter: "nearest" });
      addRope(world, { image, points: [0, 8, 32, 8, 64, 8] });
      addRope(world, { image, points: [0, 28, 32, 28, 64, 28], repeats: true });
      const expected = reference((context) => {
        Object.assign(context, { imageSmoothingEnabled: false }).drawImage(flag(), 0, 0, 64, 16);
        for (const x of [0, 32]) context.drawImage(flag(), x, 20);
      });
      const count = mismatches(shoot(), expected);
      const trail = addRope(world, { points: Array(6).fill(0), thickness: [20, 0], colors: ["#f00", "#00f0"] });
      for (const x of [80.5, 40.5, 0.5]) trail.advance(x, 70);
      const { at } = shoot();
      return { count, colors: [at(40, 70), at(40, 74), at(40, 76), at(0, 78)] };
    });
    expect(count).to.equal(0);
    expectColors(
      colors,
      [
        [64, 0, 64],
        [64, 0, 64],
        [0, 0, 0],
        [255, 0, 0],
      ],
      4,
    );
  });
});
