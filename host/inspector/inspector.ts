import { SprocketError } from "../common/errors.js";
import type { Game } from "../game/game.js";
import type { RewindHistoryOptions } from "../replay/history.js";
import { bodiesView } from "./bodies-view.js";
import { element, section } from "./elements.js";
import { frameView } from "./frame-view.js";
import { inputView } from "./input-view.js";
import { returnKeys } from "./keys.js";
import { onlineView } from "./online-view.js";
import { STYLE } from "./style.js";
import { timeView } from "./time-view.js";

/** Milliseconds. Numbers that change any faster cannot be read. */
const REFRESH_INTERVAL = 100;

/** What {@link openInspector} takes. */
export interface InspectorOptions {
  /** The limits of the timeline, or false for none: it takes a snapshot every few ticks. */
  history?: RewindHistoryOptions | false;
}

/** An open inspector. It closes by itself when its game is destroyed. */
export interface Inspector {
  /** Takes the panel off the page, and stops watching the game. */
  close(): void;
}

/** Shows a panel of debugging tools over the page. Open it before the first tick, so that it can save a replay. */
export function openInspector(game: Game, { history = {} }: InspectorOptions = {}): Inspector {
  game.checkUsable();
  const { canvas } = game.simulation.services;
  if (!canvas) throw new SprocketError("INVALID_STATE", "The inspector needs a page, but the game has no canvas.");

  const views = [timeView(game, history), onlineView(game), frameView(game), bodiesView(game), inputView(game)];
  const panel = element(
    "aside",
    { ariaLabel: "Inspector" },
    section("Inspector", ...views.map((view) => view.element)),
  );
  returnKeys(panel, canvas);
  // A shadow tree keeps the page's styles and the panel's apart.
  const host = document.body.appendChild(element("div"));
  const overlays = views.flatMap((view) => view.overlay ?? []);
  host.attachShadow({ mode: "open" }).append(element("style", {}, STYLE), ...overlays, panel);

  const refresh = (): void => views.forEach((view) => view.refresh());
  const timer = setInterval(refresh, REFRESH_INTERVAL);
  const unobserve = game.simulation.observe({ draw: () => views.forEach((view) => view.draw?.()), destroy: close });
  refresh();

  function close(): void {
    clearInterval(timer);
    unobserve();
    host.remove();
    for (const view of views.splice(0)) view.destroy?.();
  }
  return { close };
}
