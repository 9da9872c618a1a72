// Lies over the level, and only reads it. It has the controls that work on the game and not in it.

import {
  addTouchControls,
  button,
  clamp,
  customWidget,
  defineScene,
  type Label,
  label,
  panel,
  picture,
} from "sprocket2d";
import {
  type Rect,
  row,
  type Scene,
  type SceneContext,
  shader,
  sound,
  type UiRoom,
  type Voice,
  type Widget,
} from "sprocket2d";
import { applyTheme, COLORS, heading, lettering, SHARED } from "../look.js";
import type { Hero } from "../play/hero.js";
import { GEMS_IN_LEVEL, MAX_HEARTS } from "../play/play.js";
import { profileOf, REWIND_SECONDS } from "../profile.js";
import { pause } from "./pause.js";

/** Undoes the level's tick and two more, so time runs back at twice its speed. */
const REWIND_TICKS = 3;
/** Seconds. A rewind stops here, short of the fade from black and the scene before it. */
const ARRIVAL = 0.4;

const BANNER_SECONDS = 2.5;
/** The room that the status line and a hint take. */
const HEIGHT = 66;

const ASSETS = { ...SHARED, whirr: sound("rewind.wav") };

interface Hud {
  hero: Hero;
  whirr: Voice;
  banner: Label;
  hint: Label;
  hintBox: Widget;
}

const tape = shader({
  uniforms: { time: 0 },
  fragment: `
    uniform float time;
    vec4 shade(vec2 uv) {
      float tear = pow(0.5 + 0.5 * sin(9.0 * uv.y - 7.0 * time), 24.0);
      vec3 color = source(uv + vec2(0.008 * tear, 0.0)).rgb;
      vec3 cold = dot(color, vec3(0.3, 0.55, 0.15)) * vec3(0.6, 1.15, 1.35);
      return vec4(mix(color, cold, 0.7) * (0.93 + 0.07 * sin(340.0 * uv.y)) + 0.06 * tear, 1.0);
    }`,
});

export const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

/** On an upright phone it stands above the picture, and elsewhere on it. */
export const topOfHud = ({ picture }: UiRoom): number => Math.max(Math.round(picture.y) - HEIGHT, 0);

export const hud: Scene<Hud, Hero> = defineScene({
  name: "hud",
  local: true,
  context: "HUD",
  assets: ASSETS,
  setup(context, hero: Hero) {
    const { ui, input, scenes, audio, assets, game } = context;
    const { words } = profileOf(game);
    applyTheme(context);
    addTouchControls(input, {
      TouchStick: { x: 46, y: 172, radius: 30 },
      TouchA: { x: 350, y: 180, radius: 22, label: words.jump },
      TouchB: { x: 302, y: 192, radius: 16, label: words.rewind },
    });

    const children = [picture({ image: assets.art.frame("pause"), anchor: "center" })];
    const onClick = (): void => scenes.push(pause);
    const stop = button({ name: words.paused, width: 18, height: 18, focusable: false, children, onClick });
    const draw = (_: unknown, box: Rect): void => drawStatus(context, hero, box);
    const status = customWidget({
      width: "fill",
      height: 18,
      role: "none",
      focusable: false,
      blocksPointer: false,
      draw,
    });
    const line = row({ anchor: "top", width: "fill", padding: 4, gap: 2, children: [status, stop] });
    const hint = label({ align: "center" });
    const hintBox = panel({ anchor: "top", layout: "column", padding: 6, blocksPointer: false, children: [hint] });
    const banner = Object.assign(heading(context, ""), { anchor: "top" });
    for (const widget of [line, hintBox, banner]) ui.add(widget);
    ui.onResize = (room) => {
      line.y = topOfHud(room);
      hintBox.y = line.y + 32;
      banner.y = Math.max(room.picture.y, 0) + 0.26 * room.picture.height;
    };
    return { hero, banner, hint, hintBox, whirr: audio.play(assets.whirr, { loop: true, volume: 0 }) };
  },
  tick({ input, scenes, game }, { hero }) {
    if (hero.mode === "leaving") return;
    const { history } = profileOf(game);
    if (hero.seconds < ARRIVAL) history.clear();
    if (hero.seconds >= ARRIVAL && input.isDown("rewind")) history.rewind(REWIND_TICKS);
    else if (input.isPressed("pause")) scenes.push(pause);
  },
  draw({ screen, game, scenes, time }, { hero, whirr, banner, hint, hintBox }) {
    const profile = profileOf(game);
    const { words, history } = profile;
    const isOnTop = scenes.stack.at(-1) === hud;
    const isRewinding = history.isRewinding && isOnTop;
    whirr.volume = isRewinding ? 0.7 : 0;
    if (isRewinding) {
      tape.uniforms.time = time.now;
      screen.applyEffects([tape]);
    }

    const isLeaving = hero.mode === "leaving";
    banner.text = isLeaving ? `${words.timeBonus}  +${hero.bonus}` : words[hero.start.level];
    banner.alpha = isLeaving ? 1 : clamp(3 * Math.min(time.now, BANNER_SECONDS - time.now), 0, 1);
    banner.visible = isOnTop && banner.alpha > 0;
    hintBox.visible = isOnTop && hero.hint !== undefined && !isLeaving && !isRewinding;
    if (hintBox.visible) hint.text = profile.withPrompts(words.hints[hero.hint!]);
  },
});

function drawStatus(
  { screen, assets, game, time }: SceneContext<typeof ASSETS>,
  hero: Hero,
  { x, y, width }: Rect,
): void {
  const { art } = assets;
  const { history } = profileOf(game);
  const style = { ...lettering(game, assets), y: y + 4 };
  const right = x + width;
  const plate = { y, height: 18, radius: 3, color: COLORS.ink, alpha: 0.7 };
  screen.rect({ ...plate, x, width: 84 });
  screen.rect({ ...plate, x: right - 76, width: 76 });
  for (let heart = 0; heart < MAX_HEARTS; heart++) {
    screen.image(art.frame(heart < hero.hearts ? "heart 0" : "heart empty"), { x: x + 4 + 10 * heart, y: y + 4 });
  }
  screen.image(art.frame("cog 0"), { x: x + 40, y: y + 3 });
  screen.text(`${hero.score}`, { ...style, x: x + 55, color: COLORS.gold });
  for (let gem = 0; gem < GEMS_IN_LEVEL; gem++) {
    screen.image(art.frame(gem < hero.gems ? "gem 0" : "gem empty"), { x: right - 73 + 14 * gem, y: y + 3 });
  }
  screen.text(clock(hero.start.seconds + hero.seconds), { ...style, x: right - 3, align: "right" });
  if (!history.isRewinding) return;

  const left = Math.min((game.ticks - history.first) * (time.delta / REWIND_SECONDS), 1);
  const middle = x + width / 2 + 10;
  screen.image(art.frame("rewind"), { x: middle - 42, y: y + 26 });
  screen.rect({ x: middle - 28, y: y + 28, width: 66, height: 5, color: COLORS.ink });
  screen.rect({ x: middle - 27, y: y + 29, width: 64 * left, height: 3, color: COLORS.cyan });
}
