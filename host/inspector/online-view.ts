import type { Game } from "../game/game.js";
import { matches } from "../online/matches.js";
import type { MatchStats } from "../online/match.js";
import { element, fillList, row, section, type View } from "./elements.js";

const LATENCIES = [0, 50, 100, 200, 400];
/** Rates are taken over this many milliseconds. */
const WINDOW = 1000;

/** How the game's match is going, and a way to make its line slower. It shows only while there is one. */
export function onlineView(game: Game): View {
  const list = element("dl");
  const choices = LATENCIES.map(
    (value) => new Option(value ? `+${value} ms round trip` : "No added latency", `${value}`),
  );
  const latency = element("select", { ariaLabel: "Added latency" }, ...choices);
  const panel = section("Online", list, row(latency));
  let samples: { time: number; stats: MatchStats }[] = [];

  return {
    element: panel,
    refresh() {
      const match = matches.get(game);
      panel.hidden = !match || match.status === "ended";
      if (!match || panel.hidden) return void (samples = []);
      match.connection.addLatency(Number(latency.value));
      const [time, { stats }] = [performance.now(), match];
      samples = [...samples.filter((sample) => sample.time > time - WINDOW), { time, stats }];
      const rate = (count: keyof MatchStats): number =>
        (1000 * (stats[count] - samples[0].stats[count])) / (time - samples[0].time) || 0;
      fillList(list, [
        ["match", `${match.status}, ${match.player < 0 ? "watching" : `seat ${match.localPlayers.join(", ")}`}`],
        ["round trip", `${stats.roundTrip.toFixed(0)} ms`],
        ["input delay", `${stats.inputDelay} ticks`],
        ["predicted", `${stats.predictedTicks} ticks`],
        ["rollbacks", `${stats.rollbacks}, ${rate("rolledBackTicks").toFixed(0)} ticks/s`],
        ["down, up", `${rate("bytesReceived").toFixed(0)}, ${rate("bytesSent").toFixed(0)} B/s`],
      ]);
    },
    destroy: () => matches.get(game)?.connection.addLatency(0),
  };
}
