import { Raster } from "./raster.js";

const GAP = 2;

/**
 * Packs pictures into a row, as TexturePacker's "JSON (Hash)" format has them.
 *
 * @param {Record<string, { raster: Raster, trim?: boolean, rotate?: boolean }>} pictures Other fields go into the frame.
 * @returns {{ page: Raster, json: object }}
 */
export function pack(pictures, meta) {
  const frames = {};
  const stamps = [];
  let x = GAP;
  for (const [name, { raster, trim = false, rotate = false, ...fields }] of Object.entries(pictures)) {
    const kept = trim ? raster.bounds() : { x: 0, y: 0, w: raster.width, h: raster.height };
    const stored = rotate ? raster.crop(kept).turned() : raster.crop(kept);
    frames[name] = {
      frame: { x, y: GAP, w: kept.w, h: kept.h },
      rotated: rotate,
      trimmed: trim,
      spriteSourceSize: kept,
      sourceSize: { w: raster.width, h: raster.height },
      ...fields,
    };
    stamps.push({ stored, x });
    x += stored.width + GAP;
  }
  const page = new Raster(x, Math.max(...stamps.map(({ stored }) => stored.height)) + 2 * GAP);
  for (const stamp of stamps) page.stamp(stamp.stored, stamp.x, GAP);
  return { page, json: { frames, meta: { size: { w: page.width, h: page.height }, scale: "1", ...meta } } };
}

/**
 * The files of an atlas called "art", in which each clip's frames have a tag.
 *
 * @param {Record<string, [milliseconds: number, frames: Raster[]]>} clips
 * @param {Record<string, Raster>} stills
 * @returns {Record<string, Buffer | string>}
 */
export function packClips(clips, stills) {
  const [frames, frameTags] = [[], []];
  for (const [name, [duration, rasters]] of Object.entries(clips)) {
    frameTags.push({ name, from: frames.length, to: frames.length + rasters.length - 1, direction: "forward" });
    frames.push(...rasters.map((raster, index) => [`${name} ${index}`, { raster, duration }]));
  }
  frames.push(...Object.entries(stills).map(([name, raster]) => [name, { raster }]));
  const { page, json } = pack(Object.fromEntries(frames), { image: "art.png", frameTags });
  return { "art.png": page.toPng(), "art.json": `${JSON.stringify(json, null, 2)}\n` };
}
