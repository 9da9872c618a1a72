import { expect } from "chai";
import { layOut } from "../../../host/platform/scaling.js";
import { blankImage, codeOf, openStage } from "./support.js";

const rounded = ({ x, y }) => [x, y].map((value) => Math.round(1000 * value) / 1000 + 0);

describe("a camera", () => {
  let game, world, camera, screen, hooks, quads;
  beforeEach(async () => ({ game, world, camera, screen, hooks, quads } = await openStage()));
  afterEach(() => game.destroy());

  it("reports, as sprites do, what is drawn while drawing, and the latest tick otherwise", () => {
    const body = world.addBody({ vx: 600, angularVelocity: 6 });
    const sprite = world.addSprite({ body, image: blankImage(), x: 10 });
    const unseen = world.addCamera({ visible: false });
    for (const each of [camera, unseen]) each.follow(body);
    game.step(3);
    let seen;
    hooks.draw = ({ alpha }) => {
      const origins = [camera, unseen].map((each) => each.worldToScreen({ x: 0, y: 0 }).x);
      seen = { alpha, origins, at: sprite.worldPosition(), angle: sprite.worldAngle() };
    };
    for (let frame = 0; frame < 5; frame++) {
      game.frame(1 / 144);
      const ticks = game.ticks - 1 + seen.alpha;
      expect(rounded(seen.at)).to.eql(rounded(quads()[0]));
      expect(seen.angle).to.be.closeTo(ticks / 10, 1e-3);
      for (const x of seen.origins) expect(x).to.be.closeTo(200 - 10 * ticks, 1e-3);
      expect(sprite.worldAngle()).to.be.closeTo(body.angle, 1e-3);
      expect(camera.worldToScreen(body).x).to.be.closeTo(200, 1e-3);
    }
  });

  it("starts by showing the logical area", () => {
    expect(rounded(camera.screenToWorld({ x: 0, y: 0 }))).to.deep.equal([0, 0]);
    expect(rounded(camera.screenToWorld({ x: 400, y: 300 }))).to.deep.equal([400, 300]);
  });

  it("maps between screen and world through viewport, zoom and angle", () => {
    Object.assign(camera, {
      x: 1000,
      y: 0,
      zoom: 2,
      angle: Math.PI / 2,
      viewport: { x: 200, y: 0, width: 200, height: 300 },
    });
    expect(rounded(camera.screenToWorld({ x: 320, y: 150 }))).to.deep.equal([1000, 10]);
    expect(rounded(camera.worldToScreen({ x: 1010, y: 0 }))).to.deep.equal([300, 130]);
  });

  it("stays within its bounds, and centers on bounds smaller than its view", () => {
    Object.assign(camera, { x: -50, y: 900, zoom: 2, bounds: { x: 0, y: 0, width: 1000, height: 100 } });
    game.step();
    expect(rounded(camera)).to.deep.equal([100, 50]);
  });

  it("starts at its target, and moves only when that leaves the dead zone", () => {
    const hero = world.addSprite({ x: 1000, y: 1000 });
    camera.follow(hero, { deadZone: { width: 100, height: 60 } });
    Object.assign(hero, { x: 1049, y: 960 });
    game.step();
    expect(rounded(camera)).to.deep.equal([1000, 990]);
  });

  it("closes in exponentially, whatever the size of the steps", () => {
    game.step();
    camera.follow(world.addBody({ x: 300, y: 150 }), { smoothing: 0.5 });
    for (const dt of [0.1, 0.15, 0.25]) world.step(dt);
    expect(camera.x).to.be.closeTo(300 - 100 / Math.E, 1e-6);
  });

  it("stays put when its target is destroyed", () => {
    const hero = world.addBody({ x: 5, y: 6 });
    camera.follow(hero);
    hero.destroy();
    world.addBody({ x: 99, y: 99 });
    game.frame(0.04);
    expect(rounded(camera)).to.deep.equal([5, 6]);
  });

  it("jumps with a target that teleports, so that the target never leaves the picture", () => {
    const hero = world.addSprite({ image: blankImage() });
    camera.follow(hero);
    game.frame(0.02);
    hooks.tick = () => hero.teleport(5000, 0);
    for (let frame = 0; frame < 8; frame++) {
      game.frame(1 / 240);
      expect(quads()).to.have.length(1);
    }
  });

  it("is in snapshots and in the hash, but for its shake", () => {
    const [hash, snapshot] = [world.hash(), world.snapshot()];
    camera.shake({ strength: 20 });
    expect(world.hash()).to.equal(hash);
    camera.zoom = 2;
    expect(world.hash()).to.not.equal(hash);
    world.addCamera();
    world.restore(snapshot);
    expect([camera.zoom, world.cameras.length, world.hash()]).to.deep.equal([1, 1, hash]);
  });

  it("scrolls a parallax layer by its share", () => {
    world.setLayer(-1, { parallax: { x: 0.25, y: 0 } });
    world.addSprite({ image: blankImage(), x: 200, y: 150, layer: -1 });
    camera.teleport(200 + 400, 150 + 5000);
    game.draw();
    expect(rounded(camera.worldToScreen(quads()[0]))).to.deep.equal([100, 150]);
  });

  it("refuses values that cannot be drawn", () => {
    const changes = [
      { zoom: 0 },
      { x: NaN },
      { bounds: { x: 0, y: 0 } },
      { viewport: { x: 0, y: 0, width: -1, height: 1 } },
    ];
    for (const change of changes) expect(codeOf(() => world.addCamera(change))).to.equal("INVALID_ARGUMENT");
    for (const target of [{ x: 0, y: 0 }, "hero"])
      expect(codeOf(() => camera.follow(target))).to.equal("INVALID_ARGUMENT");
    expect(() => world.addCamera({ zom: 2 })).to.throw('Did you mean "zoom"');
    expect(world.cameras).to.have.length(1);
  });

  it("has a screen that refuses drawing outside of draw, and a clip popped twice", () => {
    expect(codeOf(() => screen.rect({ x: 0, y: 0, width: 1, height: 1 }))).to.equal("INVALID_STATE");
    hooks.draw = () => screen.popClip();
    expect(() => game.draw()).to.throw("popClip");
  });
});

describe("scaling 320 x 180 to 1000 x 900", () => {
  for (const [scaling, scale, x, y, visible] of [
    ["fit", 3.125, 0, 169, [0, 0, 320, 180]],
    ["integer", 3, 20, 180, [0, 0, 320, 180]],
    ["fill", 5, -300, 0, [60, 0, 200, 180]],
    ["expand", 3.125, 0, 169, [0, -169 / 3.125, 320, 288]],
  ]) {
    it(`with "${scaling}" gives ${scale} pixels to a unit`, () => {
      const layout = layOut(scaling, { width: 320, height: 180 }, 1000, 900);
      expect([layout.scale, layout.x, layout.y, Object.values(layout.visible)]).to.deep.equal([scale, x, y, visible]);
    });
  }

  it('with "integer" still fits a canvas that is too small', () => {
    expect(layOut("integer", { width: 320, height: 180 }, 160, 160).scale).to.equal(0.5);
  });
});
