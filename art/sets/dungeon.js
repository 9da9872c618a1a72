import { cast } from "../dungeon/cast.js";
import { sounds } from "../dungeon/sounds.js";
import { belt, things } from "../dungeon/things.js";
import { tileSheet } from "../dungeon/tiles.js";
import { town } from "../dungeon/town.js";
import { packClips } from "../pack.js";
import { font, logo } from "../survivors/lettering.js";
import { waveFiles } from "../wav.js";

export default () => {
  const clips = { ...cast(), belt: [40, [0, 2, 4, 6].map(belt)] };
  return {
    ...packClips(clips, { ...things(), logo: logo("EMBERVAULT") }),
    "tiles.png": tileSheet().toPng(),
    "town.ldtk": `${JSON.stringify(town())}\n`,
    ...font(),
    ...waveFiles(sounds()),
  };
};
