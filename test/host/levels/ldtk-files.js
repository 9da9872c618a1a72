// Small LDtk projects, in the form that the editor saves. Their tileset is the 64 by 32 "sheet.png".

export const SHEET = 1;
const NO_TILES = { gridTiles: [], autoLayerTiles: [], intGridCsv: [], entityInstances: [] };
const LAYERS = {
  Things: { uid: 10, __type: "Entities" },
  Decor: { uid: 11, __type: "Tiles", tilesetDefUid: SHEET },
  Ground: {
    uid: 12,
    __type: "IntGrid",
    tilesetDefUid: SHEET,
    intGridValuesGroups: [{ uid: 1, identifier: "hard" }],
    intGridValues: [
      { value: 2, identifier: "water", color: "#0000ff", groupUid: 0 },
      { value: 1, identifier: "rock", color: "#ff0000", groupUid: 1 },
    ],
  },
  Fine: { uid: 13, __type: "IntGrid", gridSize: 8, intGridValues: [{ value: 1, identifier: null, color: "#00ff00" }] },
  Far: { uid: 14, __type: "Tiles", tilesetDefUid: SHEET, parallaxFactorX: 0.5, parallaxFactorY: 0.25 },
};

export const tile = (x, y, t, more) => ({ px: [x, y], src: [16 * (t % 4), 16 * (t >> 2)], t, f: 0, a: 1, ...more });
export const field = (__identifier, __type, __value) => ({ __identifier, __type, __value });

export function entity(iid, x, y, fieldInstances = [], more = {}) {
  const box = { px: [x, y], width: 16, height: 24, __pivot: [0.5, 1] };
  return { __identifier: "Coin", iid, defUid: 20, __tags: [], __tile: null, ...box, fieldInstances, ...more };
}

/** 64 by 48. `layers` gives each layer's contents by its name, front first. */
export function level(identifier, worldX, worldY, layers = {}, more = {}) {
  const layerInstances = Object.entries(layers).map(([name, contents]) => {
    const { uid, __type, gridSize = 16, tilesetDefUid = null } = LAYERS[name];
    const grid = { __gridSize: gridSize, __cWid: 64 / gridSize, __cHei: 48 / gridSize };
    const look = { __opacity: 1, __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, visible: true };
    const names = { __identifier: name, __type, layerDefUid: uid, __tilesetDefUid: tilesetDefUid };
    return { ...names, ...grid, ...look, ...NO_TILES, ...contents };
  });
  const place = { worldX, worldY, worldDepth: 0, pxWid: 64, pxHei: 48, __neighbours: [] };
  return {
    identifier,
    iid: `iid of ${identifier}`,
    ...place,
    __bgColor: "#102030",
    fieldInstances: [],
    layerInstances,
    ...more,
  };
}

/** A floor along the bottom row. */
export const FLOOR = { intGridCsv: [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1] };

export function project(levels, more = {}) {
  const sheet = { uid: SHEET, identifier: "Sheet", relPath: "sheet.png", __cWid: 4, __cHei: 2, pxWid: 64, pxHei: 32 };
  const meanings = { enumTags: [{ enumValueId: "Spikes", tileIds: [5] }], customData: [{ tileId: 5, data: "é\n2" }] };
  const defs = {
    tilesets: [{ ...sheet, tileGridSize: 16, spacing: 0, padding: 0, ...meanings }],
    layers: Object.entries(LAYERS).map(([identifier, layer]) => ({ identifier, gridSize: 16, ...layer })),
    entities: [{ uid: 20, renderMode: "Tile", tileRenderMode: "FitInside" }],
    enums: [{ identifier: "Loot", values: [{ id: "Gold" }, { id: "Épée" }] }],
  };
  return { jsonVersion: "1.5.3", bgColor: "#000000", worldLayout: "Free", levels, worlds: [], defs, ...more };
}

/** Some of everything. */
export function sampler() {
  const fields = [
    field("count", "Int", 3),
    field("loot", "Array<LocalEnum.Loot>", ["Épée", null]),
    field("goal", "Point", { cx: 1, cy: 2 }),
    field("twin", "EntityRef", { entityIid: "b" }),
    field("icon", "Tile", { tilesetUid: SHEET, x: 16, y: 0, w: 32, h: 16 }),
  ];
  const pictured = { __tile: { tilesetUid: SHEET, x: 0, y: 0, w: 16, h: 32 }, __tags: ["shiny"] };
  const first = {
    Things: { entityInstances: [entity("a", 24, 32, fields, pictured)] },
    Decor: { gridTiles: [tile(0, 0, 1, { f: 1 }), tile(0, 0, 5), tile(19, 2, 2, { a: 0.5 })] },
    Ground: { ...FLOOR, autoLayerTiles: [tile(0, 32, 3), tile(16, 16, 4)] },
  };
  const background = {
    bgRelPath: "sheet.png",
    __bgPos: { topLeftPx: [0, 8], scale: [1, 1], cropRect: [0, 0, 64, 32] },
  };
  const second = { Things: { entityInstances: [entity("b", 8, 32)] }, Ground: FLOOR };
  return project([
    level("Cave", 0, 0, first, { ...background, __neighbours: [{ levelIid: "iid of Forêt", dir: "e" }] }),
    level("Forêt", 64, 0, second),
  ]);
}
