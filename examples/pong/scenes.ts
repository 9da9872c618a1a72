import { defineScene } from "sprocket2d";
import { addBlock, addPaddle, addSideWalls, BALL, banner, BLUE, HEIGHT, movePaddle, THICK, WIDTH } from "./court.js";

export const rally = defineScene({
  name: "rally",
  context: "Gameplay",
  setup({ world }) {
    addSideWalls(world);
    addBlock(world, WIDTH - THICK / 2, HEIGHT / 2, THICK, HEIGHT, { type: "static" });
    const paddle = addPaddle(world, 10 + THICK / 2);
    const ball = addBlock(world, WIDTH / 2, HEIGHT / 2, THICK, THICK, { ...BALL, fixedRotation: true });
    return { paddle, ball, score: 0 };
  },
  tick({ world, input, scenes, time }, state) {
    const { paddle, ball } = state;
    movePaddle(paddle, input, time.delta);

    for (const { other } of world.contactsBegun(ball)) {
      if (other !== paddle) continue;
      if (ball.vx > 0) state.score++;
      // The end of a moving paddle would bat the ball faster.
      ball.vy = Math.sign(ball.vy) * BALL.vy;
    }

    if (ball.x < -THICK / 2 || input.isPressed("quit")) scenes.replace(gameOver, state.score);
    else if (input.isPressed("pause")) scenes.push(paused, state.score);
  },
  draw({ screen }, { score }) {
    screen.text(`${score}`, { x: WIDTH / 2, y: 40, size: 72, weight: "bold", color: BLUE, align: "center" });
  },
});

export const paused = defineScene({
  context: "Pause",
  setup: (_, score: number) => ({ score }),
  tick({ input, scenes }, { score }) {
    if (input.isPressed("quit")) scenes.replaceAll(gameOver, score);
    else if (input.isPressed("pause")) scenes.pop();
  },
  draw: ({ screen }) => banner(screen, "Paused", "Press P to go on"),
});

export const gameOver = defineScene({
  context: "GameOver",
  setup: (_, score: number) => ({ score }),
  tick({ input, scenes }) {
    if (input.isPressed("restart")) scenes.replace(rally);
  },
  draw: ({ screen }, { score }) => banner(screen, `Score: ${score}`, "Game over. Press Space to play again"),
});
