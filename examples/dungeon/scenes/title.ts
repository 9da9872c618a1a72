import { defineScene, type Scene } from "sprocket2d";
import { WORLD } from "../assets.js";
import { titleMenu } from "../menus/title-menu.js";
import { newJourney } from "../play/journey.js";
import { layOutTown, town, TOWN_ASSETS } from "./places.js";

/** The town at dusk, with nobody in it. */
export const title: Scene = defineScene({
  name: "title",
  hud: titleMenu,
  assets: () => TOWN_ASSETS,
  world: WORLD,
  setup(context) {
    const { camera, time } = context;
    layOutTown(context, { ...newJourney(), hasJoined: [] });
    camera.teleport(240, 140);
    time.tween(camera, { x: 304 }, { duration: 9, ease: "sineInOut", yoyo: true, repeat: Infinity });
  },
  onEvent({ scenes }, event) {
    if (event.type === "message" && event.data === "play") scenes.replace(town, newJourney(), { fade: 0.5 });
  },
});
