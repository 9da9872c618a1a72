import { expect } from "chai";
import { box, circle, createWorld, Random } from "sprocket2d";
import { listsIn } from "../../../host/core/arena.ts";
import { RawListField } from "../../../host/core/generated/memory.js";
import { open } from "../game/helpers.js";
import { fairWith, play } from "../save/fair.js";

/** Every byte that a snapshot must keep, read with no regard for pages or notes. */
function bytesOf(world) {
  return [world.arena, world.spriteStore.arena].flatMap((arena) => {
    const field = (list, name) => arena.core.u32[(list >> 2) + RawListField[name]];
    const tracked = listsIn(arena).filter((list) => field(list, "isTracked"));
    return tracked.map((list) => {
      const start = field(list, "data");
      return Buffer.from(arena.core.u8.slice(start, start + field(list, "length") * field(list, "stride")));
    });
  });
}

function firstDifference(first, second) {
  const list = first.findIndex((bytes, index) => !bytes.equals(second[index]));
  return list < 0 ? "none" : `byte ${first[list].findIndex((byte, at) => byte !== second[list][at])} of list ${list}`;
}

/** Restores from random earlier moments. A write that nobody noted would survive the restore, or be missing from a copy. */
function audit(subject, world, random, ticks, advance) {
  const moments = [];
  for (let tick = 0; tick < ticks; tick++) {
    const change = advance();
    const moment = { snapshot: subject.snapshot(), bytes: bytesOf(world), hash: subject.hash(), change };
    const earlier =
      moments.length > 0 ? moments[moments.length - random.integer(1, Math.min(moments.length, 3))] : moment;
    for (const { snapshot, bytes, hash } of [earlier, moment]) {
      subject.restore(snapshot);
      expect(firstDifference(bytesOf(world), bytes), `after ${change}`).to.equal("none");
      expect(subject.hash(), `after ${change}`).to.equal(hash);
    }
    moments.push(moment);
    if (moments.length > 3) moments.shift().snapshot.dispose();
  }
}

describe("snapshots of long lists, which copy only what was written", () => {
  it("miss no write by any change to a body or a sprite", async () => {
    const world = await createWorld({ gravity: { x: 0, y: 500 } });
    const random = new Random(19);
    const shapes = [box({ width: 8, height: 8 }), circle({ radius: 4 })];
    const add = (n) => {
      const body = world.addBody({
        type: n % 50 === 0 ? "dynamic" : "static",
        x: 9 * (n % 60),
        y: n / 5,
        shape: shapes[n % 2],
      });
      return { body, sprite: world.addSprite({ body }) };
    };
    const things = Array.from({ length: 3000 }, (_, n) => add(n));
    const changes = [
      () => world.step(),
      ({ body }) => body.teleport(random.range(0, 500), random.range(0, 600)),
      ({ body }) => (body.type = random.pick(["static", "dynamic", "kinematic"])),
      ({ body }) => (body.gravityScale = random.next()),
      ({ body }) => (body.bullet = !body.bullet),
      ({ body }) => (body.friction = random.next()),
      ({ body }) => (body.surfaceSpeed = random.next()),
      ({ body }) => (body.sensor = !body.sensor),
      ({ body }) => (body.enabled = !body.enabled),
      ({ body }) => (body.shape = box({ width: random.range(4, 9), height: 5 })),
      ({ body }) => body.applyImpulse({ x: 5, y: 0 }),
      ({ body }) => world.addJoint({ type: "revolute", bodyB: body }),
      ({ sprite }) => (sprite.tint = random.integer(0, 255)),
      ({ sprite }) => (sprite.alpha = random.next()),
      ({ sprite }) => world.addSprite({ parent: sprite }),
      (thing) => (thing.body.destroy(), Object.assign(thing, add(random.integer(0, 2999)))),
      () => things.push(...Array.from({ length: 40 }, (_, n) => add(n))),
    ];
    audit(world, world, random, 250, () => {
      const change = random.pick(changes);
      change(random.pick(things));
      return change;
    });
    world.destroy();
  });

  it("miss no write in a whole game, with tiles, characters and animation", async () => {
    const options = fairWith();
    const game = await open(options);
    const { world } = game.scenes.stateOf(options.scene).context;
    // Between each two ticks, so that what the game makes lies in whole pages.
    const pad = () =>
      Array.from({ length: 30 }, () =>
        world.addSprite({ body: world.addBody({ type: "static", y: -999, shape: box({ width: 1, height: 1 }) }) }),
      );
    audit(game, world, new Random(1), 150, () => (pad(), play(game, 1), `tick ${game.ticks}`));
  });

  it("share what has not changed", async () => {
    const world = await createWorld();
    const shape = box({ width: 8, height: 8 });
    const bodies = Array.from({ length: 5000 }, (_, n) => world.addBody({ type: "static", x: 10 * n, shape }));
    const first = world.snapshot();
    const hash = world.hash();
    bodies[2000].friction = 0.1;
    expect(world.hash()).not.to.equal(hash);
    expect(world.snapshot().byteLength).to.be.below(first.byteLength / 10);
    world.destroy();
  });
});
