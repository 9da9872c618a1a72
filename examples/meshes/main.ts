import { addMesh, addRope, circle, createGame, defineScene, image } from "sprocket2d";

const COLUMNS = 16;
const LINKS = 12;

/** A row of quads, two vertices for each upright line. */
const banner = {
  vertices: new Float32Array(4 * (COLUMNS + 1)),
  uvs: Array.from({ length: COLUMNS + 1 }, (_, line) => [line / COLUMNS, 0, line / COLUMNS, 1]).flat(),
  indices: Array.from({ length: COLUMNS }, (_, quad) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * quad + corner)).flat(),
};

const scene = defineScene({
  assets: { queen: image("assets/swarm/queen.png") },
  world: { gravity: { x: 0, y: 600 } },
  setup({ world, assets }) {
    const colors = [1, 0.2, 0.2, 1, 0.2, 1, 0.2, 1, 0.2, 0.4, 1, 1];
    addMesh(world, { vertices: [0, -80, 90, 70, -90, 70], colors, x: 170, y: 470 });

    const links = [world.addBody({ type: "static", x: 560, y: 60 })];
    for (let index = 1; index <= LINKS; index++) {
      links.push(world.addBody({ x: 560 + 18 * index, y: 60, shape: circle({ radius: 4 }) }));
      world.addJoint({ type: "distance", bodyA: links[index - 1], bodyB: links[index] });
    }
    return {
      links,
      flag: addMesh(world, { ...banner, image: assets.queen, x: 50, y: 60 }),
      rope: addRope(world, { points: links, thickness: 8, colors: ["#e8c170", "#a2653e"] }),
      trail: addRope(world, {
        points: Array(40).fill({ x: 620, y: 460 }),
        thickness: [2, 26, 14, 0],
        colors: ["#fff", "#4cf", "#a3f0"],
        blend: "additive",
      }),
    };
  },
  tick({ input: { pointer }, time: { now } }, { links, flag, rope, trail }) {
    for (let line = 0; line <= COLUMNS; line++) {
      const lift = 1.2 * line * Math.sin(0.6 * line - 5 * now);
      flag.vertices.set([16 * line, lift, 16 * line, 240 + lift], 4 * line);
    }
    rope.setPoints(links);
    if (pointer.isInside) trail.advance(pointer.x, pointer.y);
    else trail.advance(500 + 120 * Math.cos(4 * now), 460 + 70 * Math.sin(8 * now));
  },
});

const canvas = document.querySelector("canvas")!;
export const game = await createGame({ canvas, config: { graphics: { background: "#2a3350" } }, scene });
game.start();
