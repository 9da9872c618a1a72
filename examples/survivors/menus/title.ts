import { cos, defineScene, type Scene, sin, type Sprite } from "sprocket2d";
import { assets } from "../assets.js";
import { addMeadow, drawVignette, LAYER } from "../meadow.js";
import { night } from "../night/night.js";
import { TURN } from "../night/waves.js";
import { orderIn } from "../orders.js";
import { titleMenu } from "./title-menu.js";

const DANCERS = 260;

interface Dancer {
  sprite: Sprite;
  radius: number;
  phase: number;
}

function dance({ sprite, radius, phase }: Dancer, now: number): void {
  const angle = phase - (now * 22) / radius;
  sprite.x = radius * cos(angle);
  sprite.y = 0.72 * radius * sin(angle) + 2 * sin(3 * now + 40 * phase);
}

export const title: Scene<Dancer[]> = defineScene({
  name: "title",
  context: "Menu",
  hud: titleMenu,
  assets,
  setup(context) {
    const { world, camera, audio, assets, random } = context;
    addMeadow(context, { x: 0, y: 0 });
    world.addSprite({ animation: assets.art.clip("stand"), glow: 1, layer: LAYER.hero });
    world.addEmitter({ particles: assets.embers, x: 7, rate: 14, layer: LAYER.effects });
    camera.zoom = 2;
    camera.teleport(0, 0);
    audio.playMusic(assets.lullaby, { fade: 1 });

    return Array.from({ length: DANCERS }, () => {
      const sprite = world.addSprite({ layer: LAYER.foes });
      sprite.play(assets.art.clip(random.chance(0.8) ? "moth" : "bat"), { speed: random.range(0.7, 1.2) });
      const dancer = { sprite, radius: random.range(112, 230), phase: random.range(0, TURN) };
      dance(dancer, 0);
      return dancer;
    });
  },
  tick({ time }, dancers) {
    for (const dancer of dancers) dance(dancer, time.now);
  },
  draw: (context) => drawVignette(context),
  onEvent({ scenes }, event) {
    const { wave } = orderIn(event);
    if (wave !== undefined) scenes.replace(night, { wave }, { fade: 0.5 });
  },
});
