// Scenes in the suite's form that are not Box2D's, so that speed on its ten is not all that is watched.

import { disc, hull, pill, ragdolls, slab, times } from "./scenes.js";

const { PI, sin, cos, abs, floor } = Math;

function addBin(world, half) {
  const walls = [-half, half].map((x) => slab(1, 200, { x, y: 100 }));
  world.add({ type: "static", shapes: [slab(2 * half, 1, { y: -0.5 }), ...walls] });
}

export const otherScenes = {
  /** A thousand, with limits, springs and friction, falling into a heap. */
  ragdolls: {
    steps: 400,
    holds: (x, y) => y > 0 && abs(x) < 40,
    build(world) {
      addBin(world, 40);
      const makers = times(5, (i) => ragdolls(i + 1));
      times(1000, (i) =>
        makers[i % 5](world, 0.75 * (i % 100) - 37 + 0.13 * floor(i / 100), 0.5 + 2 * floor(i / 100), { vx: sin(i) }),
      );
    },
  },

  /** Three hundred motorized carts, which drive through rubble of all shapes. */
  carts: {
    steps: 400,
    holds: (x, y) => y > 0 && abs(x) < 100,
    build(world) {
      addBin(world, 100);
      const [chassis, wheel] = [[slab(2, 0.4)], [disc(0.35, { friction: 0.9 })]];
      times(300, (i) => {
        const [x, y] = [3.2 * (i % 60) - 95, 1 + 1.6 * floor(i / 60)];
        const a = world.add({ x, y, shapes: chassis });
        for (const side of [-0.8, 0.8]) {
          const axle = { x: x + side, y: y - 0.3 };
          world.hinge({ a, b: world.add({ ...axle, shapes: wheel }), ...axle, speed: i % 2 ? 8 : -8, torque: 10 });
        }
      });
      const polygon = (sides) =>
        hull(times(sides, (i) => [0.3 * cos((2 * PI * i) / sides), 0.3 * sin((2 * PI * i) / sides)]));
      const rubble = [disc(0.2), pill([-0.15, 0], [0.15, 0], 0.12), slab(0.5, 0.25), polygon(3), polygon(6)];
      times(4000, (i) =>
        world.add({ x: 0.78 * (i % 250) - 97, y: 10 + 0.8 * floor(i / 250), angle: i, shapes: [rubble[i % 5]] }),
      );
    },
  },
};
