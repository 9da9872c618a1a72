// Tiled's JSON formats, as far as they are used. Its XML is first put into the same shape.

/* eslint-disable @typescript-eslint/explicit-function-return-type -- The types are inferred from the schemas. */

import * as v from "valibot";

/** A function, so that a game without maps builds none of it. */
function describe() {
  const text = v.optional(v.string(), "");
  const real = v.pipe(v.number(), v.minValue(-1e9), v.maxValue(1e9));
  const whole = v.pipe(v.number(), v.integer());
  const count = v.pipe(whole, v.minValue(0));
  const size = v.pipe(real, v.minValue(1));
  const number = (fallback: number) => v.optional(real, fallback);
  // Tiled has written flags as 0 and 1 too.
  const truth = v.pipe(
    v.union([v.boolean(), v.picklist([0, 1])]),
    v.transform((value) => Boolean(value)),
  );
  const flag = (fallback: boolean) => v.optional(truth, fallback);
  const list = <Item extends v.GenericSchema>(item: Item) => v.optional(v.array(item), []);
  const color = v.optional(v.pipe(v.string(), v.regex(/^(#?([\da-f]{2})?[\da-f]{6})?$/i)), "");
  const points = v.optional(v.array(v.object({ x: real, y: real })));

  const property = v.object({
    name: v.string(),
    type: v.optional(v.string(), "string"),
    propertytype: v.optional(v.string()),
    /** As a project file spells it. */
    propertyType: v.optional(v.string()),
    value: v.optional(v.unknown()),
    /** A class's, from XML, which unlike JSON gives their types. */
    members: v.optional(v.array(v.any())),
  });
  const tagged = { class: v.optional(v.string()), properties: list(property) };

  // What an object leaves out may come from its template.
  const object = v.partial(
    v.object({
      ...tagged,
      id: count,
      name: v.string(),
      type: v.string(),
      template: v.string(),
      gid: count,
      x: real,
      y: real,
      width: real,
      height: real,
      rotation: real,
      opacity: real,
      visible: truth,
      ellipse: truth,
      capsule: truth,
      point: truth,
      polygon: points,
      polyline: points,
      text: v.object({
        text,
        fontfamily: text,
        pixelsize: v.optional(size, 16),
        color,
        wrap: flag(false),
        bold: flag(false),
        italic: flag(false),
        underline: flag(false),
        strikeout: flag(false),
        halign: v.optional(v.picklist(["left", "center", "right", "justify"]), "left"),
        valign: v.optional(v.picklist(["top", "center", "bottom"]), "top"),
      }),
    }),
  );

  const picture = { image: text, transparentcolor: color, embeddedimage: flag(false) };
  const area = {
    x: v.optional(whole, 0),
    y: v.optional(whole, 0),
    width: v.optional(count, 0),
    height: v.optional(count, 0),
  };
  const data = v.optional(v.union([v.string(), v.custom<unknown[]>(Array.isArray)]));
  const layer = v.object({
    ...tagged,
    ...picture,
    ...area,
    x: number(0),
    y: number(0),
    type: v.string(),
    name: text,
    visible: flag(true),
    opacity: number(1),
    tintcolor: color,
    mode: v.optional(v.string(), "normal"),
    offsetx: v.optional(real),
    offsety: v.optional(real),
    parallaxx: number(1),
    parallaxy: number(1),
    encoding: text,
    compression: text,
    data,
    chunks: v.optional(v.array(v.object({ ...area, data }))),
    draworder: v.optional(v.string(), "topdown"),
    objects: list(object),
    repeatx: flag(false),
    repeaty: flag(false),
    layers: list(v.unknown()),
  });

  const tile = v.object({
    ...tagged,
    ...picture,
    ...area,
    id: count,
    type: v.optional(v.string()),
    animation: list(v.object({ tileid: count, duration: real })),
    objectgroup: v.optional(v.object({ objects: list(object) })),
  });
  const tileset = v.object({
    ...tagged,
    ...picture,
    name: text,
    tilewidth: count,
    tileheight: count,
    margin: v.optional(count, 0),
    spacing: v.optional(count, 0),
    columns: v.optional(count, 0),
    objectalignment: v.optional(v.string(), "unspecified"),
    tilerendersize: text,
    fillmode: text,
    tileoffset: v.optional(v.object({ x: number(0), y: number(0) }), {}),
    grid: v.optional(v.object({ orientation: text, width: number(1), height: number(1) })),
    tiles: list(tile),
  });
  const reference = v.looseObject({ firstgid: v.pipe(whole, v.minValue(1)), source: text });

  const map = v.object({
    ...tagged,
    orientation: v.string(),
    renderorder: v.optional(v.picklist(["right-down", "right-up", "left-down", "left-up"]), "right-down"),
    width: count,
    height: count,
    tilewidth: size,
    tileheight: size,
    infinite: flag(false),
    hexsidelength: v.optional(count, 0),
    staggeraxis: v.optional(v.picklist(["x", "y"]), "y"),
    staggerindex: v.optional(v.picklist(["odd", "even"]), "odd"),
    parallaxoriginx: number(0),
    parallaxoriginy: number(0),
    backgroundcolor: color,
    tilesets: list(reference),
    layers: list(v.unknown()),
  });
  const template = v.object({ object, tileset: v.optional(reference) });
  const project = v.object({ propertyTypes: list(v.object({ name: v.string(), members: list(property) })) });
  const world = v.object({
    maps: list(v.object({ fileName: v.pipe(v.string(), v.nonEmpty()), x: number(0), y: number(0) })),
    patterns: list(v.unknown()),
  });
  return { property, object, layer, tileset, map, template, project, world };
}

export const SCHEMAS = /* @__PURE__ */ describe();

/** One of Tiled's records, checked and with its defaults. */
export type Doc<Name extends keyof typeof SCHEMAS> = v.InferOutput<(typeof SCHEMAS)[Name]>;
