import { expect } from "chai";
import { loadGame, Random, saveGame, syncTest } from "sprocket2d";
import { EMBERVAULT } from "../../../examples/dungeon/game.ts";
import { Foe } from "../../../examples/dungeon/play/foes.ts";
import { Barrel, Belt, Shot } from "../../../examples/dungeon/play/hazards.ts";
import { newJourney } from "../../../examples/dungeon/play/journey.ts";
import { middleOf, planFloor } from "../../../examples/dungeon/play/plan.ts";
import { floor, town } from "../../../examples/dungeon/scenes/places.ts";
import { advance, press } from "../../support/games.js";
import { keyDown, open } from "../game/helpers.js";
import { createBot } from "./bot.js";

async function descend(seed = 1) {
  const game = await open({ ...EMBERVAULT, scene: floor, args: { ...newJourney(), floor: 1 }, seed });
  const party = game.scenes.stateOf(floor);
  const [hero] = party.heroes;
  const beside = (x) => ({ x: hero.body.x + x, y: hero.body.y });
  return { game, party, hero, beside, entities: party.context.entities };
}

describe("Embervault", function () {
  this.timeout(60_000);

  it("leads from its title through the town to a floor with hundreds of foes", async () => {
    const game = await open(EMBERVAULT);
    await advance(game, 2);
    await press(game, ["Enter"]);
    await advance(game, 40);
    expect(game.scenes.stateOf(town).heroes.filter(Boolean)).to.have.length(1);
    keyDown(game, "KeyW");
    await advance(game, 260);
    expect(game.scenes.stateOf(floor).context.entities.all(Foe).size).to.be.above(200);
  });

  it("joins every room of a floor to the first", () => {
    for (let seed = 0; seed < 30; seed++) {
      const { rooms, isOpen } = planFloor(new Random(seed));
      const reached = new Set([Object.values(middleOf(rooms[0])).join()]);
      for (const cell of reached) {
        const [x, y] = cell.split(",").map(Number);
        for (const next of [
          [x + 1, y],
          [x - 1, y],
          [x, y + 1],
          [x, y - 1],
        ])
          if (isOpen(...next)) reached.add(next.join());
      }
      expect([...reached]).to.include.members(rooms.map((room) => Object.values(middleOf(room)).join()));
    }
  });

  it("is finished by two on one keyboard, across a save and under the sync test", async () => {
    const { game } = await descend();
    const play = (game, ticks) => {
      const bots = [0, 1].map((seat) => createBot(game, seat, seat));
      for (let tick = 0; tick < ticks && !game.scenes.stateOf(floor).next; tick++) {
        for (const bot of bots) bot();
        game.step();
      }
      game.dispatch({ type: "blur" });
      game.dispatch({ type: "focus" });
      game.step(2);
    };
    play(game, 400);
    const resumed = await open(EMBERVAULT);
    await loadGame(resumed, await saveGame(game));
    expect(resumed.hash()).to.equal(game.hash());
    syncTest(game);
    play(game, 60);
    play(resumed, 6000);
    const { next, heroes } = resumed.scenes.stateOf(floor);
    expect([next.floor, heroes.filter(Boolean).length]).to.eql([2, 2]);
  });

  for (const [key, hearts] of [
    ["KeyL", 6],
    ["KeyZ", 5],
  ]) {
    it(`lets a dart ${hearts === 6 ? "fly over a crouching" : "hit a standing"} knight`, async () => {
      const { game, party, hero, beside, entities } = await descend();
      keyDown(game, key);
      entities.add(new Shot(party, "dart", beside(-30), { x: 150, y: 0 }));
      game.step(30);
      expect(hero.hearts).to.equal(hearts);
    });
  }

  it("strikes once a swing, on the sword's second frame", async () => {
    const { game, party, beside, entities } = await descend();
    const foe = entities.add(new Foe(party, party.vault.field, "skeleton", beside(20)));
    game.dispatch({ type: "keydown", code: "KeyJ" });
    game.dispatch({ type: "keyup", code: "KeyJ" });
    const healths = Array.from({ length: 12 }, () => (game.step(), foe.health));
    // A frame lasts 45 ms, or 2.7 ticks.
    expect(healths.join("")).to.equal("332222222222");
  });

  it("drags a knight along a belt, and sets off one barrel by another", async () => {
    const { game, party, hero, beside, entities } = await descend();
    const start = beside(0);
    entities.add(new Belt({ x: start.x - 8, y: start.y - 8, width: 32, height: 16 }, 1));
    const barrels = [-60, -45].map((x) => entities.add(new Barrel(party, beside(x))));
    barrels[0].goOff();
    game.step(40);
    expect([hero.body.x > start.x + 20, entities.has(barrels[1])]).to.eql([true, false]);
  });

  it("takes any rubbish as an order, and loses no item by it", async () => {
    const { game, party } = await descend();
    const orders = [
      7,
      { a: 1 },
      ["move", -1, 0],
      ["move", "length", 0],
      ["give", 0, 3],
      ["give", 0.5, 0],
      ["buy"],
      ["move", 0, 5],
    ];
    for (const order of orders) game.send(order);
    game.step();
    expect(party.journey.bag.join()).to.equal(",bomb,,,,potion,,,,,,");
  });
});
