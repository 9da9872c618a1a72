import { box, circle, defineScene } from "sprocket2d";

export const config = { input_mappings: { move: "WASD", fire: "Space" } };

/** Balls that bounce about a walled field for ever, so none sleeps, and a larger one for each seat to plow through them. */
export const field = defineScene({
  name: "field",
  setup({ world, input, random }, { bodies }) {
    const columns = Math.ceil(Math.sqrt(bodies));
    const size = 20 * columns + 40;
    const bouncy = { restitution: 1, friction: 0 };
    for (const at of [-50, size + 50]) {
      world.addBody({ type: "static", x: at, y: size / 2, shape: box({ width: 100, height: 2 * size }), ...bouncy });
      world.addBody({ type: "static", x: size / 2, y: at, shape: box({ width: 2 * size, height: 100 }), ...bouncy });
    }
    const shape = circle({ radius: 4 });
    for (let index = 0; index < bodies; index++) {
      const place = { x: 30 + 20 * (index % columns), y: 30 + 20 * Math.floor(index / columns) };
      const speed = { vx: random.range(-80, 80), vy: random.range(-80, 80) };
      world.addSprite({ body: world.addBody({ ...place, ...speed, shape, sleep: false, ...bouncy }) });
    }
    const heroes = input.players.map((_, seat) =>
      world.addBody({ x: 20 + 20 * seat, y: 12, shape: circle({ radius: 8 }) }),
    );
    return { heroes, firedAt: heroes.map(() => 0) };
  },
  tick({ input, game }, { heroes, firedAt }) {
    for (let seat = 0; seat < heroes.length; seat++) {
      const player = input.player(seat);
      heroes[seat].vx = 100 * player.vector("move").x;
      heroes[seat].vy = 100 * player.vector("move").y;
      if (player.isPressed("fire")) firedAt[seat] = game.ticks;
    }
  },
});
