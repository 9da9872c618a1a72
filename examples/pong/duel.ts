// Pong for two. The scene is the same at one keyboard and online: it only reads each seat's input.

import { defineScene } from "sprocket2d";
import { addBanner, addCourt, addPaddle, assets, bounce, drawScore, fetchBall, launch, steer } from "./court.js";
import { stopBall, WIDTH } from "./court.js";

const WINNING_SCORE = 5;
const START = "Press Space or tap to serve";

export const duel = defineScene({
  name: "duel",
  context: "Gameplay",
  assets,
  setup(context, sharesScreen?: boolean) {
    const { world } = context;
    const paddles = [addPaddle(world, 30), addPaddle(world, WIDTH - 30)];
    return { ball: addCourt(world), paddles, banner: addBanner(context, ""), scores: [0, 0], returns: 0, sharesScreen };
  },
  tick(context, state) {
    const { input, random } = context;
    const { paddles, ball, scores, banner } = state;
    const players = input.players.slice(0, 2);
    players.forEach((player, seat) => {
      const pointer = player.isDown("drag") ? player.pointer : undefined;
      // On one screen, each half takes its own finger.
      const finger = state.sharesScreen ? input.touches.find(({ x }) => Number(x > WIDTH / 2) === seat) : pointer;
      steer(context, paddles[seat], player.axis("up", "down"), finger);
    });

    const isWaiting = !players.every((player) => player.isPresent);
    if (isWaiting) stopBall(ball);
    else if (ball.vx === 0 && players.some((player) => player.isPressed("serve"))) {
      if (scores.includes(WINNING_SCORE)) scores.fill(0);
      state.returns = 0;
      launch(ball, random.pick([-1, 1]), random.range(-0.6, 0.6));
    }
    if (bounce(context, ball, paddles, state.returns)) state.returns++;
    const side = fetchBall(context, ball);
    if (side !== 0) scores[side < 0 ? 1 : 0]++;

    const winner = ["Left", "Right"][scores.indexOf(WINNING_SCORE)];
    const news = winner ? `${winner} wins` : `First to ${WINNING_SCORE}`;
    banner.text = isWaiting ? "Waiting for a friend\nCopy the link, and send it" : `${news}\n${START}`;
    banner.parent!.visible = ball.vx === 0;
  },
  draw: ({ screen }, { scores }) => drawScore(screen, scores.join("   ")),
});
