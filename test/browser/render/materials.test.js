import { expect } from "chai";
import { expectColors, sharedRig } from "./support.js";

describe("materials", () => {
  const run = sharedRig();

  it("flash each sprite by its own amount, towards its own color, in one draw call", async () => {
    const { colors, drawCalls } = await run(async ({ openStage, solid }) => {
      const { game, world, load, shoot } = await openStage();
      const image = await load(solid("#204060"));
      const looks = [
        { flash: 0 },
        { flash: 0.5 },
        { flash: 7, tint: "#f00" },
        { flash: 0.25, flashColor: "#f00" },
        { flash: 1, alpha: 0.5 },
        { flash: 1, alpha: 0.5, blend: "additive" },
        { flash: 0.5, body: world.addBody() },
        { parent: world.addSprite({ flash: 1, flashColor: "#0f0" }) },
        { flash: 0.5, image: undefined, width: 8, height: 8, tint: "#204060" },
      ];
      looks.forEach((look, index) => world.addSprite({ image, x: 5 + 10 * index, y: 5, ...look }));
      const { at } = shoot();
      return { colors: looks.map((_, index) => at(5 + 10 * index, 5)), drawCalls: game.stats.drawCalls };
    });
    const [half, gray] = [
      [144, 160, 176],
      [128, 128, 128],
    ];
    expectColors(colors, [[32, 64, 96], half, [255, 255, 255], [88, 48, 72], gray, gray, half, [0, 255, 0], half]);
    expect(drawCalls).to.equal(1);
  });

  it("flash a sprite that has long stood still, in slot order or sorted", async () => {
    const colors = await run(async ({ openStage, solid }) => {
      const colors = [];
      for (const sort of ["depth", "y"]) {
        const { game, world, load, shoot } = await openStage();
        world.setLayer(0, { sort });
        const sprite = world.addSprite({ image: await load(solid("#000")), x: 5, y: 5, flashColor: "#08f" });
        for (const flash of [0, 1, 0.5]) {
          game.step(10);
          shoot();
          sprite.flash = flash;
          colors.push(shoot().at(5, 5));
        }
      }
      return colors;
    });
    const once = [
      [0, 0, 0],
      [0, 136, 255],
      [0, 68, 128],
    ];
    expectColors(colors, [...once, ...once]);
  });

  it("give each sprite its own params in one draw call, and link equal shaders once", async () => {
    const result = await run(async ({ openStage, solid, shader }) => {
      const { game, canvas, world, load, shoot } = await openStage();
      const image = await load(solid("#fff", 4));
      const own = shader({ fragment: "vec4 shade(vec2 uv) { return vec4(spriteParams().wyx, 1); }" });
      world.addSprites({ count: 2, image, x: [2, 6], y: 2, shader: own, params: [[1], [0, 0.2, 0, 0.4]] });
      const { at } = shoot();
      const { drawCalls } = game.stats;

      const gl = canvas.getContext("webgl2");
      let links = 0;
      gl.linkProgram = (program) => (links++, WebGL2RenderingContext.prototype.linkProgram.call(gl, program));
      const fragment = "uniform float red; vec4 shade(vec2 uv) { return vec4(red, 0, 0, 1); }";
      for (let index = 0; index < 200; index++) {
        const [x, y] = [2 + 4 * (index % 20), 10 + 4 * Math.floor(index / 20)];
        world.addSprite({ image, x, y, shader: shader({ fragment, uniforms: { red: index / 255 } }) });
      }
      shoot();
      const later = shoot();
      delete gl.linkProgram;
      return { colors: [at(2, 2), at(6, 2), later.at(6, 10), later.at(78, 46)], drawCalls, links };
    });
    expectColors(result.colors, [
      [0, 0, 255],
      [102, 51, 0],
      [1, 0, 0],
      [199, 0, 0],
    ]);
    expect(result).to.include({ drawCalls: 1, links: 1 });
  });

  it("blend as Canvas 2D does, on sprites and on the screen", async () => {
    const counts = await run(async ({ openStage, flag, grid, reference, mismatches }) => {
      const { world, hooks, load, shoot } = await openStage();
      const back = grid(
        [
          ["#48c", "#c93"],
          ["#2a2", "#777"],
        ],
        48,
      );
      const front = flag();
      front.getContext("2d").clearRect(0, 0, 8, 8);
      Object.assign(front.getContext("2d"), { fillStyle: "#a58" }).fillRect(8, 0, 8, 16);
      world.addSprite({ image: await load(back), x: 48, y: 48 });
      const image = await load(front);
      const sprite = world.addSprite({ image, x: 48, y: 48 });
      hooks.draw = (screen) => screen.image(image, { x: 32, y: 70, blend: sprite.blend, alpha: sprite.alpha });
      const modes = { screen: 0.6, exclusion: 0.6, multiply: 0.6, erase: 0.6, lighten: 1, darken: 1 };
      const counts = Object.entries(modes).map(([blend, alpha]) => {
        Object.assign(sprite, { blend, alpha });
        const expected = reference((context) => {
          context.drawImage(back, 0, 0);
          context.globalCompositeOperation = blend === "erase" ? "destination-out" : blend;
          context.globalAlpha = alpha;
          for (const y of [40, 70]) context.drawImage(front, 32, y);
          Object.assign(context, { globalCompositeOperation: "destination-over", globalAlpha: 1 }).fillRect(
            0,
            0,
            96,
            96,
          );
        });
        return [blend, mismatches(shoot(), expected)];
      });
      sprite.blend = "subtract";
      return [...counts, shoot().at(44, 44)];
    });
    expect(counts.pop()).to.eql([0, 0x88 - 0x55, 0xcc - 0x88]);
    for (const [blend, count] of counts) expect(count, blend).to.equal(0);
  });

  it("average a shrunk image, with nothing from its neighbors in an atlas of any size", async () => {
    const ranges = await run(async ({ openStage, paint }) => {
      const ranges = [];
      for (const [size, corner] of [
        [256, 64],
        [240, 37],
        [243, 37],
      ]) {
        const { world, hooks, load, shoot } = await openStage();
        // Green stripes, a quarter of the frame in all, among red neighbors.
        const sheet = paint(size, size, (context) => {
          Object.assign(context, { fillStyle: "#f00" }).fillRect(0, 0, size, size);
          Object.assign(context, { fillStyle: "#000" }).fillRect(corner, corner, 128, 128);
          context.fillStyle = "#0f0";
          for (let x = 0; x < 128; x += 4) context.fillRect(corner + x, corner, 1, 128);
          // Drivers halve an odd size too roughly to average stripes.
          if (size % 2) Object.assign(context, { fillStyle: "#004000" }).fillRect(corner, corner, 128, 128);
        });
        const image = (await load(sheet)).crop({ x: corner, y: corner, width: 128, height: 128 });
        world.addSprite({ image, x: 10.3, y: 10, scale: 0.11 });
        world.addSprite({ image, parent: world.addSprite({ x: 30, y: 10, scale: 0.07, angle: 0.4 }) });
        world.addSprite({ image, x: 50, y: 10, scale: 0.02 });
        hooks.draw = (screen) => screen.image(image, { x: 60.2, y: 3, width: 13, height: 13 });
        const { data } = shoot();
        const greens = data.filter((value, at) => at % 4 === 1 && value > 0);
        ranges.push([
          Math.max(...data.filter((_, at) => at % 4 === 0)),
          Math.min(...greens),
          Math.max(...greens),
          greens.length,
        ]);
      }
      return ranges;
    });
    for (const [red, least, most, count] of ranges) {
      expect(red).to.be.at.most(1);
      expect(
        [least, most].map((green) => Math.abs(green - 64) < 16),
        `${least} to ${most}`,
      ).to.eql([true, true]);
      expect(count).to.be.above(400);
    }
  });

  it("show raw pixels, their updates, and both after a lost context, shrunk too", async () => {
    const colors = await run(async ({ openStage, loseContext }) => {
      const { canvas, world, load, shoot } = await openStage();
      const data = new Uint8Array(4 * 32 * 32).map((_, at) => [200, 100, 0, 128][at % 4]);
      const image = await load({ width: 32, height: 32, data });
      world.addSprites({ count: 2, image, x: [20, 60], y: 20, scale: [1, 0.2] });
      const look = () => [20, 60].map((x) => shoot().at(x, 20));
      const first = look();
      data.fill(255);
      image.texture.refresh();
      const second = look();
      await loseContext(canvas);
      return [...first, ...second, ...look()];
    });
    expectColors(colors, [[100, 50, 0], [100, 50, 0], ...Array(4).fill([255, 255, 255])]);
  });

  it("draw only the layers that a camera chooses", async () => {
    const colors = await run(async ({ openStage, solid }) => {
      const { world, camera, load, shoot } = await openStage();
      const image = await load(solid("#fff"));
      world.addSprite({ image, x: 10, y: 10, tint: "#f00" });
      const foe = world.addSprite({ image, x: 20, y: 10, tint: "#0f0", layer: 1 });
      world.addSprite({ parent: foe, x: 10, width: 8, height: 8, layer: 4 });
      camera.layers = { except: [5] };
      world.addCamera({ viewport: { x: 0, y: 48, width: 96, height: 48 }, layers: [0, 5] });
      const { at } = shoot();
      return [10, 58].flatMap((y) => [10, 20, 30].map((x) => at(x, y)));
    });
    const [red, green, black] = [
      [255, 0, 0],
      [0, 255, 0],
      [0, 0, 0],
    ];
    expectColors(colors, [red, green, black, red, black, green]);
  });
});
