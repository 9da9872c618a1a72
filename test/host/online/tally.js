// The game that the online tests play. Seats push bodies about, so that a wrong guess shows.

import { box, circle, defineAsset, defineScene, sound } from "sprocket2d";

export const config = {
  input_mappings: { fire: "Space", right: "D" },
  input_players: [{}, { input_mappings: { fire: "Enter", right: "ArrowRight" } }],
  audio: { max_voices: 256 },
};

/** A second of silence. Each seat has its own, which differ in their last sample. */
function beep(seat) {
  const header = "52494646 641f0000 57415645 666d7420 10000000 01000100 401f0000 401f0000 01000800 64617461 401f0000";
  const bytes = [
    ...header
      .replaceAll(" ", "")
      .match(/../g)
      .map((pair) => parseInt(pair, 16)),
    ...Array(7999).fill(128),
    seat,
  ];
  return sound(`data:audio/wav;base64,${btoa(String.fromCharCode(...bytes))}`);
}

const words = defineAsset({ kind: "words", load: async () => ({}) });
const closeSoon = ({ time, scenes }) => void (time.ticks === 10 && scenes.pop());
export const toast = defineScene({ name: "toast", below: "tick", tick: closeSoon });
export const talk = defineScene({ name: "talk", below: "tick", assets: { words }, tick: closeSoon });

/** What differs between machines, for tests of a desync. */
export const quirks = new WeakMap();

export const tally = defineScene({
  name: "tally",
  assets: Object.fromEntries([0, 1, 2, 3].map((seat) => [seat, beep(seat)])),
  world: { gravity: { x: 0, y: 300 } },
  setup({ world, input, random }) {
    world.addBody({ type: "static", y: 100, shape: box({ width: 1e5, height: 20 }) });
    const balls = input.players.map((_, seat) => world.addBody({ x: 25 * seat, y: 70, shape: circle({ radius: 10 }) }));
    return { balls, luck: random.next(), presses: {}, messages: [], aim: 0 };
  },
  onEvent({ scenes }, { type, player, data }, state) {
    if (type !== "message") return;
    state.messages.push([player, data]);
    if (data === "toast" || data === "talk") scenes.push({ toast, talk }[data]);
  },
  tick({ input, audio, assets, game }, state) {
    input.players.forEach((player, seat) => {
      if (player.isDown("right")) state.balls[seat].vx = 100;
      if (player.isPressed("MouseLeftClick")) state.aim += player.pointer.worldX;
      if (!player.isPressed("fire")) return;
      const name = `${player.data} at ${seat}`;
      state.presses[name] = (state.presses[name] ?? 0) + 1;
      state.balls[seat].vy = -100;
      audio.play(assets[seat % 4], { pitch: 1 + (seat % 4) });
    });
    quirks.get(game)?.(state, game);
  },
});

export const registry = { toast, talk };
