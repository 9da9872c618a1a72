// What Pong for one and for two have in common.

import { type Body, type BodyOptions, box, clamp, cos, type Label, label, panel, sin, sound } from "sprocket2d";
import type { SceneContext, Screen, World } from "sprocket2d";

export const WIDTH = 1024;
export const HEIGHT = 768;
export const THICK = 15;
export const INK = "#14285a";
export const assets = { blip: sound("../audio/blip.wav") };
type Context = SceneContext<typeof assets>;

const PADDLE_HEIGHT = 110;
/** Pixels a second. A finger may go twice as fast as the keys. */
const PADDLE_SPEED = 600;
const PADDLE_MARGIN = THICK + PADDLE_HEIGHT / 2;
/** The ball's speed at a serve, what each return adds, and its limit. */
const BALL_SPEED = { first: 480, gain: 30, most: 1100 };
/** Radians from the level, off the end of a paddle. */
const STEEPEST = 0.9;

export function addBlock(world: World, width: number, height: number, options: BodyOptions, tint = INK): Body {
  const body = world.addBody({ shape: box({ width, height }), restitution: 1, friction: 0, ...options });
  world.addSprite({ body, tint });
  return body;
}

/** Adds the walls and the net, and gives the ball. */
export function addCourt(world: World): Body {
  for (const y of [THICK / 2, HEIGHT - THICK / 2]) addBlock(world, WIDTH, THICK, { type: "static", x: WIDTH / 2, y });
  for (let y = 160; y < HEIGHT - 100; y += 48) world.addSprite({ x: WIDTH / 2, y, width: 6, height: 24, alpha: 0.4 });
  return addBlock(world, 20, 20, { x: WIDTH / 2, y: HEIGHT / 2, fixedRotation: true }, "#e8355a");
}

export function addPaddle(world: World, x: number): Body {
  return addBlock(world, THICK, PADDLE_HEIGHT, { type: "kinematic", x, y: HEIGHT / 2 });
}

/** Moves a paddle towards a finger or the mouse if there is one, and else along an axis. */
export function steer({ time }: Context, paddle: Body, axis: number, finger?: { y: number }): void {
  const step = PADDLE_SPEED * time.delta;
  const by = finger ? clamp(finger.y - paddle.y, -2 * step, 2 * step) : step * clamp(axis, -1, 1);
  paddle.moveTo({ x: paddle.x, y: clamp(paddle.y + by, PADDLE_MARGIN, HEIGHT - PADDLE_MARGIN) });
}

/** `side` is 1 for the right and -1 for the left, and `slant` goes from -1, up, to 1. */
export function launch(ball: Body, side: number, slant: number, returns = 0): void {
  const speed = Math.min(BALL_SPEED.first + BALL_SPEED.gain * returns, BALL_SPEED.most);
  const angle = STEEPEST * clamp(slant, -1, 1);
  Object.assign(ball, { vx: side * speed * cos(angle), vy: speed * sin(angle) });
}

/** Sounds each bounce, and aims a return by where it met the paddle. Gives whether there was one. */
export function bounce({ world, audio, assets }: Context, ball: Body, paddles: Body[], returns: number): boolean {
  let isReturned = false;
  for (const { other } of world.contactsBegun(ball)) {
    const side = Math.sign(WIDTH / 2 - other.x);
    const isHit = paddles.includes(other) && side * (ball.x - other.x) > 0;
    audio.play(assets.blip, { pitch: isHit ? 1.5 : 1, volume: 0.6, pan: ball.x / WIDTH - 0.5 });
    if (isHit) launch(ball, side, (ball.y - other.y) / (PADDLE_HEIGHT / 2), returns + 1);
    isReturned ||= isHit;
  }
  return isReturned;
}

/** If the ball is out, puts it back in the middle. Gives the side where it left, or 0. */
export function fetchBall({ audio, assets, camera }: Context, ball: Body): number {
  if (ball.x > -THICK && ball.x < WIDTH + THICK) return 0;
  const side = Math.sign(ball.x);
  audio.play(assets.blip, { pitch: 0.4 });
  camera.shake({ strength: 8 });
  stopBall(ball);
  return side;
}

export function stopBall(ball: Body): void {
  ball.teleport(WIDTH / 2, HEIGHT / 2);
  ball.vx = ball.vy = 0;
}

export function drawScore(screen: Screen, text: string): void {
  screen.text(text, { x: WIDTH / 2, y: 40, size: 80, weight: "bold", color: INK, align: "center" });
}

/** Its text is a widget's, so a screen reader says it. */
export function addBanner({ ui }: Pick<SceneContext, "ui">, text: string): Label {
  const words = label({ text, live: true, align: "center", color: "#fff" });
  const look = { color: INK, radius: 16, padding: 20, layout: "column", blocksPointer: false } as const;
  ui.theme = { fontSize: 30 };
  ui.adaptive = true;
  ui.add(panel({ ...look, anchor: "center", y: -130, children: [words] }));
  return words;
}
