import type { CompositeBinding } from "../../input/bindings.js";
import type { Input } from "../../input/input.js";
import { type BindingConflict, controlsOf } from "../../input/controls/controls.js";
import { resolveTheme, type Theme } from "../../ui/look/theme.js";
import type { Widget } from "../../ui/tree/widget.js";
import { type Button, button, type ButtonOptions } from "../../ui/widgets/button.js";
import { directionsOf, keyBinding, type KeyBindingOptions } from "../../ui/widgets/key-binding.js";
import { label } from "../../ui/widgets/label.js";
import { panel, row } from "../../ui/widgets/panel.js";
import { scrollView } from "../../ui/widgets/scroll-view.js";
import { slider } from "../../ui/widgets/slider.js";
import { type Toggle, toggle } from "../../ui/widgets/toggle.js";
import type { Game } from "../game.js";
import { defineScene, type Scene, type SceneContext } from "../scenes/scene.js";
import { type SavedSettingsOptions, type Settings, settingsOf, VOLUMES } from "./settings.js";
import { ENGLISH, type OptionsWords } from "./words.js";

/** What {@link optionsScreen} and {@link optionsButton} take. With no `name`, they use the game's `settings`. */
export interface OptionsScreenOptions extends Partial<SavedSettingsOptions> {
  /** The actions that can be rebound; all of the game's by default. */
  actions?: readonly string[];
  theme?: Partial<Theme>;
  words?: Partial<OptionsWords>;
  /** Makes widgets of the game's own, to go above the controls. */
  extras?: (context: SceneContext) => Widget[];
}

/** In font sizes: the card's size, the least that the screen must hold, and a field's width. */
const CARD = [34, 38];
const LEAST_SCREEN = [30, 22];
const FIELD_WIDTH = 8;

/** Puts the player's saved volumes and bindings into effect, and gives a scene in which to change them. */
export function optionsScreen(game: Game, options: OptionsScreenOptions = {}): Scene<unknown> {
  const settings = settingsOf(game, options);
  return defineScene({
    name: "options",
    context: "UI",
    setup: (context) => build(context, settings, options),
    // The browser can refuse full screen, or leave it by itself.
    tick: (_, { fullscreen }) => void (fullscreen.value = game.fullscreen),
  });
}

/** As {@link optionsScreen}, but gives a button that opens it. `look` is the button's own options. */
export function optionsButton(
  game: Game,
  options: OptionsScreenOptions = {},
  look: Omit<ButtonOptions, "onClick"> = {},
): Button {
  const scene = optionsScreen(game, options);
  return button({ text: options.words?.title ?? ENGLISH.title, ...look, onClick: () => game.scenes.push(scene) });
}

function build(context: SceneContext, settings: Settings, options: OptionsScreenOptions): { fullscreen: Toggle } {
  const { ui, game, input, scenes, screen } = context;
  const words = { ...ENGLISH, ...options.words };
  const fitting = Math.min(screen.width / LEAST_SCREEN[0], screen.height / LEAST_SCREEN[1]);
  const em = options.theme?.fontSize ?? Math.min(resolveTheme({}).fontSize * Math.max(screen.height / 768, 1), fitting);
  ui.theme = { ...options.theme, fontSize: em };
  ui.onCancel = () => scenes.pop();

  const notice = label({ variant: "hint", color: resolveTheme(ui.theme).warningColor, live: true, width: "fill" });
  const tell = (text = ""): void => void (notice.text = settings.problem ? `${text} ${words.notSaved}`.trim() : text);
  const rebound = (binding: string, conflicts: BindingConflict[]): void => {
    const names = conflicts.map(({ action }) => words.action(action));
    settings.saveBindings();
    tell(names.length > 0 ? words.conflict(controlsOf(input).label(binding), names) : "");
  };
  const reset = (): void => {
    settings.resetBindings(0);
    tell();
  };
  const refresh = (): void => settings.refresh();
  refresh();
  tell();

  const sliders = VOLUMES.map((volume) =>
    slider({
      name: words[volume],
      width: (2 * FIELD_WIDTH + 2 / 3) * em,
      value: game.audio[volume],
      format: (value) => `${Math.round(100 * value)}%`,
      onChange(value) {
        settings.setVolume(volume, value);
        tell();
      },
    }),
  );
  const fullscreen = toggle({
    text: words.fullscreen,
    value: game.fullscreen,
    onChange: (on) => void (game.isReplaying || (game.fullscreen = on)),
  });
  const heading = (text: string): Widget => label({ text, variant: "heading", width: "fill", height: 2 * em });
  const hint = (text: string): Widget => label({ text, variant: "hint", align: "center", width: FIELD_WIDTH * em });
  const controls = (options.actions ?? input.actions()).flatMap((action) =>
    bindingRows(input, action, words, { onChange: rebound, onFocus: refresh }),
  );

  const list = scrollView({
    height: "fill",
    gap: 0.4 * em,
    children: [
      heading(words.sound),
      ...sliders.map((each) => row({ children: [label({ text: each.name, width: "fill" }), each] })),
      heading(words.display),
      fullscreen,
      ...(options.extras?.(context) ?? []),
      ...(controls.length
        ? [row({ children: [heading(words.controls), hint(words.keyboard), hint(words.gamepad)] })]
        : []),
      ...controls,
    ],
  });
  const buttons = [
    button({ text: words.reset, visible: controls.length > 0, onClick: reset }),
    button({ text: words.back, primary: true, onClick: ui.onCancel }),
  ];
  const card = panel({
    name: words.title,
    anchor: "center",
    layout: "column",
    width: Math.min(CARD[0] * em, screen.width - em),
    height: Math.min(CARD[1] * em, screen.height - 2 * em),
    padding: 0.6 * em,
    gap: 0,
    children: [
      row({ padding: 0.9 * em, children: [label({ text: words.title, variant: "title" })] }),
      list,
      row({ padding: 0.9 * em, children: [notice, ...buttons] }),
    ],
  });
  ui.add(panel({ width: "fill", height: "fill", color: "#05060db8", children: [card] }));
  sliders[0].focus();
  return { fullscreen };
}

/** A row for an action or, if it has a key for each direction, a row for each. */
function bindingRows(
  input: Input,
  action: string,
  words: OptionsWords,
  callbacks: Pick<KeyBindingOptions, "onChange" | "onFocus">,
): Widget[] {
  // Its defaults decide, so that every machine builds the same rows.
  const defaults = input.system.catalog.actions.get(action) ?? controlsOf(input).bindings(action);
  const composite = defaults.map(directionsOf).find(Boolean);
  const directions = composite ? (Object.keys(composite) as (keyof CompositeBinding)[]) : [undefined];
  return directions.map((direction) => {
    const text = words.action(action, direction);
    const shared = { action, direction, ...callbacks, emptyText: words.unbound };
    const fields = [
      keyBinding({ ...shared, name: `${text}, ${words.keyboard}`, prompt: words.pressKey }),
      keyBinding({ ...shared, name: `${text}, ${words.gamepad}`, prompt: words.pressButton, device: "gamepad" }),
    ];
    return row({ children: [label({ text, width: "fill" }), ...fields] });
  });
}
