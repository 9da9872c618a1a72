import { expect } from "chai";
import { box, createWorld, Random } from "sprocket2d";
import { blankImage, codeOf, openStage } from "./support.js";

const image = blankImage();

describe("sprites", () => {
  let game, world, hooks, quads;
  beforeEach(async () => ({ game, world, hooks, quads } = await openStage()));
  afterEach(() => game.destroy());
  const drawn = () => (game.draw(), quads());

  it("give back each option as a property", () => {
    const options = {
      ...{ image, x: 1, y: 2, angle: 0.5, scaleX: 2, scaleY: 3, width: 5, height: 6, pivot: { x: 0, y: 1 } },
      ...{ flipX: true, flipY: false, tint: 0x123456, alpha: 0.25, blend: "additive", visible: false, layer: -1 },
      ...{ depth: 7, parallax: { x: 0.5, y: 0 }, slice: 2, source: { x: 0, y: 0, width: 4, height: 4 }, data: [1] },
    };
    const sprite = world.addSprite(options);
    for (const name in options) expect(sprite[name], name).to.deep.equal(options[name]);
  });

  it("refuse a change to part of a pivot, which would otherwise be lost", () => {
    expect(() => (world.addSprite({ image }).pivot.x = 0)).to.throw(TypeError);
    expect(image.pivot.x).to.equal(0.5);
  });

  it("take null, as well as undefined, for no source, slice or tile", () => {
    const sprite = world.addSprite({ image, source: { x: 0, y: 0, width: 4, height: 4 }, slice: 1, tile: true });
    Object.assign(sprite, { source: null, slice: null, tile: null });
    expect(sprite).to.include({ source: null, slice: null, tile: null, width: image.width });
  });

  it("refuse bad options by name and leave nothing behind", () => {
    const bad = [
      { x: NaN },
      { tint: "red" },
      { tint: 0x1000000 },
      { image: "hero.png" },
      { blend: "add" },
      { width: -1 },
    ];
    for (const options of [...bad, { pivot: 0.5 }, { slice: { left: 1 } }, { shape: "box" }, { shader: "" }]) {
      expect(() => world.addSprite(options))
        .to.throw(Object.keys(options)[0])
        .with.property("code", "INVALID_ARGUMENT");
    }
    expect(() => world.addSprite({ tnit: 0 })).to.throw('Did you mean "tint"');
    expect(world.spriteCount).to.equal(0);
  });

  it("throw on any use after destroy, and never name the slot's next sprite", () => {
    const sprite = world.addSprite({ image });
    sprite.destroy();
    const next = world.addSprite({ image, x: 5 });
    for (const name of ["x", "angle", "tint", "image", "layer", "parent", "body", "source", "visible", "width"]) {
      expect(
        codeOf(() => sprite[name]),
        name,
      ).to.equal("DESTROYED");
      expect(
        codeOf(() => (sprite[name] = next[name])),
        name,
      ).to.equal("DESTROYED");
    }
    sprite.destroy();
    expect(next.x).to.equal(5);
  });

  it("refuse a parent or a body of another world", async () => {
    const other = await createWorld();
    expect(codeOf(() => world.addSprite({ parent: other.addSprite() }))).to.equal("FOREIGN_HANDLE");
    expect(codeOf(() => world.addSprite({ body: other.addBody() }))).to.equal("FOREIGN_HANDLE");
    const stranded = other.addSprite();
    other.destroy();
    expect(stranded.isDestroyed).to.equal(true);
    expect(codeOf(() => other.addSprite())).to.equal("DESTROYED");
  });

  it("go with their body or parent, and no others do", () => {
    const [body, otherBody] = [world.addBody(), world.addBody()];
    const [first, moved, last] = [1, 2, 3].map(() => world.addSprite({ body }));
    const grandchild = world.addSprite({ parent: world.addSprite({ parent: last }) });
    moved.body = otherBody;
    body.destroy();
    expect([first, last, grandchild].map((sprite) => sprite.isDestroyed)).to.deep.equal([true, true, true]);
    expect(world.sprites()).to.have.members([moved]);
  });

  it("refuse a circle of parents, and a family too deep to place", () => {
    let root = world.addSprite();
    const leaf = root;
    for (let generation = 1; generation < 64; generation++) root = root.parent = world.addSprite();
    expect(codeOf(() => (root.parent = leaf))).to.equal("INVALID_ARGUMENT");
    expect(codeOf(() => (root.parent = world.addSprite()))).to.equal("LIMIT_EXCEEDED");
  });

  it("are offset from their body in its frame", () => {
    const body = world.addBody({ type: "kinematic", x: 100, y: 100, angle: Math.PI / 2 });
    const sprite = world.addSprite({ image, body, x: 10 });
    for (const { x, y } of [sprite.worldPosition(), drawn()[0]]) expect(Math.hypot(x - 100, y - 110)).to.be.below(1e-3);
  });

  it("hide with their parent, and come back with it", () => {
    const parent = world.addSprite({ x: 50, y: 50, visible: false });
    world.addSprite({ image, parent });
    expect(drawn()).to.have.length(0);
    parent.visible = true;
    expect(drawn()).to.have.length(1);
  });

  it("take a new size when their image is reloaded", () => {
    const reloaded = blankImage();
    world.addSprite({ image: reloaded, x: 50, y: 50 });
    drawn();
    reloaded.texture.replace({ width: 40, height: 16, source: null });
    reloaded.place(reloaded.texture, {});
    expect(drawn()[0].width).to.equal(40);
  });

  it("cull shapes by their farthest point", () => {
    const shape = box({ width: 10, height: 10, x: 200 });
    for (const x of [-300, -200]) {
      world.addSprite({ body: world.addBody({ type: "static", x, y: 50, shape }) });
      world.addSprite({ shape, x: 2 * x, y: 50, scale: 2 });
    }
    expect([drawn().length, game.stats.sprites]).to.deep.equal([2, 2]);
  });

  it("cull sprites on bodies just where their offsets, between two ticks, leave the view", () => {
    const random = new Random(5);
    const expected = [];
    for (let made = 0; made < 400; made++) {
      const [x, y, offset, angle] = [
        [-400, 800],
        [-400, 700],
        [0, 300],
        [-3, 3],
      ].map((ends) => random.range(...ends));
      const body = world.addBody({ x, y, angle, vx: 6000 });
      world.addSprite({ image: blankImage(2, 2), body, x: offset, angle: -angle });
      // Half of the tick's 100 pixels.
      const center = { x: x + 50 + offset * Math.cos(angle), y: y + offset * Math.sin(angle) };
      // Its radius, and the two pixels that snapping could move it.
      const outside = Math.max(Math.abs(center.x - 200) - 200, Math.abs(center.y - 150) - 150);
      if (outside < Math.SQRT2 + 2) expected.push(center);
    }
    game.frame(1.5 / 60);
    expect(expected.length).to.be.within(20, 100);
    expect(quads()).to.have.lengthOf(expected.length);
    quads().forEach(({ x, y }, at) => expect(Math.hypot(x - expected[at].x, y - expected[at].y)).to.be.below(0.01));
  });

  it("draw a tiled fill at a cost that follows the view", () => {
    world.addSprite({ image: blankImage(100, 100), tile: true, width: 1e6, height: 1e6 });
    expect(drawn().length).to.equal(4 * 3);
  });

  for (const mover of ["body", "sprite"]) {
    it(`move evenly at 144 Hz when a ${mover} moves at 60, and jump when it teleports`, () => {
      const body =
        mover === "body" ? world.addBody({ x: 20, y: 50, vx: 100, shape: box({ width: 4, height: 4 }) }) : undefined;
      const sprite = world.addSprite(body ? { image, body } : { image, x: 20, y: 50 });
      hooks.tick = () => body || (sprite.x += 100 / 60);
      const frames = (count) => Array.from({ length: count }, () => (game.frame(1 / 144), quads()[0].x));
      frames(10);
      const xs = frames(100);
      for (let at = 1; at < xs.length; at++) expect((xs[at] - xs[at - 1]) * 1.44).to.be.closeTo(1, 0.01);

      hooks.tick = () => ((hooks.tick = undefined), body ? (body.x = 350) : sprite.teleport(350, 50));
      const after = frames(10);
      expect(after.filter((x) => x > 105 && x < 350)).to.deep.equal([]);
      expect(after.at(-1)).to.be.at.least(350);
    });
  }

  it("that have stood still for long follow every kind of change", () => {
    const body = world.addBody({ type: "kinematic", x: 70, y: 70 });
    const { sprites } = world.addSprites({ count: 64, image, x: -500 });
    const group = world.addSprites({ count: 32, image, x: -500 });
    const changes = [
      [() => (sprites[0].x = 10), [10]],
      [() => group.set({ x: [20, ...Array(31).fill(-500)] }), [10, 20]],
      [() => Object.assign(sprites[40], { body, x: 0 }), [10, 70, 20]],
      [() => (body.x = 90), [10, 90, 20]],
      [() => (sprites[0].visible = false), [90, 20]],
    ];
    for (const [change, xs] of changes) {
      game.step(10);
      game.draw();
      change();
      expect(drawn().map(({ x }) => x)).to.deep.equal(xs);
    }
  });

  it("fill a concave outline with triangles of its own area, in either winding", () => {
    // prettier-ignore
    const comb = [[0, 0], [50, 0], [100, 0], [100, 90], [80, 90], [80, 20], [60, 20], [60, 90], [40, 90], [40, 20], [20, 20], [20, 90], [0, 90]];
    for (const corners of [comb, comb.toReversed()]) {
      hooks.draw = ({ screen }) => screen.polygon({ points: corners.map(([x, y]) => ({ x, y })), x: 10, y: 10 });
      const triangles = drawn().slice(0, -comb.length);
      // The solid part lies half a pixel inside the outline.
      expect(triangles.reduce((sum, { area }) => sum + area / 2, 0)).to.be.closeTo(99 * 19 + 3 * 19 * 70, 0.1);
    }
  });

  it("are restored with their handles, look and order", () => {
    const kept = world.addSprite({ image, x: 10, y: 10, depth: 1 });
    const doomed = world.addSprite({ image: blankImage(8, 8), x: 20, y: 20, slice: 2 });
    const [before, hash, snapshot] = [drawn(), world.hash(), world.snapshot()];
    doomed.destroy();
    Object.assign(kept, { image: blankImage(4, 4), depth: -1, tile: true });
    const many = world.addSprites({ count: 5000, image, x: 30, y: 30 });
    const [after, future] = [drawn(), world.snapshot()];

    world.restore(snapshot);
    expect([world.hash(), doomed.slice, kept.image, many.sprites[0].isDestroyed]).to.deep.equal([hash, 2, image, true]);
    expect(drawn()).to.deep.equal(before);
    world.restore(future);
    expect(drawn()).to.deep.equal(after);
  });

  it("are in the hash, which drawing leaves alone", () => {
    const sprite = world.addSprite({ image });
    const hashes = [world.hash()];
    game.draw();
    expect(world.hash()).to.equal(hashes[0]);
    for (const change of [{ x: 1 }, { tint: 5 }, { visible: false }, { image: blankImage() }]) {
      Object.assign(sprite, change);
      hashes.push(world.hash());
    }
    expect(new Set(hashes).size).to.equal(5);
  });

  describe("in groups", () => {
    const xsOf = (group) => group.sprites.map((sprite) => (sprite.isDestroyed ? null : sprite.x));

    it("take one value or an array for each option", () => {
      const { sprites } = world.addSprites({ count: 2, image, x: Float32Array.of(1, 2), y: 7, tint: ["#f00", 0xff] });
      expect(sprites.map(({ x, y, tint }) => [x, y, tint])).to.deep.equal([
        [1, 7, 0xff0000],
        [2, 7, 0xff],
      ]);
    });

    it("are updated from arrays without touching their neighbors", () => {
      const before = world.addSprite({ x: -1 });
      const group = world.addSprites({ count: 11 });
      const after = world.addSprite({ x: -2 });
      const x = Float32Array.from(group.sprites.keys());
      group.set({ x, angle: x, depth: x });
      expect([before.x, ...xsOf(group), after.x]).to.deep.equal([-1, ...x, -2]);
      expect(group.sprites[10]).to.include({ y: 0, angle: 10, depth: 10 });
    });

    it("pass over a destroyed member, whose slot another sprite has taken", () => {
      const group = world.addSprites({ count: 3 });
      group.set({ x: [1, 2, 3] });
      group.sprites[1].destroy();
      const other = world.addSprite({ x: 9 });
      group.set({ x: [4, 5, 6] });
      expect([xsOf(group), other.x]).to.deep.equal([[4, null, 6], 9]);
    });

    it("refuse a short array, NaN or an unknown column, and keep their poses", () => {
      const group = world.addSprites({ count: 3, x: 1 });
      expect(() => group.set({ x: Float32Array.of(2, NaN, 2) })).to.throw("x[1]");
      expect(() => group.set({ x: [2] })).to.throw("length of x");
      expect(() => group.set({ rotation: [2, 2, 2] })).to.throw("rotation");
      expect(() => world.addSprites({ count: 3, x: [1, 2, NaN] })).to.throw("x");
      expect(() => world.addSprites({ count: 1e9 })).to.throw("count");
      expect([xsOf(group), world.spriteCount]).to.deep.equal([[1, 1, 1], 3]);
    });
  });
});
