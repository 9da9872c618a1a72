import { expect } from "chai";
import { box, character, circle, createGame, defineScene, loadGame, polygon, saveGame, syncTest } from "sprocket2d";
import { outline } from "./support.js";

const scene = defineScene({
  assets: { walker: character({ width: 12, height: 20 }) },
  world: { gravity: { x: 0, y: 900 }, layers: ["ghost"] },
  setup({ world, assets }) {
    const floor = world.addBody({ type: "static", y: 30, shape: box({ width: 4000, height: 20 }) });
    const fist = circle({ radius: 15, x: 8, sensor: true });
    const shape = [box({ width: 10, height: 10 }), fist];
    const bodies = world.addBodies({ positions: [0, 15, 12, 15, 30, 15, 60, 15], shape, asleep: true });
    return { floor, fist, bodies, hero: world.addCharacter({ character: assets.walker, x: -20 }), events: 0 };
  },
  tick({ world, random }, state) {
    const { floor, fist, bodies, hero } = state;
    const [body, other] = [random.pick(bodies), random.pick([...bodies, hero])];
    const rock = () => polygon({ points: outline(0, 0, 14, 0, 14, 9, 7, 6, 0, 9), radius: 1 });
    random.pick([
      () => body.replaceShape(body.shapes[0], random.pick([rock(), circle({ radius: random.range(3, 8) })])),
      () => body.changeShape(fist, { enabled: !body.settingsOf(fist).enabled }),
      () => (body.enabled = !body.enabled),
      () => (body.mass = random.range(10, 500)),
      () => (body.ignore = other === body ? [] : other),
      () => (body.layer = random.pick(["default", "ghost"])),
      () => (floor.surfaceSpeed = random.range(-40, 40)),
      () => hero.resize({ height: random.range(10, 30) }),
      () => world.explode({ x: 20, y: 20, radius: 60, impulse: 2000 }),
    ])();
    for (const { impulse, shape } of world.contactsBegun()) state.events += impulse + shape.area;
  },
});

describe("a game whose bodies change in every tick", () => {
  const games = [];
  const open = async (seed) => games[games.push(await createGame({ scene, seed, logLevel: "silent" })) - 1];
  afterEach(() => games.splice(0).forEach((game) => game.destroy()));

  it("passes the sync test", async () => {
    const game = await open(1);
    syncTest(game);
    game.step(150);
    expect(game.scenes.stateOf(scene).events).to.be.above(0);
  });

  it("goes on from a save with the same hashes", async () => {
    const [game, other] = [await open(2), await open(3)];
    game.step(80);
    await loadGame(other, await saveGame(game));
    const play = (each) => Array.from({ length: 80 }, () => (each.step(), each.hash()));
    expect(play(other)).to.deep.equal(play(game));
  });
});
