import { pack } from "../pack.js";
import { creatures } from "../survivors/creatures.js";
import { font, logo } from "../survivors/lettering.js";
import { PALETTE, silhouette } from "../survivors/palette.js";
import { meadow, vignette } from "../survivors/scenery.js";
import { sounds } from "../survivors/sounds.js";
import { things } from "../survivors/things.js";
import { SAMPLE_RATE } from "../synth.js";
import { encodeWav } from "../wav.js";

/** Each animation's frames become a tag, and a frame "hit <name>" is the flash when it is struck. */
function atlas() {
  const stills = Object.entries({ ...things(), logo: logo("MOTHLIGHT") }).map(([name, raster]) => [name, { raster }]);
  const [frames, frameTags] = [[], []];
  for (const [name, [duration, rasters]] of Object.entries(creatures())) {
    frameTags.push({ name, from: frames.length, to: frames.length + rasters.length - 1, direction: "forward" });
    frames.push(...rasters.map((raster, index) => [`${name} ${index}`, { raster, duration }]));
    stills.push([`hit ${name}`, { raster: silhouette(rasters[0], PALETTE.cream) }]);
  }
  return pack(Object.fromEntries([...frames, ...stills]), { image: "art.png", frameTags });
}

export default () => {
  const { page, json } = atlas();
  const waves = Object.entries(sounds()).map(([name, samples]) => [`${name}.wav`, encodeWav([samples], SAMPLE_RATE)]);
  return {
    "art.png": page.toPng(),
    "art.json": `${JSON.stringify(json, null, 2)}\n`,
    "meadow.png": meadow().toPng(),
    "vignette.png": vignette().toPng(),
    ...font(),
    ...Object.fromEntries(waves),
  };
};
