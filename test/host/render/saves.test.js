import { expect } from "chai";
import { addLighting, addMesh, addRope, bloom, circle, createGame, defineScene, image } from "sprocket2d";
import { loadGame, mask, outline, richText, saveGame } from "sprocket2d";

const scene = defineScene({
  assets: { dot: image({ width: 1, height: 1, data: new Uint8Array(4) }) },
  setup({ world, camera, assets }) {
    const body = world.addBody({ x: 50, y: 50, vx: 60, shape: circle({ radius: 2 }) });
    const lighting = addLighting(world, { ambient: "#123" });
    lighting.setShadows(body, true);
    lighting.setNormalMap(assets.dot, assets.dot);
    camera.effects = [bloom()];
    return {
      body,
      lighting,
      light: lighting.addLight({ body, radius: 10 }),
      rope: addRope(world, { points: [body, body], mask: mask({ shape: circle({ radius: 9 }) }) }),
      mesh: addMesh(world, { vertices: [0, 0, 9, 0, 0, 9], shader: outline() }),
      speech: world.addText({ text: richText(["a", { image: assets.dot, alt: "b" }]), x: 9, y: 9 }),
    };
  },
  tick({ camera }, { body, light, rope, mesh }) {
    light.radius++;
    rope.mask.scale++;
    rope.advance(body.x, body.y);
    mesh.flash = 0.5;
    camera.effects[0].uniforms.strength = 2;
  },
});

describe("a saved game", () => {
  it("keeps its lights, meshes, masks, rich text and ready effects", async () => {
    const [first, second] = await Promise.all([createGame({ scene }), createGame({ scene })]);
    first.step(5);
    await loadGame(second, await saveGame(first));
    const [ours, theirs] = [first, second].map((game) => {
      game.step(2);
      game.draw();
      const { lighting, light, rope, mesh, speech } = game.scenes.stateOf(scene);
      const { quads, drawCalls } = game.stats;
      const lights = [lighting.ambient, lighting.lights().indexOf(light), light.radius];
      return [game.hash(), quads, drawCalls, lights, [...rope.points], rope.mask.scale, mesh.flash, speech.text];
    });
    expect(theirs).to.eql(ours);
    expect(theirs[3]).to.eql(["#123", 0, 17]);
    for (const game of [first, second]) game.destroy();
  });
});
