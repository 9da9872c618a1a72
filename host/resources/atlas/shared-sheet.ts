// Aseprite can export several sprites to one sheet. Each tag then counts frames within its own sprite, and nothing in
// the file says which that is. But the sprites' frames come one after another, and so do their tags.

import { invalidFile } from "../load-error.js";
import type { AtlasJson } from "./schema.js";

type Tag = AtlasJson["meta"]["frameTags"][number];

interface SpriteRun {
  title: string;
  first: number;
  count: number;
}

/** The default name of a frame: the sprite's title, perhaps a layer and a tag, a number and the extension. */
const USUAL_NAME = /^(.*?)(?: \(.*\))?(?: #.*?)?(?: \d+)?\.(?:ase|aseprite)$/i;

function runsOf(names: readonly string[]): SpriteRun[] {
  const runs: SpriteRun[] = [];
  names.forEach((name, at) => {
    const title = USUAL_NAME.exec(name)?.[1] ?? name.replace(/[\W_]*\d+\D*$/, "");
    if (title !== runs.at(-1)?.title) runs.push({ title, first: at, count: 0 });
    runs.at(-1)!.count++;
  });
  return runs;
}

/** The tags, counting from the sheet's first frame. A name that two sprites have gets the title in front: "slime/idle". */
export function tagsOnSheet(tags: readonly Tag[], names: readonly string[]): readonly Tag[] {
  if (tags.length === 0) return tags;
  const runs = runsOf(names);
  const longest = runs.reduce((most, { count }) => Math.max(most, count), 0);
  if (runs.length < 2 || tags.some(({ to }) => to >= longest)) return tags;

  // Within a sprite, tags are sorted by where they start.
  let restarts = -1;
  const byOrder = tags.map(({ from }, at) => runs[(restarts += Number(at === 0 || from <= tags[at - 1].from))]);
  const titled = new Map(runs.map((run) => [run.title, run]));
  const byTitle = tags.map(
    ({ name }) => titled.get(name.replace(/[-/_ ][^-/_ ]*$/, "")) ?? titled.get(name.split("/")[0]),
  );
  const fits = (owners: (SpriteRun | undefined)[]): owners is SpriteRun[] =>
    owners.every((run, at) => run && tags[at].to < run.count);
  const isUsual = names.every((name) => USUAL_NAME.test(name));
  const owners =
    isUsual && fits(byTitle) ? byTitle : restarts === runs.length - 1 && fits(byOrder) ? byOrder : undefined;
  if (!owners && !isUsual) return tags;
  if (!owners) {
    const advice = 'Export them with --tagname-format "{title}/{tag}", or to a sheet each.';
    throw invalidFile(`It has several sprites, and does not say which of them each tag belongs to. ${advice}`);
  }
  const counts = new Map<string, number>();
  for (const { name } of tags) counts.set(name, (counts.get(name) ?? 0) + 1);
  return tags.map((tag, at) => {
    const { title, first } = owners[at];
    return {
      ...tag,
      name: counts.get(tag.name)! > 1 ? `${title}/${tag.name}` : tag.name,
      from: first + tag.from,
      to: first + tag.to,
    };
  });
}
