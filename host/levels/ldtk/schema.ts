// LDtk's JSON, as far as it is used. It follows the editor's published schema, version 1.5.3.

/* eslint-disable @typescript-eslint/explicit-function-return-type -- The types are inferred from the schemas. */

import * as v from "valibot";

/** A function, so that a game without maps builds none of it. */
function describe() {
  const real = v.pipe(v.number(), v.minValue(-1e9), v.maxValue(1e9));
  const whole = v.pipe(real, v.integer());
  const count = v.pipe(whole, v.minValue(0));
  const size = v.pipe(whole, v.minValue(1));
  const share = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
  const positive = v.pipe(real, v.gtValue(0));
  const color = v.pipe(v.string(), v.regex(/^#[\da-f]{6}$/i));
  /** For what later versions added. */
  const list = <Item extends v.GenericSchema>(item: Item) => v.nullish(v.array(item), []);
  const number = (fallback: number) => v.nullish(real, fallback);

  const rect = v.object({ tilesetUid: whole, x: count, y: count, w: size, h: size });
  const point = v.object({ cx: whole, cy: whole });
  const reference = v.object({ entityIid: v.string() });
  const field = v.object({ __identifier: v.string(), __type: v.string(), __value: v.optional(v.unknown()) });
  const tile = v.object({
    px: v.tuple([real, real]),
    t: count,
    f: v.picklist([0, 1, 2, 3]),
    a: v.nullish(share, 1),
  });
  const entity = v.object({
    __identifier: v.string(),
    __pivot: v.tuple([real, real]),
    __tags: list(v.string()),
    __tile: v.nullish(rect),
    iid: v.string(),
    defUid: whole,
    px: v.tuple([real, real]),
    width: count,
    height: count,
    fieldInstances: v.array(field),
  });
  const layer = v.object({
    __identifier: v.string(),
    __type: v.string(),
    __cWid: count,
    __cHei: count,
    __gridSize: size,
    __opacity: share,
    __pxTotalOffsetX: real,
    __pxTotalOffsetY: real,
    __tilesetDefUid: v.nullish(whole),
    layerDefUid: whole,
    visible: v.nullish(v.boolean(), true),
    // Checked as it is read: it may have millions.
    intGridCsv: v.nullish(v.custom<unknown[]>(Array.isArray), []),
    gridTiles: list(tile),
    autoLayerTiles: list(tile),
    entityInstances: list(entity),
  });
  const level = v.object({
    identifier: v.string(),
    iid: v.string(),
    worldX: real,
    worldY: real,
    worldDepth: number(0),
    pxWid: size,
    pxHei: size,
    __bgColor: color,
    bgRelPath: v.nullish(v.string()),
    bgPos: v.nullish(v.string()),
    bgPivotX: number(0.5),
    bgPivotY: number(0.5),
    __bgPos: v.nullish(
      v.object({
        topLeftPx: v.tuple([real, real]),
        scale: v.tuple([positive, positive]),
        cropRect: v.tuple([real, real, positive, positive]),
      }),
    ),
    __neighbours: list(v.object({ levelIid: v.string(), dir: v.string() })),
    externalRelPath: v.nullish(v.string()),
    fieldInstances: list(field),
    layerInstances: v.nullish(v.array(layer)),
  });
  const placed = { worldLayout: v.nullish(v.string()), levels: list(level) };
  const world = v.object({ identifier: v.string(), ...placed });

  const tileset = v.object({
    uid: whole,
    identifier: v.string(),
    relPath: v.nullish(v.string()),
    embedAtlas: v.nullish(v.string()),
    __cWid: count,
    __cHei: count,
    pxWid: count,
    pxHei: count,
    tileGridSize: size,
    spacing: count,
    padding: count,
    tags: list(v.string()),
    enumTags: list(v.object({ enumValueId: v.string(), tileIds: v.array(whole) })),
    customData: list(v.object({ tileId: whole, data: v.string() })),
  });
  const name = v.nullish(v.string());
  const layerDefinition = v.object({
    uid: whole,
    identifier: v.string(),
    gridSize: size,
    tilesetDefUid: v.nullish(whole),
    tilePivotX: number(0),
    tilePivotY: number(0),
    parallaxFactorX: number(0),
    parallaxFactorY: number(0),
    parallaxScaling: v.nullish(v.boolean(), true),
    intGridValues: list(v.object({ value: size, identifier: name, color, groupUid: number(0), tile: v.nullish(rect) })),
    intGridValuesGroups: list(v.object({ uid: whole, identifier: name })),
  });
  const entityDefinition = v.object({
    uid: whole,
    renderMode: name,
    tileRenderMode: v.nullish(v.string(), "FitInside"),
    tileOpacity: v.nullish(share, 1),
    nineSliceBorders: list(count),
  });
  const enumeration = v.object({ identifier: v.string(), values: v.array(v.object({ id: v.string() })) });
  const project = v.object({
    ...placed,
    bgColor: color,
    defaultGridSize: v.nullish(size, 16),
    worlds: list(world),
    defs: v.object({
      tilesets: v.array(tileset),
      layers: v.array(layerDefinition),
      entities: v.array(entityDefinition),
      enums: list(enumeration),
      externalEnums: list(enumeration),
    }),
  });
  const values = { number: v.number(), color, point, reference, text: v.string(), flag: v.boolean() };
  return {
    ...values,
    rect,
    field,
    tile,
    entity,
    layer,
    level,
    world,
    tileset,
    layerDefinition,
    entityDefinition,
    project,
  };
}

export const SCHEMAS = /* @__PURE__ */ describe();

/** One of LDtk's records, checked and with its defaults. */
export type Doc<Name extends keyof typeof SCHEMAS> = v.InferOutput<(typeof SCHEMAS)[Name]>;
