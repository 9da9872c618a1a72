// Lies over a night, and only reads it. It opens the menus that the night calls for.

import { button, clamp, column, controlsOf, customWidget, defineScene, type Label, label, panel } from "sprocket2d";
import type { Rect, Scene, Widget } from "sprocket2d";
import { assets, COLORS, type Context } from "../assets.js";
import { formatClock, formatCount } from "../format.js";
import { drawBar } from "../night/overlay.js";
import type { Run } from "../night/run.js";
import { DAWN, startOf, WAVES } from "../night/waves.js";
import { costOf, UPGRADE_NAMES, UPGRADES } from "../upgrades.js";
import { ending } from "./ending.js";
import { levelUp } from "./level-up.js";
import { pause } from "./pause.js";
import { applyTheme, isCramped } from "./theme.js";

const BANNER_SECONDS = 3.5;
const HINT_SECONDS = 9;
/** On a narrower screen the clock gets a line of its own. */
const NARROW = 300;

interface Hud {
  run: Run;
  status: Widget;
  banner: Widget;
  waveNumber: Label;
  waveName: Label;
  hint: Label;
}

export const hud: Scene<Hud, Run> = defineScene({
  name: "hud",
  local: true,
  assets,
  setup(context, run: Run) {
    const { ui, scenes } = context;
    applyTheme(context);
    const [waveNumber, waveName] = [COLORS.lilac, COLORS.gold].map((color) => label({ color, align: "center" }));
    const children = [column({ anchor: "center", width: "fill", children: [waveNumber, waveName], gap: 0 })];
    const banner = panel({ anchor: "top", width: "fill", color: `${COLORS.ink}b3`, blocksPointer: false, children });
    const hint = label({ anchor: "bottom", color: COLORS.pale, align: "center" });
    const draw = (_: unknown, box: Rect): void => drawStatus(context, run, box);
    const place = { anchor: "top-right", x: -4, y: 6, width: 24, height: 22 } as const;
    const status = ui.add(
      customWidget({ width: "fill", height: "fill", role: "none", focusable: false, blocksPointer: false, draw }),
    );
    ui.add(button({ ...place, text: "II", name: "Pause", focusable: false, onClick: () => scenes.push(pause) }));
    for (const widget of [banner, hint]) ui.add(widget);
    ui.onResize = (room) => {
      const isNarrow = room.width < NARROW;
      waveName.size = isCramped(room) ? 16 : 24;
      Object.assign(banner, { y: isNarrow ? 72 : isCramped(room) ? 38 : 58, height: waveName.size + 22 });
      // Clear of the touch controls.
      Object.assign(hint, {
        y: isNarrow ? -112 : -32,
        width: isNarrow ? room.width - 12 : isCramped(room) ? 170 : undefined,
      });
    };
    return { run, status, banner, waveNumber, waveName, hint };
  },
  tick({ input, scenes, game }, { run }) {
    // Someone who watches a replay has no choices to make.
    if (game.isReplaying || scenes.isChanging) return;
    if (run.isOver) scenes.push(ending, run);
    else if (run.offers.length > 0) scenes.push(levelUp, run);
    else if (run.phase === "night" && input.isPressed("pause")) scenes.push(pause);
  },
  draw({ scenes, input }, { run, status, banner, waveNumber, waveName, hint }) {
    const { clock, wave } = run;
    const isInPlay = run.phase === "night" && scenes.stack.at(-1) === hud;
    // A menu may need all of a small screen.
    status.visible = scenes.stack.at(-1) === hud || scenes.stack.at(-1) === pause;
    const age = clock - startOf(wave);
    banner.alpha = clamp(3 * Math.min(age, BANNER_SECONDS - age), 0, 1);
    banner.visible = isInPlay && banner.alpha > 0;
    waveNumber.text = `Wave ${wave + 1} of ${WAVES.length}`;
    waveName.text = WAVES[wave].name;
    hint.visible = isInPlay && clock < HINT_SECONDS;
    if (!hint.visible) return;
    const dash = input.lastDevice === "touch" ? "dash" : `press ${controlsOf(input).prompt("dash")} to dash`;
    hint.text = `The lantern fires by itself. Gather gems, and ${dash} through foes.`;
    hint.alpha = Math.min(HINT_SECONDS - clock, 1);
  },
  onEvent({ scenes }, event, { run }) {
    const isInPlay = run.phase === "night" && scenes.stack.at(-1) === hud && !scenes.isChanging;
    if (event.type === "blur" && isInPlay) scenes.push(pause);
  },
});

function drawStatus({ screen, assets: { art, font } }: Context, { hero, clock, kills, foes }: Run, box: Rect): void {
  const { x: left, y: top, width, height } = box;
  const [middle, right] = [left + width / 2, left + width];
  const clockTop = top + (width < NARROW ? 32 : 4);
  screen.rect({ x: left, y: top, width, height: clockTop - top + 29, color: COLORS.ink, alpha: 0.8 });
  drawBar(screen, { x: left, y: top, width, height: 4 }, hero.gems / costOf(hero.level), COLORS.mint);
  for (let heart = 0; heart < hero.maxHearts; heart++) {
    const tint = heart < hero.hearts ? "#fff" : COLORS.dusk;
    screen.image(art.frame("heart"), { x: left + 6 + 12 * heart, y: top + 9, tint });
  }
  screen.text(`Level ${hero.level}`, { font, x: left + 8, y: top + 20, color: COLORS.mint });
  const centered = { font, x: middle, align: "center" } as const;
  screen.text(formatClock(Math.ceil(DAWN - clock)), { ...centered, y: clockTop, size: 16, color: COLORS.cream });
  screen.text("until dawn", { ...centered, y: clockTop + 17, color: COLORS.lilac });
  const counter = { font, x: right - 36, align: "right" } as const;
  screen.text(`${formatCount(foes.size)} foes`, { ...counter, y: top + 9, color: COLORS.pale });
  screen.text(`${formatCount(kills)} burned`, { ...counter, y: top + 20, color: COLORS.gold });

  const owned = UPGRADE_NAMES.filter((name) => hero.ranks[name] > 0);
  owned.forEach((name, index) => {
    const [x, y] = [middle + 22 * (index - owned.length / 2), top + height - 25];
    const icon = art.frame(UPGRADES[name].icon);
    screen.image(art.frame("panel"), { x, y, width: 21, height: 21, slice: 4 });
    screen.image(icon, { x: x + (21 - icon.width) / 2, y: y + Math.round((20 - icon.height) / 2) });
    screen.text(`${hero.ranks[name]}`, { font, x: x + 15, y: y + 13, color: COLORS.cream });
  });
}
