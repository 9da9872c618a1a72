import { defineScene, type Scene } from "sprocket2d";
import { addBanner, addBlock, addCourt, addPaddle, assets, bounce, drawScore, fetchBall } from "./court.js";
import { HEIGHT, INK, launch, steer, THICK, WIDTH } from "./court.js";

export const rally = defineScene({
  name: "rally",
  context: "Gameplay",
  assets,
  setup(context) {
    const { world } = context;
    addBlock(world, THICK, HEIGHT, { type: "static", x: WIDTH - THICK / 2, y: HEIGHT / 2 });
    const banner = addBanner(context, "Press Space or tap to serve\nMove with W and S, or drag");
    return { ball: addCourt(world), paddle: addPaddle(world, 30), banner, score: 0, lives: 3 };
  },
  tick(context, state) {
    const { input, scenes, random } = context;
    const { paddle, ball } = state;
    // Alone, both players' keys work.
    const axis = input.axis("up", "down") + input.player(1).axis("up", "down");
    steer(context, paddle, axis, input.isDown("drag") ? input.pointer : undefined);

    if (ball.vx === 0 && input.isPressed("serve")) launch(ball, 1, random.range(-0.6, 0.6), state.score);
    if (bounce(context, ball, [paddle], state.score)) state.score++;
    if (fetchBall(context, ball)) state.lives--;
    state.banner.parent!.visible = ball.vx === 0 && state.lives > 0;

    if (state.lives === 0) scenes.push(gameOver, state.score);
    else if (ball.vx !== 0 && input.isPressed("pause")) scenes.push(paused);
  },
  draw({ screen }, { score, lives }) {
    drawScore(screen, `${score}`);
    for (let life = 0; life < lives; life++)
      screen.rect({ x: 80 + 30 * life, y: 68, width: 20, height: 20, color: INK });
  },
});

export const paused = defineScene({
  context: "Menu",
  setup: (context) => void addBanner(context, "Paused\nPress P to go on"),
  tick({ input, scenes }) {
    if (input.isPressed("pause") || input.isPressed("serve")) scenes.pop();
  },
});

export const gameOver: Scene<void, number> = defineScene({
  context: "Menu",
  setup: (context, score: number) => void addBanner(context, `You scored ${score}\nPress Space or tap to play again`),
  tick({ input, scenes }) {
    if (input.isPressed("serve")) scenes.replaceAll(rally);
  },
});
