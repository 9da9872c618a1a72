import { expect } from "chai";
import { Random } from "sprocket2d";
import { duel } from "../../../examples/pong/duel.ts";
import { gameOver, paused, rally } from "../../../examples/pong/scenes.ts";
import { Room } from "../online/network.js";
import { keyDown, keyUp, open, tap } from "./helpers.js";

const SPEED = Math.hypot(200, 235);

async function openPong() {
  const game = await open({ config: "assets/pong/config.json", scene: rally });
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

describe("Pong", () => {
  it("moves the paddle at 300 px/s, holds it still under both keys, and keeps it between the walls", async () => {
    const { game, paddle, ball } = await openPong();
    expect([paddle.x - 7.5, ball.x, ball.y, ball.vx, ball.vy]).to.eql([10, 512, 384, -200, 235]);
    keyDown(game, "KeyW");
    game.step(30);
    expect(paddle.y).to.be.closeTo(384 - 150, 0.01);
    keyDown(game, "KeyS");
    game.step(10);
    expect(paddle.y).to.be.closeTo(384 - 150, 0.01);
    keyUp(game, "KeyS");
    game.step(60);
    expect(paddle.y).to.be.closeTo(15 + 50, 0.01);
  });

  it("keeps the ball's speed through two minutes of bounces, and scores each return", async () => {
    const { game, ball } = await openPong();
    for (let tick = 0; tick < 7200; tick++) {
      chase(game);
      game.step();
      if (Math.abs(Math.hypot(ball.vx, ball.vy) - SPEED) > 0.5) expect.fail(`${ball.vx}, ${ball.vy} at tick ${tick}`);
    }
    // The first return comes after 479.5 px, and the others after 2 x 969 px each, at 200 px/s.
    expect(game.scenes.stateOf(rally).score).to.equal(1 + Math.floor((120 * 200 - 479.5) / 1938));
  });

  it("never traps the ball or loses it through a wall, however badly it is played", async () => {
    const random = new Random(4);
    const { game } = await openPong();
    for (let round = 0; round < 15; round++) {
      const { ball } = game.scenes.stateOf(rally);
      const offset = random.range(45, 75) * random.pick([-1, 1]);
      for (let tick = 0; tick < 800 && !ball.isDestroyed; tick++) {
        const where = `round ${round}, tick ${tick}: ${[ball.x, ball.y, ball.vx, ball.vy]}`;
        if (ball.x > 40 && Math.abs(Math.hypot(ball.vx, ball.vy) - SPEED) > 0.5) expect.fail(where);
        if (ball.x > 0 && (ball.y < 15 || ball.y > 753 || ball.x > 1009)) expect.fail(where);
        chase(game, ball.x < 40 ? 0 : offset);
        game.step();
      }
      game.scenes.replace(rally);
      await game.scenes.ready();
    }
  });

  it("ends when the ball leaves on the left, and restarts", async () => {
    const { game } = await openPong();
    game.step(155);
    expect(game.scenes.stack).to.eql([rally]);
    game.step(5);
    expect(game.scenes.stateOf(gameOver)).to.eql({ score: 0 });
    tap(game, "Space");
    expect(game.scenes.stack).to.eql([rally]);
  });

  it("pauses through a pushed context, and quits from there too", async () => {
    const { game, ball } = await openPong();
    tap(game, "KeyP");
    const { x } = ball;
    game.step(60);
    expect([game.scenes.stack, game.input.activeContexts(), ball.x]).to.eql([
      [rally, paused],
      ["Pause", "Gameplay"],
      x,
    ]);
    tap(game, "Escape");
    expect([game.scenes.stack, game.input.activeContexts()]).to.eql([[gameOver], ["GameOver"]]);
  });

  /** Ten seconds of frames, with input that depends only on the tick. Gives the hash after each tick. */
  async function hashesAt(rate, stallAtFrame) {
    const { game } = await openPong();
    const hashes = [];
    game.simulation.observe({ afterTick: () => (hashes.push(game.hash()), chase(game)) });
    for (let frame = 0; frame < 10 * rate; frame++) game.frame(frame === stallAtFrame ? 30 : 1 / rate);
    expect(game.scenes.stateOf(rally).score).to.equal(1);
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
    game.step(6000);
    const { scores } = game.scenes.stateOf(duel);
    expect([paddlesOf(game), Math.max(...scores)]).to.eql([[65, 703], 5]);
    tap(game, "Space");
    expect(scores).to.eql([0, 0]);
  });

  it("is the same scene online, where it waits for the second player", async () => {
    const room = new Room({ scene: duel, seats: 2 });
    const left = await room.join(await open({ config }), { delay: 50 });
    await room.run(3000);
    expect(left.game.scenes.stateOf(duel).ball.vx).to.equal(0);
    const right = await room.join(await open({ config }), { delay: 50 });
    keyDown(left.game, "KeyW");
    keyDown(right.game, "KeyS");
    await room.run(100_000);
    for (const { game } of [left, right]) {
      expect([paddlesOf(game), Math.max(...game.scenes.stateOf(duel).scores)]).to.eql([[65, 703], 5]);
    }
  });
});
