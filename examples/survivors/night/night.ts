import { defineScene, type Scene } from "sprocket2d";
import { assets } from "../assets.js";
import { hud } from "../menus/hud.js";
import { title } from "../menus/title.js";
import { orderIn } from "../orders.js";
import { place, recordNight } from "../records.js";
import { drawOverlay } from "./overlay.js";
import { Run } from "./run.js";

export const night: Scene<Run, { wave: number }> = defineScene({
  name: "night",
  context: "Gameplay",
  hud,
  assets,
  // A foe is half a meter wide. The solver's tolerances scale with this, and looser ones would make needless contacts.
  world: { layers: ["foe", "flame"], sleep: false, unitsPerMeter: 16 },
  setup: ({ entities }, { wave }: { wave: number }) => entities.add(new Run(wave)),
  draw: drawOverlay,
  onEvent({ scenes, game }, event, run) {
    const { wave, leave, learn: upgrade } = orderIn(event);
    if (upgrade && run.offers.splice(0).includes(upgrade)) run.hero.learn(upgrade);
    if (wave !== undefined) scenes.replaceAll(night, { wave }, { fade: 0.5 });
    if (leave) {
      recordNight(run);
      place.forget(game);
      scenes.replaceAll(title, undefined, { fade: 0.5 });
    }
  },
});
