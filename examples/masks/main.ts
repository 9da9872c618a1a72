import { atlas, circle, createGame, defineScene, image, mask, type Vec2 } from "sprocket2d";

const LAYER = { ground: 0, foes: 1, icons: 2, hud: 3 };

const scene = defineScene({
  actions: { move: ["WASD", "Arrows"] },
  assets: { queen: image("assets/swarm/queen.png"), props: atlas("assets/atlases/props.json", { filter: "nearest" }) },
  setup({ world, camera, assets, random, time }) {
    const anywhere = (): Vec2 => ({ x: random.range(-900, 900), y: random.range(-900, 900) });
    for (let index = 0; index < 40; index++) {
      world.addSprite({ ...anywhere(), shape: circle({ radius: random.range(30, 80) }), tint: "#35684a" });
      world.addSprite({ ...anywhere(), image: assets.queen, scale: 0.25, layer: LAYER.foes });
    }
    const hero = world.addSprite({ width: 24, height: 24, tint: "#ffd166", layer: LAYER.foes });
    world.addSprite({ parent: hero, shape: circle({ radius: 50 }), layer: LAYER.icons - LAYER.foes });
    camera.follow(hero);
    camera.layers = { except: [LAYER.icons] };

    const minimap = world.addCamera({
      viewport: { x: 600, y: 20, width: 180, height: 180 },
      zoom: 0.12,
      background: "#10201a",
      layers: [LAYER.ground, LAYER.icons],
      mask: mask({ shape: circle({ radius: 90 }) }),
    });
    minimap.follow(hero);

    const hud = { parallax: { x: 0, y: 0 }, layer: LAYER.hud };
    const porthole = mask({ shape: circle({ radius: 70 }) });
    world.addSprite({ ...hud, x: 100, y: 100, image: assets.queen, mask: porthole });
    time.tween(porthole, { scale: 0.8 }, { duration: 1, ease: "sineInOut", yoyo: true, repeat: Infinity });

    const stencil = world.addSprite({
      ...hud,
      x: 130,
      y: 470,
      mask: mask({ image: assets.props.frame("key"), scale: 10 }),
    });
    for (let stripe = -8; stripe <= 8; stripe++) {
      const tint = stripe % 2 ? "#ef476f" : "#fff";
      world.addSprite({ parent: stencil, x: 20 * stripe, width: 18, height: 340, angle: 0.5, tint });
    }
    return hero;
  },
  tick({ input, time }, hero) {
    const { x, y } = input.vector("move");
    hero.x += 300 * x * time.delta;
    hero.y += 300 * y * time.delta;
  },
});

const canvas = document.querySelector("canvas")!;
export const game = await createGame({ canvas, config: { graphics: { background: "#24493c" } }, scene });
game.start();
