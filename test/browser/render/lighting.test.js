import { expect } from "chai";
import { expectColors, sharedRig } from "./support.js";

const gray = (share) => Array(3).fill(255 * share);
/** A light's strength at a distance, by its documented formula. */
const falloff = (distance, radius, power = 2) => Math.max(1 - (distance / radius) ** 2, 0) ** power;
const [LIT, DARK] = [gray(1), gray(0)];

describe("lighting", () => {
  const run = sharedRig();

  it("adds ambient, point and spot light by their formulas, in two draw calls", async () => {
    const places = [
      [20, 20],
      [35, 28],
      [20, 45],
      [70, 80],
      [90, 60],
      [60, 60],
      [5, 90],
    ];
    const { colors, drawCalls } = await run(async ({ openStage, addLighting }, places) => {
      const { game, world, shoot } = await openStage();
      world.addSprite({ x: 48, y: 48, width: 96, height: 96, tint: "#ff8080" });
      const lighting = addLighting(world, { ambient: "#002020" });
      lighting.addLight({ x: 20.5, y: 20.5, radius: 30, color: "#ff8000", intensity: 0.8 });
      lighting.addLight({ x: 70.5, y: 60.5, radius: 28, falloff: 1, color: "#00f", cone: 1, angle: Math.PI / 2 });
      const { at } = shoot();
      return { colors: places.map(([x, y]) => at(x, y)), drawCalls: game.stats.drawCalls };
    }, places);
    const expected = places.map(([x, y]) => {
      const warm = 0.8 * falloff(Math.hypot(x - 20, y - 20), 30);
      return [255 * warm, 16 + 64 * warm, 16 + (x === 70 ? 128 * falloff(20, 28, 1) : 0)];
    });
    expectColors(colors, expected);
    expect(drawCalls).to.equal(2);
  });

  it("casts the shadows that rays through the physics find, of every kind of shape", async () => {
    const { wrong, shaded } = await run(
      async ({ openStage, addLighting, box, circle, capsule, segment, polygon, chain }) => {
        const { world, shoot } = await openStage({ graphics: { background: "#fff" } });
        const points = (...pairs) => pairs.map(([x, y]) => ({ x, y }));
        const bodies = [
          [20, 46, box({ width: 8, height: 14, angle: 0.3 })],
          [70, 30, circle({ radius: 6 })],
          [60, 70, capsule({ width: 18, height: 6 })],
          [0, 0, segment({ from: { x: 30, y: 70 }, to: { x: 38, y: 72 } })],
          [40, 20, polygon({ points: points([0, 0], [12, 2], [4, 9]) })],
          [75, 45, chain({ points: points([0, 0], [4, 6], [2, 12]) })],
        ];
        for (const [x, y, shape] of bodies) world.addBody({ type: "static", x, y, shape });
        addLighting(world).addLight({ x: 47, y: 49, radius: 80, falloff: 0, softness: 0 });
        const { at } = shoot();
        // A chain is solid from one side only, so look both ways.
        const isShaded = (x, y) =>
          Boolean(
            world.castRay({ x: 47, y: 49, dx: x - 47, dy: y - 49 }) ?? world.castRay({ x, y, dx: 47 - x, dy: 49 - y }),
          );
        let [wrong, shaded] = [0, 0];
        for (let y = 1.5; y < 96; y += 2) {
          for (let x = 1.5; x < 96; x += 2) {
            const around = [-2, 0, 2].flatMap((dx) => [-2, 0, 2].map((dy) => [x + dx, y + dy]));
            if (around.some(([x, y]) => world.overlapPoint({ x, y }).length > 0)) continue;
            if (!around.every((point) => isShaded(...point) === isShaded(x, y))) continue;
            shaded += isShaded(x, y);
            wrong += Math.abs(at(x - 0.5, y - 0.5)[0] - (isShaded(x, y) ? 0 : 255)) > 2;
          }
        }
        return { wrong, shaded };
      },
    );
    expect(shaded).to.be.above(200);
    expect(wrong).to.equal(0);
  });

  it("lights a polygon across the cuts between its pieces, and shades only what is behind it", async () => {
    const [inside, behind] = await run(async ({ openStage, addLighting, polygon }) => {
      const { world, shoot } = await openStage({ graphics: { background: "#fff" } });
      const ring = Array.from({ length: 20 }, (_, n) => [20 * Math.cos(n / 3.2), 20 * Math.sin(n / 3.2)]);
      // prettier-ignore
      const tee = [[-20, -20], [-10, -20], [-10, -8], [20, -8], [20, 8], [-10, 8], [-10, 20], [-20, 20]];
      [ring, tee].forEach((pairs, n) => {
        const shape = polygon({ points: pairs.map(([x, y]) => ({ x, y })) });
        world.addBody({ type: "static", x: 48, y: 24 + 48 * n, shape });
      });
      const lighting = addLighting(world);
      lighting.addLight({ x: -2000, y: 48, radius: 3000, falloff: 0, softness: 0 });
      const { at } = shoot();
      const across = (xs) => xs.flatMap((x) => [at(x, 22), at(x, 26), at(x, 72)]);
      return [across([34, 42, 50, 58, 62]), across([76, 90])];
    });
    expectColors(inside, Array(15).fill(LIT));
    expectColors(behind, Array(6).fill(DARK));
  });

  it("widens a shadow's edge with the distance behind what casts it, as a source of that size would", async () => {
    const rows = await run(async ({ openStage, addLighting, box }) => {
      const { world, shoot } = await openStage({ graphics: { background: "#fff" } });
      world.addBody({ type: "static", x: 39, y: 88, shape: box({ width: 2, height: 80 }) });
      addLighting(world).addLight({ x: 0, y: 48, radius: 200, falloff: 0, softness: 8 });
      const { at } = shoot();
      return [50, 90].map((x) => Array.from({ length: 40 }, (_, index) => at(x, 28 + index)[0]));
    });
    [50.5, 90.5].forEach((x, index) => {
      const halfWidth = (8 * (x - 40)) / 40;
      const expected = rows[index].map((_, row) => {
        const share = Math.min(Math.max((19.5 - row) / (2 * halfWidth) + 0.5, 0), 1);
        return [255 * share * share * (3 - 2 * share)];
      });
      expectColors(
        rows[index].map((value) => [value]),
        expected,
        16,
      );
    });
  });

  it("takes shadows from static bodies and tiles, as edited, unless told otherwise", async () => {
    const colors = await run(async ({ openStage, addLighting, box, buildTilemap, solid }) => {
      const { game, world, shoot } = await openStage({ graphics: { background: "#fff" } });
      const shape = box({ width: 8, height: 8 });
      const wall = world.addBody({ type: "static", x: 68, y: 44, shape });
      const crate = world.addBody({ x: 44, y: 20, shape, gravityScale: 0 });
      world.addBody({ type: "static", x: 44, y: 68, shape, sensor: true });
      const layers = [{ name: "walls", rows: [...Array(5).fill("   "), "  #"] }];
      const tiles = buildTilemap({
        tileWidth: 8,
        tileHeight: 8,
        tileset: { image: solid("#fff") },
        layers,
        legend: { "#": 0 },
      });
      const level = world.addTilemap({ map: await game.assets.load(tiles), collision: { layers: { walls: "solid" } } });
      const lighting = addLighting(world);
      const light = lighting.addLight({ x: 44, y: 44, radius: 90, falloff: 0, softness: 1 });
      const look = () => {
        const { at } = shoot();
        return [at(90, 44), at(44, 3), at(44, 90), at(3, 44)];
      };
      const colors = [look(), [shoot().at(68, 44), shoot().at(20, 44)]];
      lighting.setShadows(wall, false);
      lighting.setShadows(crate, true);
      level.setTile("walls", 2, 5, null);
      colors.push(look());
      level.setTile("walls", 2, 5, 0);
      light.body = crate;
      light.teleport(0, 24);
      colors.push(look());
      lighting.setShadows(level.collider("solid"), false);
      return [...colors, look()];
    });
    expectColors(colors[0], [DARK, LIT, LIT, DARK]);
    expectColors(colors[1], [LIT, LIT]);
    expectColors(colors[2], [LIT, DARK, LIT, LIT]);
    expectColors(colors[3], [LIT, LIT, LIT, DARK]);
    expectColors(colors[4], [LIT, LIT, LIT, LIT]);
  });

  it("shades along a directional light, from things out of view too", async () => {
    const colors = await run(async ({ openStage, addLighting, box }) => {
      const { world, shoot } = await openStage({ graphics: { background: "#fff" } });
      const shape = box({ width: 10, height: 10 });
      world.addBody({ type: "static", x: 20, y: 50, shape });
      world.addBody({ type: "static", x: -260, y: -300, shape });
      addLighting(world).addDirectionalLight({ angle: Math.PI / 4, intensity: 0.5, softness: 0.2 });
      const { at } = shoot();
      return [at(5, 35), at(20, 50), at(50, 80), at(50, 50), at(70, 30), at(90, 20)];
    });
    expectColors(colors, [gray(0.5), gray(0.5), DARK, gray(0.5), DARK, gray(0.5)]);
  });

  it("bends light by a normal map, for each light's color, however the image is turned, flipped or packed", async () => {
    const colors = await run(async ({ openStage, addLighting, solid, Image }) => {
      const { world, load, shoot } = await openStage();
      const image = await load(solid("#fff", 12));
      const lighting = addLighting(world);
      // It leans right by 0.6 and up by 0.48.
      lighting.setNormalMap(image, await load(solid("rgb(204 189 209)", 12)));
      lighting.addDirectionalLight({ angle: Math.PI, height: 0, color: "#800000" });
      lighting.addDirectionalLight({ angle: Math.PI / 2, height: 75, color: "#008000" });
      const packed = new Image("packed", image.texture, { rotated: true });
      const looks = [
        {},
        { flipX: true },
        { angle: Math.PI / 2 },
        { image: packed },
        { scale: 0.3 },
        { image: await load(solid("#fff")) },
      ];
      looks.forEach((look, index) => world.addSprite({ image, x: 8 + 16 * index, y: 8, ...look }));
      const { at } = shoot();
      return looks.map((_, index) => at(8 + 16 * index, 8));
    });
    const lit = (right, up) => [128 * (0.64 + right), 128 * (0.64 + 0.8 * up), 0];
    expectColors(colors, [
      lit(0.6, 0.48),
      lit(-0.6, 0.48),
      lit(0.48, -0.6),
      lit(0.6, 0.48),
      lit(0.6, 0.48),
      [128, 128, 0],
    ]);
  });

  it("leaves alone what glows, adds or flashes, the screen, and a camera that is not lit", async () => {
    const colors = await run(async ({ openStage, addLighting, solid, shader }) => {
      const { world, hooks, load, shoot } = await openStage();
      const image = await load(solid("#666"));
      addLighting(world, { ambient: "#333" });
      const plain = shader({ fragment: "vec4 shade(vec2 uv) { return source(uv); }" });
      const looks = [
        {},
        { shader: plain },
        { glow: 1 },
        { glow: 2 },
        { parent: world.addSprite({ glow: 0.5 }) },
        { blend: "additive" },
        { flash: 1 },
      ];
      looks.forEach((look, index) => world.addSprite({ image, x: 5 + 10 * index, y: 5, ...look }));
      world.addCamera({ viewport: { x: 0, y: 48, width: 96, height: 48 }, lit: false });
      hooks.draw = (screen) => screen.image(image, { x: 80, y: 0 });
      const { at } = shoot();
      return [...looks.map((_, index) => at(5 + 10 * index, 5)), at(84, 4), at(5, 53)];
    });
    expectColors(colors, [0.08, 0.08, 0.4, 0.8, 0.24, 0.4, 1, 0.4, 0.4].map(gray));
  });

  it("lights each camera's own view, through effects, between ticks, and after a lost context", async () => {
    const colors = await run(async ({ openStage, addLighting, loseContext, vignette }) => {
      const { game, canvas, world, camera, shoot } = await openStage({ graphics: { background: "#fff" } });
      const body = world.addBody({ x: 1000, y: -500, vx: 1200, gravityScale: 0 });
      addLighting(world).addLight({ body, radius: 20 });
      Object.assign(camera, { viewport: { x: 0, y: 0, width: 48, height: 96 }, x: 1010, y: -500 });
      const effects = [vignette({ strength: 0 })];
      world.addCamera({
        viewport: { x: 48, y: 0, width: 48, height: 96 },
        x: 1010,
        y: -510,
        zoom: 2,
        angle: Math.PI,
        effects,
      });
      const look = ({ at }) => [at(24, 48), at(34, 48), at(72, 28), at(72, 48)];
      const first = look(shoot(1.5 / 60));
      await loseContext(canvas);
      body.teleport(1010, -500);
      game.draw();
      return [...first, ...look(shoot())];
    });
    const distances = [Math.hypot(0.5, 0.5), Math.hypot(10.5, 0.5), Math.hypot(0.25, 0.25), Math.hypot(0.25, 10.25)];
    expectColors(
      colors,
      [...distances, ...distances].map((distance) => gray(falloff(distance, 20))),
    );
  });

  it("lights pixel art one whole pixel of the art at a time", async () => {
    const colors = await run(async ({ openStage, addLighting }) => {
      const { world, shoot } = await openStage({
        window: { width: 24, height: 24 },
        graphics: { background: "#fff", pixel_art: true },
      });
      addLighting(world).addLight({ x: 0, y: 0.5, radius: 10 });
      const { at } = shoot();
      return Array.from({ length: 40 }, (_, x) => at(x, x % 4));
    });
    expectColors(
      colors,
      colors.map((_, x) => gray(falloff((x >> 2) + 0.5, 10))),
    );
  });
});
