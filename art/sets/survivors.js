import { packClips } from "../pack.js";
import { creatures } from "../survivors/creatures.js";
import { font, logo } from "../survivors/lettering.js";
import { PALETTE, silhouette } from "../survivors/palette.js";
import { meadow, vignette } from "../survivors/scenery.js";
import { sounds } from "../survivors/sounds.js";
import { things } from "../survivors/things.js";
import { waveFiles } from "../wav.js";

export default () => {
  const clips = creatures();
  // What a creature shows when it is struck.
  const flashes = Object.entries(clips).map(([name, [, [first]]]) => [`hit ${name}`, silhouette(first, PALETTE.cream)]);
  return {
    ...packClips(clips, { ...things(), logo: logo("MOTHLIGHT"), ...Object.fromEntries(flashes) }),
    "meadow.png": meadow().toPng(),
    "vignette.png": vignette().toPng(),
    ...font(),
    ...waveFiles(sounds()),
  };
};
