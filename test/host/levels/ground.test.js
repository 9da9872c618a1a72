import { expect } from "chai";
import fc from "fast-check";
import { box, capsule, circle, polygon } from "sprocket2d";
import { COLLISION, GRAVITY, run, TILE, useLevels } from "./support.js";

const crate = (size) => box({ width: size, height: size });
const AIR = " ".repeat(40);
const ROCK = "#".repeat(40);
const GROUND = [AIR, AIR, AIR, AIR, ROCK, ROCK, ROCK, ROCK];
const HEIGHTS = { " ": [0, 0], "#": [1, 1], "/": [0, 1], "\\": [1, 0], a: [0, 0.5], b: [0.5, 1] };

const samples = (arbitrary, numRuns, seed = 1) => fc.sample(fc.noBias(arbitrary), { seed, numRuns });
const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((n) => n / 1000 + 0.0004);

/** 40 by 40 cells, so that the borders of patches run through it. */
function rubble(seed, symbols = "     ###/\\ab") {
  const cells = samples(fc.constantFrom(...symbols), 1600, seed).join("");
  return Array.from({ length: 40 }, (_, row) => cells.slice(40 * row, 40 * row + 40));
}

function isRock(rows, x, y) {
  const [column, row] = [Math.floor(x / TILE), Math.floor(y / TILE)];
  const [left, right] = HEIGHTS[rows[row]?.[column] ?? " "];
  return row + 1 - y / TILE < left + (right - left) * (x / TILE - column);
}

describe("solid ground", () => {
  const { stage, hero, newWorld, loadFiles } = useLevels();

  it("is found by points, shapes and rays, near bodies and far from them, and no query changes the state", async () => {
    const rows = rubble(1);
    const { world } = await stage(rows, { gravity: 0 });
    world.addBody({ type: "kinematic", x: 100, y: 100, shape: circle({ radius: 1, layer: "default" }) });
    world.step();
    const hash = world.hash();
    const isGround = (bodies) => bodies.some(({ data }) => data?.collider === "solid");
    const rays = samples(fc.tuple(between(-30, 670), between(-30, 670), between(-300, 300), between(-300, 300)), 400);
    const fractions = new Float32Array(rays.length);
    world.castRays(new Float32Array(rays.flat()), fractions);
    rays.forEach(([x, y, dx, dy], index) => {
      expect(isGround(world.overlapPoint({ x, y })), `${x}, ${y}`).to.equal(isRock(rows, x, y));
      if (isRock(rows, x, y))
        expect(isGround(world.overlapShape({ x, y, shape: circle({ radius: 2 }) }))).to.equal(true);

      const hit = world.castRay({ x, y, dx, dy });
      expect(fractions[index]).to.be.closeTo(hit?.fraction ?? -1, 1e-6);
      const rockAt = (share) => isRock(rows, x + share * dx, y + share * dy);
      let entry = 0;
      while (entry <= 1 && !(rockAt(entry + 2e-4) && !rockAt(entry))) entry += 2e-4;
      if (hit?.body.data) expect(hit.fraction, `${[x, y, dx, dy]}`).to.be.closeTo(entry, 1e-3);
      else if (!hit) expect(entry).to.be.above(0.999);
    });
    expect(world.hash()).to.equal(hash);
  });

  it("stops a shape that is cast at it from afar, and at once if that starts inside", async () => {
    const { world } = await stage(GROUND);
    const cast = (y) => world.castShape({ shape: crate(10), x: 256, y, dx: 0, dy: 1000 });
    expect([cast(-900).fraction, cast(-900).normalY]).to.satisfy(
      ([at, up]) => Math.abs(at - 0.959) < 1e-4 && up === -1,
    );
    expect(cast(90).fraction).to.equal(0);
  });

  it("lets a box out by a way that no other beats, wherever it is put", async () => {
    const rows = rubble(2, "   ##");
    const { world } = await stage(rows, { gravity: 0 });
    const fits = (x, y) => [-5.9, 5.9].every((dx) => [-5.9, 5.9].every((dy) => !isRock(rows, x + dx, y + dy)));
    for (const [x, y] of samples(fc.tuple(between(100, 540), between(100, 540)), 150)) {
      if (!isRock(rows, x, y)) continue;
      let shortest = Infinity;
      for (let dx = -50; dx <= 50; dx++) {
        for (let dy = -50; dy <= 50; dy++) if (fits(x + dx, y + dy)) shortest = Math.min(shortest, Math.hypot(dx, dy));
      }
      const body = world.addBody({ x, y, shape: crate(12) });
      world.step();
      expect(fits(body.x, body.y), `from ${x}, ${y}`).to.equal(true);
      expect(Math.hypot(body.x - x, body.y - y), `from ${x}, ${y}`).to.be.below(shortest + 0.5);
      expect(Math.hypot(body.vx, body.vy)).to.be.below(1);
      body.destroy();
    }
  });

  for (const [name, shapeOf, angle] of [
    ["circle", (inset) => circle({ radius: 9 - inset }), 0],
    ["turned capsule", (inset) => capsule({ width: 26 - 2 * inset, height: 10 - 2 * inset }), 0.7],
    ["turned plank", (inset) => box({ width: 30 - 2 * inset, height: 3 - 2 * inset }), 2.2],
  ]) {
    it(`lets a ${name} out of rubble by a way that no other beats`, async () => {
      const rows = rubble(3);
      const { world } = await stage(rows, { gravity: 0 });
      const [loose, tight] = [shapeOf(-0.1), shapeOf(0.3)];
      const fits = (x, y, shape) => world.overlapShape({ x, y, angle, shape }).every(({ data }) => !data);
      for (const [x, y] of samples(fc.tuple(between(200, 440), between(200, 440)), 60)) {
        if (!isRock(rows, x, y)) continue;
        const body = world.addBody({ x, y, angle, shape: shapeOf(0) });
        world.step();
        expect(fits(body.x, body.y, tight), `from ${x}, ${y}`).to.equal(true);
        const shorter = Math.floor(Math.hypot(body.x - x, body.y - y) - 0.6);
        body.destroy();
        for (let dx = -shorter; dx <= shorter; dx++) {
          for (let dy = -shorter; dy <= shorter; dy++) {
            if (Math.hypot(dx, dy) <= shorter && fits(x + dx, y + dy, loose))
              expect.fail(`From ${x}, ${y} there is room at ${dx}, ${dy}.`);
          }
        }
      }
    });
  }

  it("finds a cave beyond many passages that are a hair too narrow", async () => {
    const isCave = (column, row) => column >= 70 && column < 73 && row >= 50 && row < 53;
    const rows = Array.from({ length: 100 }, (_, row) =>
      Array.from({ length: 100 }, (_, column) => (row % 2 === 0 || isCave(column, row) ? " " : "#")).join(""),
    );
    const { world } = await stage(rows, { gravity: 0 });
    const body = world.addBody({ x: 50 * TILE, y: 51.5 * TILE, shape: crate(17) });
    world.step();
    expect(body.x).to.be.closeTo(70 * TILE + 8.5, 0.5 * TILE);
    expect(body.y).to.be.closeTo(51.5 * TILE, TILE);
  });

  it("lets out every shape, among slopes too", async () => {
    const rows = rubble(3, "       ##/\\ab");
    const { world } = await stage(rows, { gravity: 0 });
    const triangle = polygon({ points: [{ x: -9, y: 5 }, { x: 0, y: -8 }, { x: 9, y: 5 }] }); // prettier-ignore
    const pair = [circle({ radius: 4, x: -8 }), circle({ radius: 4, x: 8 })];
    const shapes = [crate(30), circle({ radius: 1 }), capsule({ width: 8, height: 28 }), triangle, pair];
    samples(fc.tuple(between(100, 540), between(100, 540), between(0, 6)), 200).forEach(([x, y, angle], n) => {
      if (!isRock(rows, x, y)) return;
      const body = world.addBody({ x, y, angle, shape: shapes[n % 5] });
      run(world, 3);
      const middles = n % 5 === 4 ? [-8, 8].map((offset) => body.toWorld({ x: offset, y: 0 })) : [body];
      for (const middle of middles) expect(isRock(rows, middle.x, middle.y), `shape ${n}`).to.equal(false);
      body.destroy();
    });
  });

  for (const count of [2, 8]) {
    it(`lets ${count} joined bodies out of a block together and at rest`, async () => {
      const rows = GROUND.map((row, index) => (index >= 1 && index < 4 ? "     ###".padEnd(40) : row));
      const { world } = await stage(rows);
      const links = Array.from({ length: count }, (_, n) =>
        world.addBody({ x: 109 + 10 * (n - count / 2), y: 59, shape: crate(10) }),
      );
      links.slice(1).forEach((bodyB, n) => {
        world.addJoint({ type: "revolute", bodyA: links[n], bodyB, anchor: { x: bodyB.x - 5, y: 59 } });
      });
      world.step();
      for (const link of links) {
        expect(isRock(rows, link.x, link.y)).to.equal(false);
        expect(Math.hypot(link.vx, link.vy)).to.be.below(20);
      }
      expect(links.at(-1).x - links[0].x).to.be.closeTo(10 * (count - 1), 0.1);
    });
  }

  it("keeps on the map what is buried near its bottom", async () => {
    const { world } = await stage(GROUND);
    const [body, walker] = [world.addBody({ x: 100, y: 120, shape: crate(10) }), await hero(world, 4, 126)];
    run(world, 30);
    expect([body.x, body.y, walker.y].map(Math.round)).to.eql([100, 59, 54]);
  });

  it("moves aside a sleeper or a character that a tile is placed on, wholly or in part", async () => {
    const { world, level } = await stage(GROUND);
    const item = world.addBody({ x: 102, y: 59, shape: crate(10) });
    const [covered, capped] = [await hero(world, 203, 64), await hero(world, 293, 64)];
    run(world, 90);
    expect(item.isAwake).to.equal(false);
    for (const [column, row] of [[6, 3], [12, 3], [18, 2]]) level.setTile("main", column, row, 0); // prettier-ignore
    run(world, 10);
    const places = [item, covered, capped].map(({ x, y }) => [Math.round(x), Math.round(y)]);
    expect(places).to.eql([[91, 59], [214, 54], [282, 54]]); // prettier-ignore
    expect([covered.isCrushed, capped.isCrushed]).to.eql([false, false]);
  });

  it("finds the one cave in a mountain, and passes over a hole that is too small", async () => {
    const { world, level } = await stage(Array(200).fill("#".repeat(200)), { gravity: 0 });
    level.setTile("main", 101, 100, null);
    level.fill("main", { x: 120, y: 99, width: 4, height: 4 }, null);
    const body = world.addBody({ x: 1600, y: 1608, shape: crate(24) });
    world.step();
    expect([body.x, body.y].map(Math.round)).to.eql([1932, 1608]);
  });

  it("does not let a body out into the game's own wall, nor stop one that it does not collide with", async () => {
    const { world } = await stage([AIR, AIR, "   ##   ", "   ##   ", "   ##   ", "   ##   ", AIR], { gravity: 0 });
    world.addBody({ type: "static", x: -2, y: 64, shape: box({ width: 100, height: 200 }) });
    const [body, ghost] = [undefined, []].map((collidesWith) =>
      world.addBody({ x: 60, y: 64, shape: crate(10), collidesWith }),
    );
    run(world, 5);
    expect([body.x, ghost.x].map(Math.round)).to.eql([85, 60]);
  });

  it("is one surface across two levels, and two again when one goes", async () => {
    const { world, map, level } = await stage(GROUND);
    const next = world.addTilemap({ map, x: 640, collision: COLLISION });
    const across = { x: 600, y: 90, dx: 100, dy: 0 };
    expect(world.castRay(across)).to.equal(null);
    const sunk = world.addBody({ x: 642, y: 90, shape: crate(10) });
    const slider = world.addBody({ x: 500, y: 58, vx: 200, friction: 0, fixedRotation: true, shape: crate(12) });
    world.step();
    expect([sunk.x, sunk.y].map(Math.round)).to.eql([642, 59]);
    sunk.destroy();
    run(world, 60);
    expect(slider.vx).to.be.closeTo(200, 0.1);
    level.destroy();
    expect(world.castRay(across)).to.include({ x: 640, body: next.collider("solid") });
  });

  it("is one surface across tiles and objects, however those are heaped", async () => {
    const heap = Array.from({ length: 300 }, (_, n) => ({
      x: 300 + (n % 60),
      y: 90,
      width: 20,
      height: 20,
      rotation: n,
    }));
    const objects = [{ x: 64, y: 16, width: 700, height: 200 }, ...heap].map((object, n) => ({ id: n + 1, ...object }));
    const tilesets = [{ firstgid: 1, name: "sheet", image: "sheet.png", tilewidth: 16, tileheight: 16 }];
    const layers = [
      { type: "tilelayer", name: "rock", width: 4, height: 2, data: [0, 0, 0, 0, 1, 1, 1, 1] },
      { type: "objectgroup", name: "rock", objects },
    ];
    const size = { orientation: "orthogonal", tilewidth: 16, tileheight: 16, width: 4, height: 2 };
    const map = await loadFiles({ "map.tmj": { type: "map", ...size, tilesets, layers } });
    const world = await newWorld();
    world.addTilemap({ map, collision: { layers: { rock: "solid" } } });
    expect(world.castRayAll({ x: -10, y: 20, dx: 900, dy: 80 }).map(({ x }) => Math.round(x))).to.eql([0]);
    const slider = world.addBody({ x: 10, y: 10, vx: 300, friction: 0, fixedRotation: true, shape: crate(12) });
    run(world, 120);
    expect([slider.vx, slider.y].map(Math.round)).to.eql([300, 10]);
  });

  it("goes with its body when that is moved, and is gone when that is destroyed", async () => {
    const { world, level } = await stage(GROUND);
    level.collider("solid").teleport(1000, 500);
    const body = world.addBody({ x: 1100, y: 580, shape: crate(10) });
    run(world, 30);
    expect(body.y).to.be.closeTo(559, 0.5);
    level.collider("solid").destroy();
    level.setTile("main", 6, 3, 0);
    world.addBody({ type: "static" });
    run(world, 60);
    expect([body.y > 700, world.overlapPoint({ x: 1300, y: 590 })]).to.eql([true, []]);
  });

  it("stops a body that is struck from rest towards a far wall, and a character at any speed", async () => {
    const { world } = await stage(Array(9).fill(`${" ".repeat(34)}#`), { gravity: 0 });
    const ball = world.addBody({ x: 470, y: 24, shape: circle({ radius: 4 }), restitution: 1 });
    world.addBody({ type: "kinematic", x: 460, y: 24, vx: 6000, shape: crate(10) });
    const runner = await hero(world, 10, 100, { view: "top" });
    runner.vx = 100_000;
    world.step();
    expect([ball.x < 544, Math.round(runner.x)]).to.eql([true, 538]);
  });

  it("holds a character against lifts, walls and wheels that press on it", async () => {
    const walls = ["#".repeat(12), ...Array(5).fill(`#${" ".repeat(10)}#`), "#/        \\#", "#".repeat(12)];
    const presses = fc.tuple(between(0, 6.28), between(20, 900), between(-5, 5), fc.constantFrom("box", "capsule"));
    for (const [n, [angle, speed, spin, shape]] of samples(presses, 40).entries()) {
      const { world } = await stage(walls);
      const one = await hero(world, 96, 112, { shape, view: n % 3 ? "side" : "top" });
      const [vx, vy] = [speed * Math.cos(angle), speed * Math.sin(angle)];
      const start = { x: 96 - 70 * Math.cos(angle), y: 102 - 70 * Math.sin(angle), angularVelocity: n % 2 ? spin : 0 };
      world.addBody({ type: "kinematic", ...start, vx, vy, shape: crate(70) });
      run(world, Math.min(300, 18000 / speed), undefined, () => {
        expect(one.x > 21 && one.x < 171 && one.y > 25 && one.y < 103, `press ${n}: ${one.x}, ${one.y}`).to.equal(true);
      });
    }
  });

  it("begins no new contact when the sensor or the floor that a body is on is edited", async () => {
    const { world, level } = await stage(["", "^^^^", "####"]);
    const body = world.addBody({ x: 8, y: 26, shape: crate(12) });
    let events = 0;
    run(world, 30);
    for (const tile of [null, 3, null]) {
      level.setTile("main", 2, 1, tile);
      level.setTile("main", 2, 2, tile && 0);
      run(world, 60, undefined, () => (events += world.contactsBegun(body).length + world.contactsEnded(body).length));
    }
    expect(events).to.equal(0);
    for (const row of [1, 2]) level.setTile("main", 0, row, null);
    world.step();
    expect(world.contactsEnded(body)).to.have.length(2);
  });

  it("keeps in its state only what is near a body, and runs the same after a restore", async () => {
    const { world, level } = await stage(["", "", "/\\".repeat(1000), "#".repeat(2000)]);
    const runner = await hero(world, 100, 20);
    const go = (ticks) => run(world, ticks, (tick) => ((runner.vx = 1500), level.setTile("main", tick, 3, null)));
    go(130);
    const snapshot = world.snapshot();
    go(900);
    const hash = world.hash();
    expect([runner.x > 20_000, runner.y < 48]).to.eql([true, true]);
    expect(world.snapshot().byteLength).to.be.below(2 * snapshot.byteLength + 60 * 1024);
    world.restore(snapshot);
    world.castRay({ x: 0, y: 0, dx: 30_000, dy: GRAVITY });
    go(900);
    expect(world.hash()).to.equal(hash);
  });
});
