// The JSON of TexturePacker, and of Aseprite, which adds to it. Fields that are not listed are ignored.

import * as v from "valibot";

/** Far beyond any texture, and small enough that sums and products of such numbers stay exact. */
const LARGEST = 2 ** 24;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the schemas are their own types
function define() {
  const coordinate = v.pipe(v.number(), v.minValue(-LARGEST), v.maxValue(LARGEST));
  const length = v.pipe(coordinate, v.minValue(0));
  const index = v.pipe(length, v.integer());
  /** Some numbers are written in quotes. */
  const quoted = v.pipe(v.union([v.number(), v.string()]), v.transform(Number), length);
  const scale = v.optional(v.pipe(quoted, v.minValue(1 / LARGEST)));
  const point = v.object({ x: coordinate, y: coordinate });
  const size = v.object({ w: length, h: length });
  const rect = v.object({ ...point.entries, ...size.entries });

  const frame = v.object({
    filename: v.optional(v.pipe(v.union([v.string(), v.number()]), v.transform(String))),
    frame: rect,
    rotated: v.optional(v.boolean(), false),
    spriteSourceSize: v.optional(v.object({ ...point.entries, ...v.partial(size).entries })),
    sourceSize: v.optional(size),
    pivot: v.optional(point),
    anchor: v.optional(point),
    borders: v.optional(v.object({ left: length, top: length, right: length, bottom: length })),
    scale9Borders: v.optional(rect),
    duration: v.optional(v.pipe(length, v.gtValue(0))),
  });
  const tag = v.object({
    name: v.string(),
    from: index,
    to: index,
    direction: v.optional(v.picklist(["forward", "reverse", "pingpong", "pingpong_reverse"]), "forward"),
    repeat: v.optional(v.pipe(quoted, v.integer())),
  });
  const slice = v.object({
    name: v.string(),
    data: v.optional(v.string()),
    keys: v.array(v.object({ frame: index, bounds: rect, center: v.optional(rect), pivot: v.optional(point) })),
  });
  const page = { image: v.optional(v.string()), size: v.optional(size), scale };
  /** A list, or an object by name. Each frame is checked by itself, to keep every name and their order. */
  const frames = v.optional(v.unknown());
  const file = v.object({
    frames,
    textures: v.optional(v.array(v.object({ ...page, frames }))),
    animations: v.optional(v.record(v.string(), v.array(v.string())), {}),
    meta: v.optional(
      v.object({
        ...page,
        related_multi_packs: v.optional(v.array(v.pipe(v.string(), v.nonEmpty())), []),
        frameTags: v.optional(v.array(tag), []),
        slices: v.optional(v.array(slice), []),
      }),
      {},
    ),
  });
  return { file, frame };
}

export const SCHEMAS = /* @__PURE__ */ define();

export type AtlasJson = v.InferOutput<typeof SCHEMAS.file>;
export type FrameJson = v.InferOutput<typeof SCHEMAS.frame>;
