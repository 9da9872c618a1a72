import { expect } from "chai";
import { expectColors, sharedRig } from "./support.js";

describe("the ready effects", () => {
  const run = sharedRig();

  it("blur a picture or a sprite by a Gaussian, at any radius and density, and after a lost context", async () => {
    const rows = await run(async ({ openStage, blur, solid, loseContext }) => {
      const { canvas, world, camera, load, shoot } = await openStage({
        window: { width: 48, height: 48 },
        graphics: { pixel_art: true },
      });
      const look = ({ at } = shoot()) => Array.from({ length: 96 }, (_, x) => [at(x, 43)[0]]);
      const sprite = world.addSprite({
        image: await load(solid("#fff", 32, 16)),
        x: 24,
        y: 24,
        scale: 0.5,
        shader: blur({ radius: 2 }),
      });
      const rows = [[2, look()]];
      sprite.shader = undefined;
      camera.effects = [blur()];
      for (const radius of [1, 2.5, 5]) {
        camera.effects[0].uniforms.radius = radius;
        rows.push([2 * radius, look()]);
      }
      await loseContext(canvas);
      return [...rows, [10, look()]];
    });
    for (const [deviation, row] of rows) {
      const bell = (offset) => Math.exp(-((offset / deviation) ** 2) / 2) / (deviation * Math.sqrt(2 * Math.PI));
      const share = (at, first, count) =>
        Array.from({ length: count }, (_, step) => bell(first + step - at)).reduce((a, b) => a + b);
      expectColors(
        row,
        row.map((_, x) => [255 * share(x, 32, 32) * share(43, 40, 16)]),
        5,
      );
    }
  });

  it("add a blurred copy of only what is bright, as bloom", async () => {
    const count = await run(async ({ openStage, bloom, solid, reference, mismatches }) => {
      const { world, hooks, shoot } = await openStage();
      world.addSprite({ x: 30, y: 48, width: 16, height: 16, tint: "#f80" });
      world.addSprite({ x: 70, y: 48, width: 16, height: 16, tint: "#666" });
      hooks.draw = (screen) => screen.applyEffects([bloom({ threshold: 0.5, strength: 0.8, radius: 5 })]);
      const expected = reference((context) => {
        context.drawImage(solid("#f80", 16), 22, 40);
        context.drawImage(solid("#666", 16), 62, 40);
        Object.assign(context, { filter: "blur(5px)", globalCompositeOperation: "lighter", globalAlpha: 0.8 });
        context.drawImage(solid("#f80", 16), 22, 40);
      });
      // Canvas 2D's own blur is only close to a Gaussian, and differs between back ends.
      return mismatches(shoot(), expected, { tolerance: 18 });
    });
    expect(count).to.equal(0);
  });

  it("grade colors as CSS filters do, or by a table", async () => {
    const counts = await run(async ({ openStage, colorGrade, grid, reference, mismatches }) => {
      const { world, camera, load, shoot } = await openStage();
      const picture = grid(
        [
          ["#48c", "#c93"],
          ["#2a2", "#e77"],
        ],
        48,
      );
      world.addSprite({ image: await load(picture), x: 48, y: 48 });
      const filtered = (filter) => reference((context) => Object.assign(context, { filter }).drawImage(picture, 0, 0));
      camera.effects = [colorGrade({ brightness: 1.2, contrast: 0.8, saturation: 1.5, hue: 1 })];
      const counts = [
        mismatches(shoot(), filtered("brightness(1.2) contrast(0.8) saturate(1.5) hue-rotate(1rad)"), { tolerance: 3 }),
      ];
      const inverse = (at) => [at % 4, at >> 4, (at >> 2) % 4].map((step) => 255 - 85 * step).concat(255);
      const data = Uint8Array.from(Array.from({ length: 64 }, (_, at) => inverse(at)).flat());
      camera.effects = [colorGrade({ table: await load({ width: 16, height: 4, data }) })];
      return [...counts, mismatches(shoot(), filtered("invert()"))];
    });
    expect(counts).to.eql([0, 0]);
  });

  it("darken towards the corners, as a vignette", async () => {
    const colors = await run(async ({ openStage, vignette }) => {
      const { camera, shoot } = await openStage({ graphics: { background: "#fff" } });
      camera.effects = [vignette({ strength: 0.8, radius: 0.5, color: "#00f" })];
      const { at } = shoot();
      return [48, 30, 12, 0].map((place) => at(place, place));
    });
    const expected = [48, 30, 12, 0].map((place) => {
      const share = Math.max(Math.abs(place + 0.5 - 48) / 24 - 1, 0);
      const left = 255 * (1 - 0.8 * share * share * (3 - 2 * share));
      return [left, left, 255];
    });
    expectColors(colors, expected);
  });

  it("outline a sprite beyond its own edges, or a picture", async () => {
    const counts = await run(async ({ openStage, outline, solid, reference, mismatches }) => {
      const { world, camera, load, shoot } = await openStage({
        window: { width: 48, height: 48 },
        graphics: { pixel_art: true },
      });
      const sprite = world.addSprite({
        image: await load(solid("#f00", 10)),
        x: 24,
        y: 24,
        shader: outline({ color: "#0f0" }),
      });
      const expected = reference((context) => {
        for (const [x, y] of [
          [36, 38],
          [40, 38],
          [38, 36],
          [38, 40],
        ])
          context.drawImage(solid("#0f0", 20), x, y);
        context.drawImage(solid("#f00", 20), 38, 38);
      });
      const counts = [mismatches(shoot(), expected)];
      camera.effects = [sprite.shader];
      sprite.shader = undefined;
      return [...counts, mismatches(shoot(), expected)];
    });
    expect(counts).to.eql([0, 0]);
  });
});
