import type { Game } from "../game/game.js";
import { restartGame } from "../game/restart.js";
import { matches } from "../online/matches.js";
import { type RewindHistoryOptions, keepHistory } from "../replay/history.js";
import { type ReplayPlayback, playReplay } from "../replay/playback.js";
import { recordReplay } from "../replay/recording.js";
import { button, element, row, section, type View } from "./elements.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** Pause, single steps, slow motion, the timeline and replay files. They pace the loop, so the game cannot tell. */
export function timeView(game: Game, limits: RewindHistoryOptions | false): View {
  const { loop } = game;
  const status = element("output");
  const notice = element("p", { role: "status" });
  const whyNoTimeline = element("p", { role: "status" });
  const onFailure = ({ message }: Error): void => void (whyNoTimeline.textContent = `The timeline is off. ${message}`);
  const history = limits ? keepHistory(game, { ...limits, onFailure }) : undefined;
  let recording = game.ticks === 0 ? recordReplay(game) : undefined;
  let playback: ReplayPlayback | undefined;

  const choices = SPEEDS.map((value) => new Option(`${value}×`, `${value}`, false, value === 1));
  const speed = element("select", { ariaLabel: "Speed", onchange: () => loop.speed && resume() }, ...choices);
  const timeline = element("input", { type: "range", ariaLabel: "Timeline", oninput: () => goTo(+timeline.value) });
  const filePicker = element("input", { type: "file", hidden: true, onchange: () => attempt(load) });
  const pause = button("", () => (loop.speed === 0 ? resume() : loop.setSpeed(0)));
  const back = button("Back", () => goTo(Math.max(game.ticks - 1, 0)));
  const step = button("Step", () => attempt(stepOnce));
  const save = button("Save replay", () => attempt(download));
  const takeOver = button("Take over", stopPlayback);

  function resume(): void {
    loop.setSpeed(Number(speed.value));
    if (game.status === "stopped") game.start();
  }

  function goTo(tick: number): void {
    loop.setSpeed(0);
    history?.seek(tick);
    if (game.status === "stopped") game.draw();
  }

  function stepOnce(): void {
    loop.setSpeed(0);
    // Stepping through the past must not erase what comes after it.
    if (history && game.ticks < history.last) return goTo(game.ticks + 1);
    game.step();
    game.draw();
  }

  function stopPlayback(): void {
    playback?.stop();
    playback = undefined;
  }

  async function startAfresh(): Promise<void> {
    stopPlayback();
    const { beginning } = game.simulation;
    const match = beginning.isOnline ? matches.get(game) : undefined;
    await (match ? match.leave() : restartGame(game, beginning));
    recording ??= recordReplay(game);
    resume();
  }

  async function download(): Promise<void> {
    const href = URL.createObjectURL(new Blob([await recording!.save()]));
    element("a", { href, download: `tick-${game.ticks}.replay` }).click();
    URL.revokeObjectURL(href);
  }

  async function load(): Promise<void> {
    const [file] = filePicker.files!;
    // So that choosing the same file again is a change too.
    filePicker.value = "";
    const loaded = await playReplay(game, file);
    stopPlayback();
    playback = loaded;
    recording ??= recordReplay(game);
    notice.textContent = playback.replay.warning ?? "";
    resume();
  }

  async function attempt(action: () => unknown): Promise<void> {
    notice.textContent = "";
    try {
      await action();
    } catch (error) {
      notice.textContent = (error as Error).message;
    }
  }

  return {
    element: section(
      "Time",
      row(pause, back, step, speed),
      timeline,
      whyNoTimeline,
      status,
      row(
        save,
        button("Load replay", () => filePicker.click()),
        button("Restart", () => attempt(startAfresh)),
        takeOver,
      ),
      notice,
      filePicker,
    ),
    refresh() {
      const { first = game.ticks, last = game.ticks } = history ?? {};
      Object.assign(timeline, { min: first, max: last, value: game.ticks, disabled: first === last });
      pause.textContent = loop.speed === 0 ? "Resume" : "Pause";
      back.disabled = game.ticks <= first;
      save.disabled = !recording;
      save.title = recording ? "" : "A replay starts at the first tick. Restart to record one.";
      takeOver.hidden = !playback;
      const kept = `${((last - first) * game.simulation.tickSeconds).toFixed(1)} s kept`;
      status.textContent = playback
        ? `replay: tick ${game.ticks} of ${playback.replay.ticks}`
        : `tick ${game.ticks}, ${kept}`;
    },
    destroy() {
      loop.setSpeed(1);
      stopPlayback();
      history?.stop();
      recording?.stop();
    },
  };
}
