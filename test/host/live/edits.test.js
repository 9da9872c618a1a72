// Runs modules by hand, as the code that sprocket2d/webpack adds would. test/package has the same under a dev server.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "chai";
import { character, circle, createStore, defineScene, image, loadGame, saveGame, tilemap } from "sprocket2d";
import { applyEdits, followFile, openModule } from "../../../host/live/session.ts";
import { temporaryFolder } from "../../support/projects.js";
import { open } from "../game/helpers.js";

describe("a live edit", () => {
  let test = 0;
  let reloads;

  beforeEach(() => {
    test++;
    reloads = 0;
    globalThis.location = { reload: () => reloads++ };
  });

  afterEach(() => delete globalThis.location);

  /** Runs a module. `body` is given its `defineScene`, and gives its top-level declarations. */
  function run(name, body) {
    const bindings = {};
    const module = openModule(`${test} ${name}`, bindings);
    const declared = body(module.scene("", defineScene));
    for (const key of Object.keys(declared)) bindings[key] = () => declared[key];
    module.close();
    return declared;
  }

  async function start(options) {
    const main = openModule(`${test} main`, {});
    const game = await main.game(open)({ ...options, logLevel: "silent" });
    main.close();
    return game;
  }

  it("reaches a scene that another module's function made", async () => {
    const { levelOf } = run("levels", (define) => ({
      levelOf: (step) => define({ setup: () => ({ x: 0 }), tick: (_, state) => void (state.x += step) }),
    }));
    const { cave } = run("cave", () => ({ cave: levelOf(1) }));
    const game = await start({ scene: cave });
    game.step();
    run("cave", () => ({ cave: levelOf(10) }));
    await applyEdits();
    game.step();
    expect(game.scenes.stateOf(cave).x).to.equal(11);
  });

  it("gives the state the module's new symbols, instances, maps' values and stores", async () => {
    const edition = (define) => {
      class Mood {}
      const own = { IDLE: Symbol(), CALM: new Mood(), KINDS: new Map([["rat", { hp: 1 }]]) };
      const store = createStore({ name: "best", defaults: {} });
      const held = [own.IDLE, own.CALM, own.KINDS.get("rat"), store];
      return { ...own, Mood, store, cave: define({ setup: () => [...held] }) };
    };
    const { cave } = run("cave", edition);
    const game = await start({ scene: cave });
    const { IDLE, CALM, KINDS, store } = run("cave", edition);
    await applyEdits();
    expect(game.scenes.stateOf(cave)).to.have.ordered.members([IDLE, CALM, KINDS.get("rat"), store]);
  });

  it("reloads the page if the state has an instance of an edited class with #private fields", async () => {
    const edition = (define) => {
      class Purse {
        #coins = 0;
        earn = () => this.#coins++;
      }
      return { Purse, cave: define({ setup: () => [new Purse()] }) };
    };
    await start({ scene: run("cave", edition).cave });
    run("cave", edition);
    await applyEdits();
    expect(reloads).to.equal(1);
  });

  it("works after one that named a missing file, and leaves a game that can be saved", async () => {
    const editionWith = (picture, speed) => (define) => ({
      cave: define({
        assets: { picture: image(`assets/atlases/${picture}.png`), walker: character({ width: 4, height: 4 }) },
        setup: ({ world, assets }) => world.addCharacter({ character: assets.walker }),
        tick: (_, hero) => void (hero.vx = speed),
      }),
    });
    const { cave } = run("cave", editionWith("robot", 1));
    const game = await start({ scene: cave });
    const speeds = [];
    for (const edition of [editionWith("missing", 2), editionWith("robot", 3)]) {
      run("cave", edition);
      await applyEdits();
      game.step();
      speeds.push(game.scenes.stateOf(cave).vx);
    }
    expect(speeds).to.eql([1, 3]);
    await loadGame(game, await saveGame(game));
    expect(game.scenes.stateOf(cave).vx).to.equal(3);
  });

  it("of a map's tiles moves the ground, and keeps what the game has dug", async () => {
    const file = join(temporaryFolder(), "pit.tmj");
    const size = { width: 4, height: 50, tilewidth: 16, tileheight: 16 };
    function writeMap(floorRows) {
      const data = Array.from({ length: 200 }, (_, at) => Number(floorRows.includes(at >> 2)));
      const tiles = [{ id: 0, image: pathToFileURL("assets/atlases/robot.png").href }];
      const tilesets = [{ ...size, firstgid: 1, name: "rock", tilecount: 1, columns: 0, tiles }];
      const layers = [{ ...size, id: 1, type: "tilelayer", name: "Ground", data }];
      writeFileSync(file, JSON.stringify({ ...size, type: "map", orientation: "orthogonal", tilesets, layers }));
    }
    writeMap([0, 4]);
    const scene = defineScene({
      world: { gravity: { x: 0, y: 600 } },
      assets: { map: tilemap(pathToFileURL(file)) },
      setup: ({ world, assets }) => ({
        level: world.addTilemap({ map: assets.map, collision: { layers: { Ground: "solid" } } }),
        ball: world.addBody({ x: 30, y: 40, shape: circle({ radius: 5 }) }),
      }),
    });
    const game = await start({ scene });
    const { level, ball } = game.scenes.stateOf(scene);
    level.setTile("Ground", 0, 0, null);
    game.step(100);
    for (const floorRow of [40, 45]) {
      writeMap([0, floorRow]);
      await followFile(pathToFileURL(file).href);
      game.step(200);
      expect(ball.y).to.be.closeTo(16 * floorRow - 5, 0.5);
    }
    expect([0, 1].map((column) => level.getTile("Ground", column, 0)?.id)).to.eql([undefined, 0]);
  });
});
