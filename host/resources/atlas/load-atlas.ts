import { describeUrl } from "../../platform/files.js";
import { type Asset, defineAsset, type AssetLoader } from "../asset.js";
import { AnimationClip, DEFAULT_FRAME_DURATION } from "../images/animation-clip.js";
import type { Image } from "../images/image.js";
import { checkLayout } from "../images/load-image.js";
import { checkFrameCount } from "../images/pages.js";
import { invalidFile } from "../load-error.js";
import { Atlas, compareNames } from "./atlas.js";
import { type AtlasFile, readAtlasFile } from "./atlas-file.js";
import type { AtlasOptions } from "./options.js";
import { tagsOnSheet } from "./shared-sheet.js";

/** Describes the JSON that TexturePacker or Aseprite exports, with its images. */
export function atlas(url: string | URL, options: AtlasOptions = {}): Asset<Atlas> {
  checkLayout(options, "atlas()", ["image"]);
  const variant = [options.image, options.scale, options.pivot, options.filter];
  const part = (partUrl: string): Asset<AtlasFile> => ({
    kind: "atlas part",
    url: partUrl,
    variant,
    load: (loader) => readAtlasFile(loader, options),
  });
  return defineAsset<Atlas>({
    kind: "atlas",
    url,
    variant,
    async load(loader) {
      // The files of a multi-pack all name each other, so they are gathered here and none waits for another.
      const loads = new Map([[loader.url, readAtlasFile(loader, options)]]);
      const files: AtlasFile[] = [];
      while (files.length < loads.size) {
        const found = await Promise.all([...loads.values()].slice(files.length));
        files.push(...found);
        checkFrameCount(
          files.reduce((sum, file) => sum + file.frames.length, 0),
          "frames",
        );
        for (const other of found.flatMap((file) => file.related)) {
          if (!loads.has(other)) loads.set(other, loader.load(part(other)));
        }
      }
      return assemble(files, loader);
    },
    update: (value, fresh) => value.adopt(fresh),
  });
}

function assemble(files: AtlasFile[], loader: AssetLoader): Atlas {
  const all = files.flatMap((file) => file.frames);
  const frames = all.map(({ image }) => image);
  if (frames.length === 0) throw invalidFile("It has no frames.");
  const durations = new Map(
    all.flatMap(({ image, milliseconds }) => (milliseconds ? [[image, milliseconds / 1000]] : [])),
  );
  const clips = new Map<string, AnimationClip>();
  const { frameTags: ownTags, slices } = files[0].json.meta;
  const frameTags = tagsOnSheet(
    ownTags,
    frames.map(({ name }) => name),
  );
  const result = new Atlas(describeUrl(loader.url), {
    frames,
    durations,
    clips,
    slices: byName(slices, "slices", loader),
  });

  checkFrameCount(
    frameTags.reduce((sum, tag) => sum + Math.min(tag.to, frames.length) - tag.from, 0),
    "tagged frames",
  );
  for (const [name, { from, to, direction, repeat }] of byName(frameTags, "tags", loader)) {
    if (from > to || to >= frames.length) {
      const advice = 'Export it without "Ignore Empty", and with a name for each frame.';
      throw invalidFile(`The tag "${name}" is frames ${from} to ${to}, but there are ${frames.length}. ${advice}`);
    }
    const tagged = frames.slice(from, to + 1);
    const clip = new AnimationClip(tagged, {
      name,
      duration: tagged.map((frame) => durations.get(frame) ?? DEFAULT_FRAME_DURATION),
      direction: direction === "pingpong_reverse" ? "pingpong-reverse" : direction,
      repeat: repeat || Infinity,
    });
    clips.set(name, clip);
  }
  for (const [name, frameNames] of animationsOf(files)) {
    const find = (frame: string): Image => {
      if (result.has(frame)) return result.frame(frame);
      throw invalidFile(`The animation "${name}" has the frame "${frame}", which is not in the atlas.`);
    };
    if (frameNames.length > 0) clips.set(name, new AnimationClip(frameNames.map(find), { name }));
  }
  return result;
}

/** An animation may be spread over the files of a multi-pack, or be repeated in each. */
function animationsOf(files: AtlasFile[]): Map<string, string[]> {
  const animations = new Map<string, string[]>();
  for (const [name, frames] of files.flatMap((file) => Object.entries(file.json.animations))) {
    const earlier = animations.get(name) ?? [];
    const known = new Set(earlier);
    const added = frames.filter((frame) => !known.has(frame));
    // Each file has only its own frames of it, and TexturePacker orders an animation by name.
    animations.set(
      name,
      earlier.length && added.length ? [...earlier, ...added].sort(compareNames) : [...earlier, ...added],
    );
  }
  return animations;
}

function byName<T extends { name: string }>(items: readonly T[], what: string, loader: AssetLoader): Map<string, T> {
  const named = new Map<string, T>();
  for (const item of items) {
    if (named.has(item.name)) loader.warn(`Two ${what} are called "${item.name}". The first is used.`);
    else named.set(item.name, item);
  }
  return named;
}
