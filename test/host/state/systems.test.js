import { expect } from "chai";
import { buildTilemap, character, createWorld, particles } from "sprocket2d";
import { expectCode } from "../game/helpers.js";
import { gameWith } from "./support.js";

const assets = {
  walker: character({ width: 10, height: 10 }),
  sparks: particles({ rate: 50 }),
  map: buildTilemap({
    tileWidth: 16,
    tileHeight: 16,
    tileset: { tiles: { 0: {} } },
    legend: { "#": 0 },
    layers: [{ name: "ground", rows: ["###"] }],
  }),
};

const USES = [
  ({ world, assets }) => world.addCharacter({ character: assets.walker, x: 20, y: -9, vy: 60 }),
  ({ world, assets }) => world.addTilemap({ map: assets.map, collision: { layers: { ground: "solid" } } }),
  ({ world, assets }) => world.addEmitter({ particles: assets.sparks }),
];

const start = () => gameWith((context) => context, { assets });

describe("a world's systems", () => {
  it("leave no trace of a first use that a restore has undone, whatever its order", async () => {
    const [plain, plainContext] = await start();
    const untouched = plain.hash();
    for (const use of USES) use(plainContext);
    plain.step(20);

    for (const undone of [...USES.map((use) => [use]), USES.toReversed()]) {
      const [game, context] = await start();
      const snapshot = game.snapshot();
      const made = undone.map((use) => use(context));
      game.step(3);
      game.restore(snapshot);
      expect(game.hash()).to.equal(untouched);
      expect(made.filter((handle) => !handle.isDestroyed)).to.eql([]);
      for (const use of USES) use(context);
      game.step(20);
      expect(game.hash()).to.equal(plain.hash());
    }
  });

  it("come back with a later snapshot, after going back to before their first use", async () => {
    const [game, context] = await start();
    const before = game.snapshot();
    const [walker] = USES.map((use) => use(context));
    const after = game.snapshot();
    game.step(20);
    const hash = game.hash();
    game.restore(before);
    game.restore(after);
    game.step(20);
    expect([game.hash(), walker.isGrounded]).to.eql([hash, true]);
  });

  it("refuse a description that belongs to another", async () => {
    const [, { world, assets }] = await start();
    expectCode(() => world.addTilemap({ map: assets.walker }), "INVALID_ARGUMENT", "a loaded tilemap()");
    expectCode(() => world.addCharacter({ character: assets.sparks }), "INVALID_ARGUMENT", "a loaded character()");
    expectCode(() => world.addEmitter(), "INVALID_ARGUMENT", "a loaded particles()");
  });
});

describe("a world on its own", () => {
  it("leaves its bodies' data alone, whatever that holds", async () => {
    const world = await createWorld();
    const body = world.addBody({ data: { mesh: new WeakMap(), hits: 0 } });
    const [snapshot, hash] = [world.snapshot(), world.hash()];
    body.data.hits++;
    world.restore(snapshot);
    expect([body.data.hits, world.hash()]).to.eql([1, hash]);
    world.destroy();
  });
});
