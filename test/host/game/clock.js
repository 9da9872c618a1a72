import { Ownership } from "../../../host/common/ownership.js";
import { SceneTime } from "../../../host/game/time/scene-time.js";

/** A scene's clock with no scene around it. */
export const clock = (tickSeconds = 1 / 60) =>
  new SceneTime(tickSeconds, new Ownership(), { subjectOf: (target) => target });

export function run(time, ticks) {
  for (let tick = 0; tick < ticks; tick++) time.advance();
}
