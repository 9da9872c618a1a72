// Seeded scene state. Every peer moves the same numbers and draws the same picture.
export const WIDTH = 1280;
export const HEIGHT = 720;
export const SIZE = 16;
export const STEP_MS = 1000 / 60;

export const ROPE_POINTS = 32;
/** Boxes, of four edges each, all in view. A light reaches a ninth of the view's height, and about 120 edges. */
const WALLS = 1250;
export const WALL_SIZE = 10;
export const LIGHT_RADIUS = 80;

const SCENES = {
  bunnies: { count: 100_000, textureCount: 1, span: 1 },
  sorted: { count: 20_000, textureCount: 8, span: 1 },
  world: { count: 200_000, textureCount: 1, span: Math.sqrt(50) }, // the view covers 2%
  flashes: { count: 20_000, textureCount: 1, span: 1 },
  lights: { count: 200, textureCount: 1, span: 1 },
  ropes: { count: 2000, textureCount: 1, span: 1 },
};

// An arrow, so that rotation shows in screenshots.
function makeTexture(index) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const context = canvas.getContext("2d");
  context.fillStyle = index ? `hsl(${index * 50} 90% 55%)` : "#fff";
  context.fill(new Path2D("M8 0L14 16L8 12L2 16Z"));
  return canvas;
}

export function makeScene(name) {
  const { count, textureCount, span } = SCENES[name];
  let seed = 1;
  const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const between = (low, high) => Float32Array.from({ length: count }, () => low + random() * (high - low));

  const x = between(0, WIDTH * span);
  const y = between(0, HEIGHT * span);
  const vx = between(-2, 2);
  const vy = between(-2, 2);
  const spin = between(-0.05, 0.05);
  const angle = new Float32Array(count);
  const palette = Array.from({ length: 64 }, () => (random() * 0xffffff) | 0x303030);
  const tint = Uint32Array.from(between(0, 63), (i) => (name === "bunnies" ? palette[i | 0] : 0xffffff));
  const texture = Uint8Array.from({ length: count }, (_, i) => i % textureCount);
  const textures = Array.from({ length: textureCount }, (_, i) => makeTexture(i));
  const camera = { x: 0, y: 0 }; // top left of the view
  let tick = 0;

  function pan() {
    tick++;
    camera.x = (WIDTH * (span - 1)) / 2 + 1500 * Math.cos(tick / 200);
    camera.y = (HEIGHT * (span - 1)) / 2 + 1500 * Math.sin(tick / 200);
  }

  function move() {
    const rotates = name === "bunnies";
    for (let i = 0; i < count; i++) {
      x[i] += vx[i];
      y[i] += vy[i];
      if (x[i] < 0 || x[i] > WIDTH) vx[i] = -vx[i];
      if (y[i] < 0 || y[i] > HEIGHT) vy[i] = -vy[i];
      if (rotates) angle[i] += spin[i];
    }
  }

  const flash = name === "flashes" ? between(0, 1) : undefined;
  function fade() {
    for (let i = 0; i < count; i++) flash[i] = flash[i] > 0.05 ? flash[i] - 0.05 : flash[i] + 0.95;
  }

  const place = () => ({ x: random() * WIDTH, y: random() * HEIGHT, angle: random() * Math.PI });
  const walls = Array.from({ length: name === "lights" ? WALLS : 0 }, place);

  // The x and y of each point of each rope, which waves about its own place.
  const ropes = Array.from({ length: name === "ropes" ? count : 0 }, () => new Float32Array(2 * ROPE_POINTS));
  const wave = Float32Array.from({ length: 64 }, (_, i) => 8 * Math.sin((i * Math.PI) / 16));
  function sway() {
    tick++;
    for (let i = 0; i < count; i++) {
      const points = ropes[i];
      for (let at = 0; at < ROPE_POINTS; at++) {
        points[2 * at] = x[i] + 3 * at - 48;
        points[2 * at + 1] = y[i] + wave[(i + at + tick) & 63];
      }
    }
  }
  if (name === "ropes") sway();

  const advance = { world: pan, flashes: fade, ropes: sway }[name] ?? move;
  return { name, count, x, y, vx, vy, spin, angle, tint, texture, textures, camera, flash, walls, ropes, advance };
}
