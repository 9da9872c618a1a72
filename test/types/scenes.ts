// Never run: the type check fails if a line marked as an error compiles, or if any other does not.

import { createGame, defineScene, image, sound } from "sprocket2d";

const level = defineScene({
  actions: { jump: "Space" },
  assets: ({ number }: { number: number }) => ({ sky: image(`sky-${number}.png`), hit: sound("hit.wav") }),
  setup: ({ world, assets }, { number }) => ({ number, sky: world.addSprite({ image: assets.sky }), score: 0 }),
  tick({ input, assets, audio, time }, state) {
    if (input.isPressed("jump") || input.isPressed("ui_confirm")) state.score += assets.sky.width;
    time.tween(state.sky, { x: 1, alpha: 0 }, { duration: 1, ease: "backOut" });
    // @ts-expect-error A misspelled action.
    input.isPressed("jmup");
    // @ts-expect-error An asset that is not listed.
    audio.play(assets.miss);
    // @ts-expect-error An image is not a sound.
    audio.play(assets.sky);
    // @ts-expect-error The score is a number.
    state.score = "1";
    // @ts-expect-error Only numbers can be tweened.
    time.tween(state.sky, { visible: 1 }, { duration: 1 });
  },
  draw(context) {
    // @ts-expect-error Drawing must not disturb the generator.
    context.random.next();
  },
});

const title = defineScene({
  tick({ scenes, input }) {
    if (input.isPressed("any name")) scenes.replace(level, { number: 1 }, { fade: 1 });
    scenes.push(title);
    scenes.push(title, undefined, { fade: 1 });
    // @ts-expect-error The level needs its arguments.
    scenes.push(level);
    // @ts-expect-error They have the wrong type.
    scenes.push(level, { number: "1" });
  },
});

const game = await createGame({ scene: title });
export const score: number | undefined = game.scenes.stateOf(level)?.score;
// @ts-expect-error The first scene needs its arguments.
await createGame({ scene: level });
await createGame({ scene: level, args: { number: 1 } });
