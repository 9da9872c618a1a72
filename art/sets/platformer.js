import { pack } from "../pack.js";
import { backdrops } from "../platformer/backdrops.js";
import { clips, stills } from "../platformer/cast.js";
import { font, furniture } from "../platformer/lettering.js";
import { tiledMap } from "../platformer/maps.js";
import * as plans from "../platformer/plans.js";
import { sounds } from "../platformer/sounds.js";
import { tileset } from "../platformer/tiles.js";
import { SAMPLE_RATE } from "../synth.js";
import { encodeWav } from "../wav.js";

const SKY = { image: "dusk", parallaxx: 0, parallaxy: 0 };
const distant = (image, parallax, more) => ({
  image,
  parallaxx: parallax,
  parallaxy: parallax / 2,
  repeatx: true,
  ...more,
});
const indoors = (image, parallax) => distant(image, parallax, { parallaxy: parallax, repeaty: true });
const BACKDROPS = {
  meadow: [SKY, distant("clouds", 0.05), distant("mountains", 0.1), distant("hills", 0.25), distant("woods", 0.45)],
  tower: [SKY, distant("clouds", 0.05), distant("mountains", 0.1), indoors("hall", 0.5), indoors("works", 0.7)],
};

/** A list of numbers stays on one line, as a layer's tiles do when Tiled saves them. */
const toJson = (value) =>
  `${JSON.stringify(value, null, 1).replace(/\[[\d,\s]+\]/g, (list) => list.replace(/\s/g, ""))}\n`;

function art() {
  const frames = [];
  const frameTags = Object.entries(clips()).map(([name, [rasters, duration]]) => {
    const from = frames.length;
    frames.push(...rasters.map((raster, index) => [`${name} ${index}`, { raster, duration }]));
    return { name, from, to: frames.length - 1, direction: "forward" };
  });
  frames.push(
    ...Object.entries({ ...stills(), ...furniture() }).map(([name, raster]) => [name, { raster, duration: 100 }]),
  );
  const { page, json } = pack(Object.fromEntries(frames), { image: "art.png", frameTags });
  return { "art.png": page.toPng(), "art.json": toJson(json) };
}

function level(name) {
  const { page, file, gid } = tileset(name);
  const map = tiledMap(name, plans[name], gid, BACKDROPS[name]);
  return { [file.image]: page.toPng(), [`${name}.tsj`]: toJson(file), [`${name}.tmj`]: toJson(map) };
}

const named = (things, ending, encode) =>
  Object.fromEntries(Object.entries(things).map(([name, thing]) => [name + ending, encode(thing)]));

export default () => ({
  ...art(),
  ...font(),
  ...level("meadow"),
  ...level("tower"),
  ...named(backdrops(), ".png", (raster) => raster.toPng()),
  ...named(sounds(), ".wav", (samples) => encodeWav([samples], SAMPLE_RATE)),
});
