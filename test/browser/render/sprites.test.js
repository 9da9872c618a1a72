import { expect } from "chai";
import { sharedRig } from "./support.js";

describe("sprites, against Canvas 2D", () => {
  const run = sharedRig();

  it("are placed by pivot, scale, flip and angle", async () => {
    const counts = await run(async ({ openStage, flag, reference, mismatches }) => {
      const { world, load, shoot } = await openStage();
      const image = await load(flag());
      const cases = [
        {},
        { angle: 0.7 },
        { scaleX: 2, scaleY: 0.75, angle: -2 },
        { flipX: true },
        { flipY: true, angle: 1 },
      ];
      return [...cases, { pivot: { x: 0, y: 1 }, flipX: true, angle: 4 }, { width: 64, height: 8 }].map((options) => {
        const sprite = world.addSprite({ image, x: 48, y: 44, ...options });
        const actual = shoot();
        sprite.destroy();
        const {
          angle = 0,
          scaleX = 1,
          scaleY = 1,
          flipX,
          flipY,
          pivot = { x: 0.5, y: 0.5 },
          width = 32,
          height = 16,
        } = options;
        const expected = reference((context) => {
          context.translate(48, 44);
          context.rotate(angle);
          context.scale(flipX ? -scaleX : scaleX, flipY ? -scaleY : scaleY);
          context.drawImage(flag(), -pivot.x * width, -pivot.y * height, width, height);
        });
        return mismatches(actual, expected, { slack: angle || options.width ? 1 : 0, tolerance: angle ? 8 : 2 });
      });
    });
    expect(counts).to.deep.equal([0, 0, 0, 0, 0, 0, 0]);
  });

  it("inherit a parent's transform, shear included, and its alpha, under a turned and zoomed camera", async () => {
    const count = await run(async ({ openStage, flag, reference, mismatches }) => {
      const { world, camera, load, shoot } = await openStage();
      const body = world.addBody({ type: "static", x: 500, y: 300, angle: 0.2 });
      const parent = world.addSprite({ body, x: 4, angle: 0.3, scaleX: 1.5, flipY: true, alpha: 0.5 });
      world.addSprite({ image: await load(flag()), parent, x: 6, y: -3, angle: 0.8 });
      Object.assign(camera, { x: 510, y: 305, zoom: 1.5, angle: -0.4 });
      const expected = reference((context) => {
        const view = new DOMMatrix("translate(48px, 48px) scale(1.5) rotate(0.4rad) translate(-510px, -305px)");
        const chain = "translate(500px, 300px) rotate(0.2rad) translate(4px) rotate(0.3rad) scale(1.5, -1)";
        context.setTransform(view.multiply(new DOMMatrix(`${chain} translate(6px, -3px) rotate(0.8rad)`)));
        Object.assign(context, { globalAlpha: 0.5 }).drawImage(flag(), -16, -8);
      });
      return mismatches(shoot(), expected, { slack: 1, tolerance: 8 });
    });
    expect(count).to.equal(0);
  });

  it("keep their order among shapes, through more textures than there are units", async () => {
    const result = await run(async ({ openStage, solid, reference, mismatches }) => {
      const { game, world, load, shoot } = await openStage();
      const items = Array.from({ length: 60 }, (_, n) => ({
        color: `#${((n * 0x3f5a7b + 0x204060) % 0x1000000).toString(16).padStart(6, "0")}`,
        isShape: n % 5 === 0,
        place: { x: 12 + ((n * 29) % 72), y: 12 + ((n * 17) % 72), layer: n % 3, depth: (n * 7) % 4 },
      }));
      for (const { color, isShape, place } of items) {
        world.addSprite({
          ...place,
          ...(isShape ? { width: 24, height: 24, tint: color } : { image: await load(solid(color, 24)) }),
        });
      }
      items.sort((a, b) => a.place.layer - b.place.layer || a.place.depth - b.place.depth);
      const expected = reference((context) => {
        for (const { color, place } of items) context.drawImage(solid(color, 24), place.x - 12, place.y - 12);
      });
      return [mismatches(shoot(), expected), game.stats.drawCalls];
    });
    expect(result).to.deep.equal([0, 48 / 16]);
  });

  it("blend normally, additively and by multiplying, with tint and alpha", async () => {
    const count = await run(async ({ openStage, solid, reference, mismatches }) => {
      const { world, load, shoot } = await openStage({ graphics: { background: "#4080c0" } });
      const image = await load(solid("#ff804099", 24));
      const modes = { normal: "source-over", additive: "lighter", multiply: "multiply" };
      Object.keys(modes).forEach((blend, n) =>
        world.addSprite({ image, blend, x: 20 + 28 * n, y: 48, alpha: 0.75, tint: "#80ffff" }),
      );
      const expected = reference((context) => {
        context.drawImage(solid("#4080c0", 96), 0, 0);
        Object.values(modes).forEach((globalCompositeOperation, n) => {
          Object.assign(context, { globalCompositeOperation, globalAlpha: 0.75 }).drawImage(
            solid("#80804099", 24),
            8 + 28 * n,
            36,
          );
        });
      });
      return mismatches(shoot(), expected);
    });
    expect(count).to.equal(0);
  });

  it("have no dark fringe when turned and filtered, and fade once when additive", async () => {
    const [darkest, added] = await run(async ({ openStage, paint, solid }) => {
      const white = await openStage({ graphics: { background: "#fff" } });
      const disc = paint(
        32,
        32,
        (context) => (context.arc(16, 16, 11, 0, 7), Object.assign(context, { fillStyle: "#fff" }).fill()),
      );
      for (const [n, source] of [disc, disc.toDataURL()].entries()) {
        white.world.addSprite({ image: await white.load(source), x: 25.3 + 44 * n, y: 48, angle: 0.5, scale: 1.7 });
      }
      const darkest = white.shoot().data.reduce((a, b) => Math.min(a, b));
      const black = await openStage();
      black.world.addSprite({ image: await black.load(solid("#fff")), x: 48, y: 48, alpha: 0.5, blend: "additive" });
      return [darkest, black.shoot().at(48, 48)];
    });
    expect(darkest).to.be.at.least(254);
    for (const channel of added) expect(channel).to.be.closeTo(128, 1);
  });

  it("draw a rotated, trimmed frame as the unpacked image, in all four flips and on both paths", async () => {
    const counts = await run(async ({ openStage, paint, flag, Image, reference, mismatches }) => {
      const { world, load, shoot } = await openStage();
      const page = paint(40, 40, (context) => {
        Object.assign(context, { fillStyle: "#f0f" }).fillRect(0, 0, 40, 40);
        context.setTransform(0, 1, -1, 0, 5 + 16, 3);
        context.drawImage(flag(), 0, 0);
      });
      const image = new Image("frame", (await load(page)).texture, {
        region: { x: 5, y: 3, width: 16, height: 32 },
        rotated: true,
        untrimmed: { x: 2, y: 10, width: 40, height: 30 },
        pivot: { x: 0.25, y: 0.1 },
      });
      return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
        const [flipX, flipY] = [Boolean(bits & 1), Boolean(bits & 2)];
        const source = bits & 4 ? { x: 0, y: 0, width: 40, height: 30 } : undefined;
        const sprite = world.addSprite({ image, x: 48, y: 48, flipX, flipY, source });
        const actual = shoot();
        sprite.destroy();
        const expected = reference((context) => {
          context.setTransform(flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, 48, 48);
          context.drawImage(flag(), 2 - 10, 10 - 3);
        });
        return mismatches(actual, expected);
      });
    });
    expect(counts).to.deep.equal(Array(8).fill(0));
  });

  it("show a source rectangle, a nine-slice and a scrolled tiling", async () => {
    const count = await run(async ({ openStage, flag, grid, reference, mismatches }) => {
      const { world, load, shoot } = await openStage();
      const colors = [
        ["#f00", "#0f0", "#00f"],
        ["#ff0", "#fff", "#0ff"],
        ["#800", "#080", "#008"],
      ];
      const [image, panel, pivot] = [await load(flag()), await load(grid(colors, 4)), { x: 0, y: 0 }];
      world.addSprite({ image, pivot, x: 2, y: 2, source: { x: 12, y: 4, width: 16, height: 10 } });
      world.addSprite({ image: panel, pivot, x: 30, y: 2, width: 60, height: 30, slice: 4 });
      world.addSprite({ image, pivot, x: 4, y: 40, width: 85, height: 50, tile: { x: 5, y: -3 } });
      const expected = reference((context) => {
        context.drawImage(flag(), 12, 4, 16, 10, 2, 2, 16, 10);
        const [xs, ys] = [
          [30, 34, 86, 90],
          [2, 6, 28, 32],
        ];
        colors.forEach((row, y) =>
          row.forEach((fillStyle, x) =>
            Object.assign(context, { fillStyle }).fillRect(xs[x], ys[y], xs[x + 1] - xs[x], ys[y + 1] - ys[y]),
          ),
        );
        context.translate(4 + 5, 40 - 3);
        Object.assign(context, { fillStyle: context.createPattern(flag(), "repeat") }).fillRect(-5, 3, 85, 50);
      });
      return mismatches(shoot(), expected);
    });
    expect(count).to.equal(0);
  });

  it("outline a concave polygon without the cuts between its pieces", async () => {
    const count = await run(async ({ openStage, polygon, reference, mismatches }) => {
      const { world, shoot } = await openStage();
      const points = [10, 80, 45, 80, 10].map((x, n) => ({ x, y: [10, 10, 45, 80, 80][n] }));
      world.addSprite({ shape: polygon({ points }), stroke: 4 });
      const expected = reference((context) => {
        Object.assign(context, { strokeStyle: "#fff", lineWidth: 4, lineJoin: "round" });
        context.stroke(new Path2D("M10 10H80L45 45L80 80H10Z"));
      });
      return mismatches(shoot(), expected, { slack: 1, tolerance: 24 });
    });
    expect(count).to.equal(0);
  });

  it("with no image draw their body's shapes", async () => {
    const count = await run(async ({ openStage, box, circle, polygon, reference, mismatches }) => {
      const { world, shoot } = await openStage();
      const points = [
        { x: 0, y: -15 },
        { x: 15, y: 10 },
        { x: -15, y: 10 },
      ];
      [box({ width: 30, height: 14 }), circle({ radius: 12 }), polygon({ points })].forEach((shape, n) => {
        world.addSprite({ body: world.addBody({ x: 20 + 28 * n, y: 20 + 28 * n, angle: 0.4, shape }), tint: "#f80" });
      });
      const expected = reference((context) => {
        context.fillStyle = "#f80";
        ["M-15-7h30v14h-30", "M12 0a12 12 0 1 0 0 .01", "M0-15L15 10H-15"].forEach((path, n) => {
          context.setTransform(new DOMMatrix().translate(20 + 28 * n, 20 + 28 * n).rotate((0.4 * 180) / Math.PI));
          context.fill(new Path2D(path));
        });
      });
      return mismatches(shoot(), expected, { slack: 1, tolerance: 24 });
    });
    expect(count).to.equal(0);
  });

  it("appear in each viewport of a split screen, clipped to it", async () => {
    const count = await run(async ({ openStage, flag, solid, reference, mismatches }) => {
      const { world, camera, load, shoot } = await openStage();
      world.addSprite({ image: await load(flag()), x: 1000, y: 1000 });
      Object.assign(camera, { x: 980, y: 1000, viewport: { x: 0, y: 0, width: 48, height: 96 } });
      world.addCamera({ x: 1000, y: 1010, background: "#333", viewport: { x: 56, y: 0, width: 40, height: 60 } });
      const expected = reference((context) => {
        context.drawImage(flag(), 0, 0, 20, 16, 28, 40, 20, 16);
        context.drawImage(solid("#333", 40, 60), 56, 0);
        context.drawImage(flag(), 60, 12);
      });
      return mismatches(shoot(), expected);
    });
    expect(count).to.equal(0);
  });

  it("shake with the camera, within its strength, and come to rest", async () => {
    const offsets = await run(async ({ openStage, solid }) => {
      const { world, camera, load, shoot } = await openStage();
      world.addSprite({ image: await load(solid("#fff", 40)), x: 48, y: 48 });
      camera.shake({ strength: 10, duration: 0.25 });
      return Array.from({ length: 18 }, () => {
        const { at } = shoot(1 / 60);
        return [...Array(96).keys()].find((x) => at(x, 48)[0] > 127) - 28;
      });
    });
    expect(Math.max(...offsets.map(Math.abs))).to.be.within(3, 10);
    expect(offsets.slice(-2)).to.deep.equal([0, 0]);
  });
});
