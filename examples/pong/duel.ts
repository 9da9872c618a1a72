// Pong for two. The scene is the same at one keyboard and online: it only reads each seat's input.

import { type Body, defineScene } from "sprocket2d";
import { addBanner, addCourt, addPaddle, assets, bounce, drawScore, fetchBall, launch, steer } from "./court.js";
import { stopBall, WIDTH } from "./court.js";

const WINNING_SCORE = 5;

/** A local scene, since a state that holds a widget cannot be saved, and so cannot be sent to a late joiner. */
const hud = defineScene({
  local: true,
  setup: (context, duel: { ball: Body; scores: number[]; isWaiting: boolean }) => ({
    duel,
    banner: addBanner(context, ""),
  }),
  draw(_, { duel, banner }) {
    const winner = ["Left", "Right"][duel.scores.indexOf(WINNING_SCORE)];
    const news = winner ? `${winner} wins` : `First to ${WINNING_SCORE}`;
    banner.text = duel.isWaiting
      ? "Waiting for a friend\nCopy the link, and send it"
      : `${news}\nPress Space or tap to serve`;
    banner.parent!.visible = duel.ball.vx === 0;
  },
});

export const duel = defineScene({
  name: "duel",
  context: "Gameplay",
  hud,
  assets,
  setup({ world }, sharesScreen?: boolean) {
    const paddles = [addPaddle(world, 30), addPaddle(world, WIDTH - 30)];
    return { ball: addCourt(world), paddles, scores: [0, 0], returns: 0, isWaiting: false, sharesScreen };
  },
  tick(context, state) {
    const { input, random } = context;
    const { paddles, ball, scores } = state;
    const players = input.players.slice(0, 2);
    players.forEach((player, seat) => {
      const pointer = player.isDown("drag") ? player.pointer : undefined;
      // On one screen, each half takes its own finger.
      const finger = state.sharesScreen ? input.touches.find(({ x }) => Number(x > WIDTH / 2) === seat) : pointer;
      steer(context, paddles[seat], player.axis("up", "down"), finger);
    });

    state.isWaiting = !players.every((player) => player.isPresent);
    if (state.isWaiting) stopBall(ball);
    else if (ball.vx === 0 && players.some((player) => player.isPressed("serve"))) {
      if (scores.includes(WINNING_SCORE)) scores.fill(0);
      state.returns = 0;
      launch(ball, random.pick([-1, 1]), random.range(-0.6, 0.6));
    }
    if (bounce(context, ball, paddles, state.returns)) state.returns++;
    const side = fetchBall(context, ball);
    if (side !== 0) scores[side < 0 ? 1 : 0]++;
  },
  draw: ({ screen }, { scores }) => drawScore(screen, scores.join("   ")),
});
