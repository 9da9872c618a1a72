import { expect } from "chai";
import { loadGame, Random, saveGame } from "sprocket2d";
import { duel } from "../../../examples/pong/duel.ts";
import { gameOver, paused, rally } from "../../../examples/pong/scenes.ts";
import { Room } from "../online/network.js";
import { keyDown, keyUp, open, tap } from "./helpers.js";

async function openPong() {
  const game = await open({ config: "assets/pong/config.json", scene: rally, seed: 1 });
  return { game, ...game.scenes.stateOf(rally) };
}

function steer(game, direction) {
  (direction < 0 ? keyDown : keyUp)(game, "KeyW");
  (direction > 0 ? keyDown : keyUp)(game, "KeyS");
}

/** Steers the paddle after the ball, with its center `offset` below it. */
function chase(game, offset = 0) {
  const state = game.scenes.stateOf(rally);
  const gap = state ? state.ball.y + offset - state.paddle.y : 0;
  steer(game, Math.abs(gap) > 5 ? gap : 0);
}

const touch = (game, type, x, y, pointerId = 1) =>
  game.dispatch({ type, x, y, pointerId, pointerType: "touch", button: 0 });
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

describe("Pong", () => {
  it("waits for a serve, which goes away from the player", async () => {
    const { game, ball, banner } = await openPong();
    game.step(600);
    expect([ball.x, ball.y, banner.parent.visible]).to.eql([512, 384, true]);
    tap(game, "Space");
    expect([Math.sign(ball.vx), Math.round(speedOf(ball)), banner.parent.visible]).to.eql([1, 480, false]);
  });

  it("moves the paddle at 600 px/s by either player's keys, and keeps it between the walls", async () => {
    const { game, paddle } = await openPong();
    keyDown(game, "KeyW");
    game.step(15);
    expect(paddle.y).to.be.closeTo(384 - 150, 0.01);
    keyDown(game, "ArrowDown");
    game.step(10);
    expect(paddle.y).to.be.closeTo(384 - 150, 0.01);
    keyUp(game, "ArrowDown");
    game.step(60);
    expect(paddle.y).to.be.closeTo(15 + 55, 0.01);
  });

  it("is served and steered by a finger", async () => {
    const { game, paddle, ball } = await openPong();
    touch(game, "pointerdown", 200, 600);
    game.step(20);
    expect([Math.round(paddle.y), Math.sign(ball.vx)]).to.eql([600, 1]);
  });

  it("scores, sounds and quickens each return, up to a limit", async () => {
    const { game, ball } = await openPong();
    const state = game.scenes.stateOf(rally);
    tap(game, "Space");
    for (let tick = 0; tick < 6000; tick++) {
      chase(game);
      game.step();
      const expected = Math.min(480 + 30 * state.score, 1100);
      // A bounce is seen in the tick after it.
      if (ball.x > 100 && Math.abs(speedOf(ball) - expected) > 1) expect.fail(`${speedOf(ball)} at tick ${tick}`);
    }
    expect([state.lives, Math.round(speedOf(ball))]).to.eql([3, 1100]);
    expect(game.audio.played.filter(({ name }) => name.endsWith("blip.wav")).length).to.be.above(2 * 21);
  });

  it("never traps the ball or loses it through a wall, however badly it is played", async () => {
    const random = new Random(4);
    const { game, ball } = await openPong();
    const state = game.scenes.stateOf(rally);
    for (let round = 0; round < 30; round++) {
      Object.assign(state, { lives: 3, score: round });
      const offset = random.range(45, 75) * random.pick([-1, 1]);
      tap(game, "Space");
      for (let tick = 0; tick < 600 && state.lives === 3; tick++) {
        const where = `round ${round}, tick ${tick}: ${[ball.x, ball.y, ball.vx, ball.vy]}`;
        if (ball.x > 60 && (Math.abs(ball.vx) < 290 || speedOf(ball) > 1101)) expect.fail(where);
        if (ball.x > 0 && (ball.y < 15 || ball.y > 753 || ball.x > 1009)) expect.fail(where);
        chase(game, ball.x < 60 ? 0 : offset);
        game.step();
      }
    }
  });

  it("ends after three misses, and starts again", async () => {
    const { game } = await openPong();
    keyDown(game, "KeyW");
    for (let serve = 0; serve < 100 && game.scenes.stack.length === 1; serve++) {
      tap(game, "Space");
      game.step(60);
    }
    expect([game.scenes.stack, game.scenes.stateOf(rally).lives]).to.eql([[rally, gameOver], 0]);
    tap(game, "Space");
    await game.scenes.ready();
    expect([game.scenes.stack, game.scenes.stateOf(rally).lives]).to.eql([[rally], 3]);
  });

  it("pauses through a pushed context", async () => {
    const { game, ball } = await openPong();
    tap(game, "Space");
    tap(game, "KeyP");
    const { x } = ball;
    game.step(60);
    expect([game.scenes.stack, game.input.activeContexts(), ball.x]).to.eql([[rally, paused], ["Menu", "Gameplay"], x]);
    tap(game, "KeyP");
    expect(game.scenes.stack).to.eql([rally]);
  });

  /** Ten seconds of frames, with input that depends only on the tick. Gives the hash after each tick. */
  async function hashesAt(rate, stallAtFrame) {
    const { game } = await openPong();
    const hashes = [];
    keyDown(game, "Space");
    game.simulation.observe({ afterTick: () => (hashes.push(game.hash()), chase(game)) });
    for (let frame = 0; frame < 10 * rate; frame++) game.frame(frame === stallAtFrame ? 30 : 1 / rate);
    expect(game.scenes.stateOf(rally).score).to.equal(2);
    return hashes;
  }

  it("has the same state at each tick whether frames come at 30, 60, 144 or 240 Hz", async () => {
    const expected = await hashesAt(60);
    expect(new Set(expected).size).to.equal(600);
    for (const rate of [30, 144, 240]) expect(await hashesAt(rate), `${rate} Hz`).to.eql(expected);
  });

  it("loses only time in a stall of 30 s", async () => {
    const hashes = await hashesAt(60, 100);
    expect(hashes).to.have.lengthOf(602);
    expect(hashes.slice(0, 600)).to.eql(await hashesAt(60));
  });
});

describe("Pong for two", () => {
  const config = "assets/pong/config.json";
  const paddlesOf = (game) => game.scenes.stateOf(duel).paddles.map(({ y }) => Math.round(y));

  it("gives each player a paddle at one keyboard, and plays to five", async () => {
    const game = await open({ config, scene: duel });
    keyDown(game, "KeyW");
    keyDown(game, "ArrowDown");
    for (let serve = 0; serve < 200 && !game.scenes.stateOf(duel).scores.includes(5); serve++) {
      tap(game, "Space");
      game.step(60);
    }
    const { scores } = game.scenes.stateOf(duel);
    expect([paddlesOf(game), Math.max(...scores)]).to.eql([[70, 698], 5]);
    tap(game, "Space");
    expect(scores).to.eql([0, 0]);
  });

  it("gives each half of one screen its own finger", async () => {
    const game = await open({ config, scene: duel, args: true });
    touch(game, "pointerdown", 900, 200, 1);
    touch(game, "pointerdown", 100, 500, 2);
    game.step(20);
    expect(paddlesOf(game)).to.eql([500, 200]);
  });

  it("can be saved in a rally, as it is for a late joiner", async () => {
    const [game, copy] = [await open({ config, scene: duel }), await open({ config, scene: duel })];
    tap(game, "Space");
    game.step(20);
    await loadGame(copy, await saveGame(game));
    expect(copy.scenes.stateOf(duel).ball.x).to.equal(game.scenes.stateOf(duel).ball.x).and.not.equal(512);
  });

  it("is the same scene online, where it waits for the second player", async () => {
    const room = new Room({ scene: duel, seats: 2 });
    const left = await room.join(await open({ config }), { delay: 50 });
    await room.run(1000);
    keyDown(left.game, "Space");
    await room.run(1000);
    expect(left.game.scenes.stateOf(duel).ball.vx).to.equal(0);
    const right = await room.join(await open({ config }), { delay: 50 });
    keyDown(left.game, "KeyW");
    keyDown(right.game, "KeyS");
    await room.run(1000);
    keyDown(right.game, "Space");
    await room.run(15_000);
    for (const { game } of [left, right]) {
      expect([paddlesOf(game), Math.max(...game.scenes.stateOf(duel).scores)]).to.eql([[70, 698], 1]);
    }
  });
});
