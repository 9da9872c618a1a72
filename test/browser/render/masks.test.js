import { expect } from "chai";
import { expectColors, sharedRig } from "./support.js";

describe("masks", () => {
  const run = sharedRig();

  it("cut a sprite and its children as Canvas 2D clips, nested and inverted, and after a lost context", async () => {
    const { counts, drawCalls } = await run(
      async ({ openStage, mask, circle, polygon, solid, reference, mismatches, loseContext }) => {
        const { game, canvas, world, load, shoot } = await openStage();
        const image = await load(solid("#fff", 40));
        const parent = world.addSprite({
          image,
          x: 48,
          y: 48,
          angle: 0.5,
          scale: 2,
          tint: "#ff8",
          mask: mask({ shape: circle({ radius: 15 }), x: 3 }),
        });
        world.addSprite({ image, parent, x: 25, tint: "#0f0" });
        const arrow = [
          [0, 0],
          [-8, -14],
          [12, 0],
          [-8, 14],
        ];
        const hole = mask({
          shape: polygon({ points: arrow.map(([x, y]) => ({ x, y })) }),
          inverted: true,
          x: 20,
          scale: 0.5,
        });
        world.addSprite({ image, parent, x: -25, tint: "#f00", mask: hole });
        world.addSprite({ image, x: 0, y: 0, scale: 0.5 });
        const expected = reference((context) => {
          context.drawImage(solid("#fff", 10), 0, 0);
          context.translate(48, 48);
          context.rotate(0.5);
          context.scale(2, 2);
          context.arc(3, 0, 15, 0, 7);
          context.clip();
          context.drawImage(solid("#ff8", 40), -20, -20);
          context.drawImage(solid("#0f0", 40), 5, -20);
          context.beginPath();
          for (const [x, y] of arrow) context.lineTo(x / 2 - 5, y / 2);
          context.rect(-99, -99, 200, 200);
          context.clip("evenodd");
          context.drawImage(solid("#f00", 40), -45, -20);
        });
        const counts = [mismatches(shoot(), expected, { slack: 1, tolerance: 12 })];
        await loseContext(canvas);
        return {
          counts: [...counts, mismatches(shoot(), expected, { slack: 1, tolerance: 12 })],
          drawCalls: game.stats.drawCalls,
        };
      },
    );
    // Of some 3,000 pixels. Where sprites overlap, our slightly softer rim lets more of the lower one through.
    expect(Math.max(...counts)).to.be.at.most(20);
    expect(drawCalls).to.equal(3);
  });

  it("go by the alpha of an image, also one that is trimmed and packed on its side", async () => {
    const colors = await run(async ({ openStage, mask, grid, Image }) => {
      const { world, load, shoot } = await openStage();
      const { texture } = await load(
        grid(
          [
            ["#fff", "#fff", "#fff"],
            ["#fff", "#0004", "#000c"],
            ["#fff", "#0008", "#0000"],
          ],
          8,
        ),
      );
      const region = { x: 8, y: 8, width: 16, height: 16 };
      const image = new Image("frame", texture, {
        region,
        rotated: true,
        untrimmed: { x: 8, y: 0, width: 24, height: 16 },
      });
      const sprite = world.addSprite({ x: 48, y: 48, width: 90, height: 90, mask: mask({ image, scale: 2 }) });
      const { at } = shoot();
      sprite.mask.scale = 0;
      return [at(32, 40), at(48, 40), at(64, 40), at(48, 56), at(64, 56), at(80, 40), shoot().at(48, 48)];
    });
    expectColors(
      colors,
      [0, 204, 0, 68, 136, 0, 0].map((value) => [value, value, value]),
    );
  });

  it("cut a camera's picture around the center of its viewport, at any density", async () => {
    const count = await run(async ({ openStage, mask, circle, reference, mismatches }) => {
      const { world, shoot } = await openStage({ window: { width: 48, height: 48 }, graphics: { background: "#246" } });
      world.addSprite({ x: 500, y: 500, width: 10, height: 99, tint: "#f00" });
      const viewport = { x: 20, y: 4, width: 24, height: 24 };
      world.addCamera({
        viewport,
        x: 500,
        y: 500,
        zoom: 0.4,
        background: "#fff",
        mask: mask({ shape: circle({ radius: 12 }) }),
      });
      const expected = reference((context) => {
        Object.assign(context, { fillStyle: "#246" }).fillRect(0, 0, 96, 96);
        context.arc(64, 32, 24, 0, 7);
        context.clip();
        Object.assign(context, { fillStyle: "#fff" }).fillRect(0, 0, 96, 96);
        Object.assign(context, { fillStyle: "#f00" }).fillRect(60, 0, 8, 96);
      });
      return mismatches(shoot(), expected, { slack: 1, tolerance: 12 });
    });
    expect(count).to.equal(0);
  });
});
