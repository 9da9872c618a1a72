import { controlsOf } from "../../input/controls/controls.js";
import { resolveTheme } from "../../ui/look/theme.js";
import type { Widget } from "../../ui/tree/widget.js";
import type { UiRoom } from "../../ui/ui.js";
import { button } from "../../ui/widgets/button.js";
import { KeyBinding } from "../../ui/widgets/key-binding.js";
import { type Label, label } from "../../ui/widgets/label.js";
import { column, panel, row } from "../../ui/widgets/panel.js";
import { scrollView } from "../../ui/widgets/scroll-view.js";
import { slider } from "../../ui/widgets/slider.js";
import { type Toggle, toggle } from "../../ui/widgets/toggle.js";
import type { SceneContext } from "../scenes/scene.js";
import { BindingSections, type Section } from "./binding-sections.js";
import type { OptionsScreenOptions } from "./options-screen.js";
import { type Settings, VOLUMES } from "./settings.js";
import { type Words, wordsOf } from "./words.js";

/** In font sizes: the screen that the card would like, and the least width at which it has two columns. */
const WANTED_ROOM = [56, 34];
const TWO_COLUMNS = 48;
/** The card's width with one column and with two, and its greatest height with two. */
const CARD_WIDTHS = [34, 58];
const CARD_HEIGHT = 42;
const PADDING = 0.9;
/** The room for a volume's name. */
const VOLUME_NAME = 9;
/** The share of a row that its name gets, and of the card that the sound and display settings get. */
const NAME_SHARE = 0.3;
const GENERAL_SHARE = 0.38;

/** The options screen's widgets: sound and display on the left and the bindings on the right, or one above the other. */
export class OptionsCard {
  private readonly words: Words;
  private readonly em: number;
  private readonly notice: Label;
  private readonly fullscreen: Toggle;
  private warning = "";
  private listening: KeyBinding | undefined;

  constructor(
    private readonly context: SceneContext,
    private readonly settings: Settings,
    options: OptionsScreenOptions,
  ) {
    const { ui, game, input, scenes, screen } = context;
    const words = (this.words = wordsOf(options.words));
    const em = (this.em = options.theme?.fontSize ?? resolveTheme({}).fontSize * Math.max(screen.height / 768, 1));
    const leave = (): void => scenes.pop();
    ui.theme = { ...options.theme, fontSize: em };
    ui.adaptive = true;
    ui.onCancel = leave;
    settings.refresh();

    this.notice = label({ variant: "hint", live: true, width: "fill" });
    this.fullscreen = toggle({
      text: words.fullscreen,
      value: game.fullscreen,
      onChange: (on) => (game.fullscreen = on),
    });
    const volumes = VOLUMES.map((volume) =>
      slider({
        name: words[volume],
        value: game.audio[volume],
        format: (value) => `${Math.round(100 * value)}%`,
        onChange: (value) => settings.setVolume(volume, value),
      }),
    );
    const sound = volumes.map((each) => row({ children: [label({ text: each.name, width: "fill" }), each] }));
    const display = [
      ...(ui.host.surface?.canFullscreen ? [this.fullscreen] : []),
      ...(options.extras?.(context) ?? []),
    ];
    const bindings = new BindingSections(input.players, options.actions ?? input.actions(), words, em, (warning) => {
      settings.saveBindings();
      this.warning = warning;
    });
    const hasBindings = bindings.sections.length > 0;
    const reset = (): void => {
      settings.resetBindings();
      this.warning = "";
    };

    const general = this.columnOf([
      { title: words.sound, rows: sound },
      { title: words.display, rows: display },
    ]);
    const controls = Object.assign(this.columnOf(bindings.sections), { name: words.controls, visible: hasBindings });
    const body = row({ align: "start", children: [general, controls] });
    const buttons = row({
      justify: "end",
      children: [
        button({ text: words.reset, visible: hasBindings, onClick: reset }),
        button({ text: words.back, primary: true, onClick: leave }),
      ],
    });
    const title = label({ text: words.title, variant: "title" });
    const header = row({ padding: PADDING * em, children: [title] });
    const footer = row({ padding: (PADDING * em) / 1.5, children: [this.notice, buttons] });
    const children = [header, scrollView({ height: "fill", padding: PADDING * em, children: [body] }), footer];
    const card = panel({ name: words.title, anchor: "center", layout: "column", padding: 0.4 * em, gap: 0, children });

    ui.add(panel({ width: "fill", height: "fill", color: "#05060db8" }));
    ui.add(card);
    ui.tree!.askForRoom(WANTED_ROOM);
    ui.onResize = ({ width, height }: UiRoom) => {
      const isWide = hasBindings && width >= TWO_COLUMNS * em;
      const [isNarrow, isLow] = [width < CARD_WIDTHS[0] * em, height < 30 * em];
      card.width = Math.min(CARD_WIDTHS[+isWide] * em, width - (isNarrow ? 0.5 : 2) * em);
      const tallest = hasBindings ? (isWide ? CARD_HEIGHT : Infinity) : CARD_HEIGHT / 1.6;
      card.height = Math.min(tallest * em, height - (isLow || isNarrow ? 0.5 : 2) * em);
      title.variant = isLow ? "heading" : "title";
      header.padding = (isLow ? PADDING / 2 : PADDING) * em;
      title.x = PADDING * em - header.padding;
      Object.assign(body, isWide ? { layout: "row", align: "start" } : { layout: "column", align: "stretch" });
      Object.assign(footer, isNarrow ? { layout: "column", gap: 0.3 * em } : { layout: "row", gap: undefined });

      body.gap = (isWide ? 2.4 : 1.2) * em;
      const inside = card.width - 2 * (card.padding! + PADDING * em);
      general.width = isWide ? GENERAL_SHARE * inside : inside;
      controls.width = isWide ? inside - general.width - body.gap : inside;
      for (const each of volumes) each.width = Math.max(general.width - VOLUME_NAME * em, general.width / 2);
      for (const each of bindings.fields) each.width = (1 - NAME_SHARE) * controls.width;
    };
    volumes[0].focus();
    this.tick();
  }

  tick(): void {
    const { context, words, settings, notice } = this;
    // The browser can refuse full screen, or leave it by itself.
    this.fullscreen.value = context.game.fullscreen;
    const { focused } = context.ui;
    const listening = focused instanceof KeyBinding && focused.isListening ? focused : undefined;
    if (listening && listening !== this.listening) {
      settings.refresh();
      const key = listening.cancelKey;
      notice.text = words.cancelHint(key && controlsOf(context.input).label(key));
      notice.color = undefined;
    } else if (!listening) {
      notice.text = settings.problem ? `${this.warning} ${words.notSaved}`.trim() : this.warning;
      notice.color = context.ui.tree!.theme.warningColor;
    }
    this.listening = listening;
  }

  /** Sections one below another, each under a ruled heading. Empty ones are left out. */
  private columnOf(sections: Section[]): Widget {
    const { em } = this;
    const { focusColor, borderColor } = resolveTheme(this.context.ui.theme);
    const shown = sections.filter(({ rows }) => rows.length > 0);
    const children = shown.map(({ title, rows }) => {
      const heading = label({ text: title, variant: "heading", color: focusColor });
      const rule = panel({ height: Math.max(em / 9, 1), color: borderColor, blocksPointer: false });
      return column({ gap: 0.35 * em, children: [heading, rule, ...rows] });
    });
    return column({ gap: 1.2 * em, children });
  }
}
