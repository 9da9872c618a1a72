import { createGame, defineScene, image } from "sprocket2d";

const scene = defineScene({
  assets: { hero: image("hero.png") },
  setup({ world, assets }) {
    world.addSprite({ image: assets.hero, x: 100, y: 100 });
  },
});

const game = await createGame({ canvas: document.querySelector("canvas"), scene });
game.start();
