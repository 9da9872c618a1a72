// What Pong for one and for two have in common.

import { type Body, type BodyOptions, box, clamp, type Input, type Screen, type World } from "sprocket2d";

export const WIDTH = 1024;
export const HEIGHT = 768;
export const THICK = 15;
export const BALL = { vx: -200, vy: 235 };
export const BLUE = "#00f";
const PADDLE_HEIGHT = 100;
const PADDLE_SPEED = 300;
const PADDLE_MARGIN = THICK + PADDLE_HEIGHT / 2;

export function addBlock(
  world: World,
  x: number,
  y: number,
  width: number,
  height: number,
  options: BodyOptions,
): Body {
  const body = world.addBody({ x, y, shape: box({ width, height }), restitution: 1, friction: 0, ...options });
  world.addSprite({ body, tint: BLUE });
  return body;
}

export function addSideWalls(world: World): void {
  for (const y of [THICK / 2, HEIGHT - THICK / 2]) addBlock(world, WIDTH / 2, y, WIDTH, THICK, { type: "static" });
}

export function addPaddle(world: World, x: number): Body {
  return addBlock(world, x, HEIGHT / 2, THICK, PADDLE_HEIGHT, { type: "kinematic" });
}

export function movePaddle(paddle: Body, input: Input, seconds: number): void {
  const wanted = paddle.y + PADDLE_SPEED * input.axis("move_up", "move_down") * seconds;
  paddle.vy = (clamp(wanted, PADDLE_MARGIN, HEIGHT - PADDLE_MARGIN) - paddle.y) / seconds;
}

export function banner(screen: Screen, title: string, hint: string): void {
  screen.rect({ x: 212, y: 274, width: 600, height: 220, radius: 16, color: "#004", alpha: 0.85 });
  screen.text(title, { x: WIDTH / 2, y: 310, size: 72, weight: "bold", align: "center" });
  screen.text(hint, { x: WIDTH / 2, y: 420, size: 26, color: "#81d8d1", align: "center" });
}
