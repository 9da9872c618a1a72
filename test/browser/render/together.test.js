import { expect } from "chai";
import { sharedRig } from "./support.js";

describe("all the ways of drawing at once", () => {
  const run = sharedRig();

  it("each change the picture, and give the same one after a lost context", async function () {
    this.timeout(120_000);
    const { unseen, changed } = await run(async (engine) => {
      const { openStage, loseContext, mismatches, flag, solid, circle, box, mask } = engine;
      const { game, canvas, world, camera, load, shoot } = await openStage({ graphics: { background: "#456" } });
      const [image, normals, raw] = await Promise.all(
        [flag(), solid("#c080e0", 32, 16), { width: 1, height: 1, data: Uint8Array.of(255, 0, 255, 255) }].map((each) =>
          load(each),
        ),
      );
      const grid = { tileWidth: 8, tileHeight: 8, tileset: { image: solid("#8f8") }, legend: { "#": 0 } };
      const map = await game.assets.load(
        engine.buildTilemap({ ...grid, layers: [{ name: "walls", rows: ["", " ##"] }] }),
      );
      const shader = engine.shader({ fragment: "vec4 shade(vec2 uv) { return source(uv) * spriteParams(); }" });
      const lighting = engine.addLighting(world, { ambient: "#888" });
      const round = (radius) => mask({ shape: circle({ radius }) });
      world.setLayer(0, { sort: "y" });

      const ways = {
        flash: () => world.addSprite({ image, x: 70, y: 12, flash: 0.5, flashColor: "#0ff" }),
        params: () => world.addSprite({ image, x: 20, y: 34, shader, params: [1, 0.5, 0, 1] }),
        screen: () => world.addSprite({ image, x: 56, y: 30, blend: "screen" }),
        mipmaps: () => world.addSprite({ image, x: 86, y: 34, scale: 0.3 }),
        raw: () => world.addSprite({ image: raw, x: 40, y: 8, scale: 8, glow: 1 }),
        tiles: () => Object.assign(world.addTilemap({ map }).layer("walls"), { layer: 0, interleaved: true }),
        mesh: () => engine.addMesh(world, { image, y: 48, vertices: [4, 0, 30, 0, 4, 20], uvs: [0, 0, 1, 0, 0, 1] }),
        rope: () => engine.addRope(world, { image, x: 50, y: 56, points: [-20, 0, 0, 6, 20, 0], mask: round(14) }),
        text: () => world.addText({ text: engine.richText([{ text: "A", color: "#f00" }, { image }]), x: 30, y: 82 }),
        light: () => lighting.addLight({ x: 48, y: 48, radius: 70 }),
        sun: () => lighting.addDirectionalLight({ color: "#024" }),
        shadow: () => world.addBody({ type: "static", x: 66, y: 48, shape: box({ width: 6, height: 12 }) }),
        normals: () => lighting.setNormalMap(image, normals),
        minimap: () =>
          world.addCamera({
            ...{ viewport: { x: 64, y: 64, width: 32, height: 32 }, zoom: 0.3, background: "#200", lit: false },
            ...{ layers: [0], mask: round(15), effects: [engine.blur({ radius: 1 })] },
          }),
        outline: () => world.addSprite({ image, x: 84, y: 56, scale: 0.5, shader: engine.outline({ width: 2 }) }),
        bloom: () => (camera.effects = [engine.bloom({ threshold: 0.3 })]),
        grade: () => (camera.effects = [...camera.effects, engine.colorGrade({ hue: 1 })]),
        vignette: () => (camera.effects = [...camera.effects, engine.vignette()]),
      };
      let picture = shoot();
      const unseen = Object.keys(ways).filter((name) => {
        const before = picture;
        ways[name]();
        return mismatches((picture = shoot()), before) === 0;
      });
      await loseContext(canvas);
      return { unseen, changed: mismatches(shoot(), picture, { tolerance: 0 }) };
    });
    expect(unseen).to.eql([]);
    expect(changed).to.equal(0);
  });

  it("leave a gray picture gray at sizes of nothing and of far too much", async () => {
    const results = await run(async (engine) => {
      const { openStage, circle, mask } = engine;
      const { canvas, world, camera, shoot } = await openStage({ graphics: { background: "#fff" } });
      const lighting = engine.addLighting(world, { ambient: "#808080" });
      const ways = {
        "a light of no radius": () => lighting.addLight({ x: 48, y: 48, radius: 0 }),
        "a spot of no cone": () => lighting.addLight({ x: 10, y: 20, radius: 90, cone: 0, feather: 0 }),
        "a rope in one place": () => engine.addRope(world, { points: [48, 48, 48, 48, 48, 48], colors: ["#f00"] }),
        "a rope of no thickness": () => engine.addRope(world, { points: [0, 48, 96, 48], thickness: 0 }),
        "a mask of no size": () =>
          world.addSprite({
            x: 48,
            y: 48,
            width: 96,
            height: 96,
            tint: "#f00",
            mask: mask({ shape: circle({ radius: 9 }), scale: 0 }),
          }),
        "empty rich text": () => world.addText({ text: engine.richText([]), x: 48, y: 48 }),
        "a blur of no radius": () => void (camera.effects = [engine.blur({ radius: 0 })]),
        "a vast blur": () => void (camera.effects = [engine.blur({ radius: 1e5 })]),
        "a vast, faint light": () => lighting.addLight({ x: 1e6, radius: 1e9, intensity: 1e-4 }),
      };
      return Object.entries(ways).map(([name, add]) => {
        const added = add();
        const [red, green] = shoot().at(48, 48);
        added?.destroy();
        camera.effects = [];
        return [name, Math.abs(red - 128) + Math.abs(green - 128) <= 4, canvas.getContext("webgl2").getError()];
      });
    });
    expect(results.filter(([, isGray, error]) => !isGray || error)).to.eql([]);
  });
});
