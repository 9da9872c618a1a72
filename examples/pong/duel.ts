// Pong for two. The scene is the same at one keyboard and online: it only reads each seat's input.

import { defineScene } from "sprocket2d";
import { addBlock, addPaddle, addSideWalls, BALL, banner, BLUE, HEIGHT, movePaddle, THICK, WIDTH } from "./court.js";

const WINNING_SCORE = 5;
/** Seconds before each serve. */
const SERVE_DELAY = 1;
const SPEED_UP = 1.06;

export const duel = defineScene({
  name: "duel",
  context: "Duel",
  setup({ world }) {
    addSideWalls(world);
    const paddles = [addPaddle(world, 10 + THICK / 2), addPaddle(world, WIDTH - 10 - THICK / 2)];
    const ball = addBlock(world, WIDTH / 2, HEIGHT / 2, THICK, THICK, { fixedRotation: true });
    return { paddles, ball, scores: [0, 0], wait: SERVE_DELAY, speed: 0 };
  },
  tick({ world, input, random, time }, state) {
    const { paddles, ball, scores } = state;
    const players = input.players.slice(0, 2);
    players.forEach((player, seat) => movePaddle(paddles[seat], player, time.delta));

    const isOver = scores.includes(WINNING_SCORE);
    if (isOver && players.some((player) => player.isPressed("restart"))) scores.fill(0);
    const scorer = ball.x < -THICK ? 1 : ball.x > WIDTH + THICK ? 0 : undefined;
    if (scorer !== undefined) scores[scorer]++;
    if (isOver || scorer !== undefined || !players.every((player) => player.isPresent)) {
      Object.assign(ball, { x: WIDTH / 2, y: HEIGHT / 2, vx: 0, vy: 0 });
      state.wait = SERVE_DELAY;
    } else if (state.wait > 0 && (state.wait -= time.delta) <= 0) {
      state.speed = 1.5 * Math.abs(BALL.vx);
      ball.vx = random.pick([-1, 1]) * state.speed;
      ball.vy = random.pick([-1, 1]) * BALL.vy;
    }

    for (const { other } of world.contactsBegun(ball)) {
      if (!paddles.includes(other)) continue;
      ball.vx = Math.sign(ball.vx) * (state.speed *= SPEED_UP);
      ball.vy = Math.sign(ball.vy) * BALL.vy;
    }
  },
  draw({ screen, input }, { scores }) {
    screen.text(scores.join("   "), { x: WIDTH / 2, y: 40, size: 72, weight: "bold", color: BLUE, align: "center" });
    const winner = scores.indexOf(WINNING_SCORE);
    if (!input.players.every((player) => player.isPresent)) {
      banner(screen, "Waiting", "Open this page's address in another window");
    } else if (winner >= 0) banner(screen, `${["Left", "Right"][winner]} wins`, "Press Space to play again");
  },
});
