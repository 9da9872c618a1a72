// The shared scene. Every machine runs it for every seat, so it holds nothing that is one player's own.

import { type Body, box, circle, defineScene, image } from "sprocket2d";

export const SEATS = 4;
export const COLORS = ["#ffd166", "#6ee7b7", "#f9a8d4", "#93c5fd"];

const WIDTH = 960;
const HEIGHT = 540;
const RADIUS = 24;
/** In pixels a second, each second. */
const THRUST = 1500;

export interface Arena {
  /** By seat, for those that are taken. */
  cogs: (Body | null)[];
  scores: number[];
  star: Body;
}

export const arena = defineScene({
  name: "arena",
  assets: { sky: image("art/sky.svg"), cog: image("art/cog.svg"), star: image("art/star.svg") },

  setup({ world, assets }): Arena {
    world.addSprite({ image: assets.sky, x: WIDTH / 2, y: HEIGHT / 2, width: WIDTH, height: HEIGHT });
    for (const x of [-20, WIDTH + 20])
      world.addBody({ type: "static", x, y: HEIGHT / 2, shape: box({ width: 40, height: HEIGHT }) });
    for (const y of [-20, HEIGHT + 20])
      world.addBody({ type: "static", x: WIDTH / 2, y, shape: box({ width: WIDTH, height: 40 }) });
    const star = world.addBody({
      type: "kinematic",
      x: WIDTH / 2,
      y: HEIGHT / 2,
      shape: circle({ radius: 16 }),
      sensor: true,
    });
    world.addSprite({ body: star, image: assets.star });
    return { cogs: Array(SEATS).fill(null), scores: Array(SEATS).fill(0), star };
  },

  tick({ world, input, assets, random, time }, { cogs, scores, star }) {
    input.players.forEach((player, seat) => {
      // Players come and go at any tick.
      if (player.isPresent && !cogs[seat]) {
        const place = { x: 150 + 220 * seat, y: HEIGHT / 2 };
        const body = world.addBody({ ...place, shape: circle({ radius: RADIUS }), restitution: 0.8, linearDamping: 3 });
        world.addSprite({ body, image: assets.cog, tint: COLORS[seat], width: 2 * RADIUS, height: 2 * RADIUS });
        [cogs[seat], scores[seat]] = [body, 0];
      } else if (!player.isPresent) {
        cogs[seat]?.destroy();
        cogs[seat] = null;
      }

      const cog = cogs[seat];
      if (!cog) return;
      const { x, y } = player.vector("move");
      cog.vx += THRUST * x * time.delta;
      cog.vy += THRUST * y * time.delta;
      cog.angularVelocity = cog.vx / RADIUS;
    });

    for (const { other } of world.contactsBegun(star)) {
      if (!cogs.includes(other)) continue;
      scores[cogs.indexOf(other)]++;
      star.x = random.range(60, WIDTH - 60);
      star.y = random.range(90, HEIGHT - 60);
    }
  },
});
