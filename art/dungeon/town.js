// Hearthstead, as an LDtk project: two tile layers, an IntGrid of what is solid, and entities.

import { speckle } from "./palette.js";
import { TILE, TILES } from "./tiles.js";

const PLAN = `
  ##################################
  #T..T.....T....#####...T....T...T#
  #..^^^^^^......#:S:#.....^^^^^^..#
  #T.^^^^^^..T...t:::t...T.^^^^^^.T#
  #..hwhdwh.......:::......hwdhwh..#
  #.....:.........:::.E......:.....#
  #..,..:...,.....:::.....,..:.M...#
  #.....::::::::::::::::::::::.....#
  #T....::::::::::::::::::::::..,.T#
  #..........t::::::::::t..........#
  #..^^^^^....::::W:::::...~~~~~...#
  #..^^^^^..,.::::::::::..~~~~~~~..#
  #T.hwdwh...t::::::::::t.~~~~~~~.T#
  #....:..........:::......~~~~~...#
  #....::::::::::::::..C.......,...#
  #..,........,...:P:..............#
  #T....T...T.....:::....T...T....T#
  ##################################`
  .trim()
  .split(/\s+/);

const GROUND = { ":": "road", S: "road", W: "road", P: "road", ",": "flowers", "~": "water" };
const BUILT = { "#": "hedge", "^": "roof", h: "house", w: "window", d: "door" };
const ENTITIES = {
  T: ["Tree"],
  W: ["Well"],
  t: ["Torch"],
  S: ["Stairs"],
  P: ["Start"],
  C: ["Chest"],
  E: ["Villager", "elder"],
  M: ["Villager", "smith"],
};

const [COLUMNS, ROWS] = [PLAN[0].length, PLAN.length];
const CELLS = PLAN.flatMap((letters, row) => [...letters].map((letter, column) => ({ letter, column, row })));
const UID = { tiles: 1, Things: 2, Walls: 3, Houses: 4, Ground: 5, level: 6, who: 7, firstEntity: 10 };
const KINDS = [...new Set(Object.values(ENTITIES).map(([kind]) => kind))];

/** LDtk's identifiers are UUIDs. These are the same in every run. */
const iid = (number) => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;
const each = (names, value) => Object.fromEntries(names.split(" ").map((name) => [name, value]));

function layerDefinition(identifier, type) {
  return {
    ...each("__type type", type),
    identifier,
    uid: UID[identifier],
    gridSize: TILE,
    tilesetDefUid: type === "Tiles" ? UID.tiles : null,
    intGridValues:
      type === "IntGrid" ? [{ value: 1, identifier: "solid", color: "#E0464E", groupUid: 0, tile: null }] : [],
    displayOpacity: type === "IntGrid" ? 0 : 1,
    inactiveOpacity: 1,
    ...each("guideGridWid guideGridHei parallaxFactorX parallaxFactorY pxOffsetX pxOffsetY tilePivotX tilePivotY", 0),
    ...each("canSelectWhenInactive parallaxScaling renderInWorldView", true),
    ...each("hideInList hideFieldsWhenInactive useAsyncRender", false),
    ...each("autoRuleGroups excludedTags requiredTags uiFilterTags intGridValuesGroups", []),
  };
}

const WHO = {
  identifier: "who",
  uid: UID.who,
  __type: "String",
  type: "F_String",
  allowedRefs: "Any",
  allowedRefTags: [],
  editorDisplayMode: "ValueOnly",
  editorDisplayPos: "Above",
  editorDisplayScale: 1,
  editorLinkStyle: "StraightArrow",
  ...each("allowOutOfLevelRef autoChainRef editorCutLongValues editorShowInWorld", true),
  ...each("canBeNull isArray editorAlwaysShow exportToToc searchable symmetricalRef useForSmartColor", false),
};

const entityDefinition = (identifier, index) => ({
  identifier,
  uid: UID.firstEntity + index,
  color: "#FFD659",
  fieldDefs: identifier === "Villager" ? [WHO] : [],
  renderMode: "Rectangle",
  tileRenderMode: "FitInside",
  limitBehavior: "MoveLastOne",
  limitScope: "PerLevel",
  maxCount: 0,
  showName: true,
  ...each("width height", TILE),
  ...each("pivotX pivotY", 0),
  ...each("fillOpacity lineOpacity tileOpacity", 1),
  ...each("nineSliceBorders tags", []),
  ...each("allowOutOfBounds exportToToc hollow keepAspectRatio resizableX resizableY", false),
});

function entity({ letter, column, row }) {
  const [kind, who] = ENTITIES[letter];
  const field = { __identifier: "who", __type: "String", __value: who, defUid: UID.who };
  return {
    __identifier: kind,
    __grid: [column, row],
    __pivot: [0, 0],
    __smartColor: "#FFD659",
    __tags: [],
    iid: iid(100 + row * COLUMNS + column),
    defUid: UID.firstEntity + KINDS.indexOf(kind),
    px: [TILE * column, TILE * row],
    ...each("width height", TILE),
    fieldInstances: who ? [{ ...field, realEditorValues: [{ id: "V_String", params: [who] }] }] : [],
  };
}

function tilesOf(nameAt) {
  return CELLS.filter(nameAt).map((cell) => {
    const t = Object.keys(TILES).indexOf(nameAt(cell));
    const isFlipped = nameAt(cell) === "grass" && speckle(cell.column, cell.row) > 0.5;
    const px = [TILE * cell.column, TILE * cell.row];
    return { px, src: [TILE * t, 0], f: Number(isFlipped), t, d: [cell.row * COLUMNS + cell.column], a: 1 };
  });
}

const layer = ({ identifier, type, uid, displayOpacity, tilesetDefUid }, contents) => ({
  __identifier: identifier,
  __type: type,
  __cWid: COLUMNS,
  __cHei: ROWS,
  __gridSize: TILE,
  __opacity: displayOpacity,
  __tilesetDefUid: tilesetDefUid,
  __tilesetRelPath: tilesetDefUid && "tiles.png",
  iid: iid(uid),
  levelId: UID.level,
  layerDefUid: uid,
  visible: true,
  ...each("__pxTotalOffsetX __pxTotalOffsetY pxOffsetX pxOffsetY seed", 0),
  ...each("optionalRules intGridCsv autoLayerTiles gridTiles entityInstances", []),
  ...contents,
});

export function town() {
  const layers = [
    [
      layerDefinition("Things", "Entities"),
      { entityInstances: CELLS.filter(({ letter }) => ENTITIES[letter]).map(entity) },
    ],
    [
      layerDefinition("Walls", "IntGrid"),
      { intGridCsv: CELLS.map(({ letter }) => Number(letter in BUILT || letter === "~")) },
    ],
    [layerDefinition("Houses", "Tiles"), { gridTiles: tilesOf(({ letter }) => BUILT[letter]) }],
    [layerDefinition("Ground", "Tiles"), { gridTiles: tilesOf(({ letter }) => GROUND[letter] ?? "grass") }],
  ];
  const count = Object.keys(TILES).length;
  const tileset = {
    identifier: "Tiles",
    uid: UID.tiles,
    relPath: "tiles.png",
    __cWid: count,
    __cHei: 1,
    pxWid: TILE * count,
    ...each("pxHei tileGridSize", TILE),
    ...each("spacing padding", 0),
    ...each("tags enumTags customData savedSelections", []),
  };
  const level = {
    identifier: "Hearthstead",
    iid: iid(UID.level),
    uid: UID.level,
    pxWid: TILE * COLUMNS,
    pxHei: TILE * ROWS,
    useAutoIdentifier: false,
    ...each("__bgColor __smartColor", "#16121F"),
    ...each("worldX worldY worldDepth", 0),
    ...each("bgPivotX bgPivotY", 0.5),
    ...each("fieldInstances __neighbours", []),
    layerInstances: layers.map(([definition, contents]) => layer(definition, contents)),
  };
  return {
    iid: iid(0),
    dummyWorldIid: iid(1),
    jsonVersion: "1.5.3",
    appBuildId: 0,
    nextUid: UID.firstEntity + KINDS.length,
    identifierStyle: "Capitalize",
    worldLayout: "Free",
    imageExportMode: "None",
    levelNamePattern: "Level_%idx",
    backupLimit: 10,
    minifyJson: true,
    ...each("bgColor defaultLevelBgColor", "#16121F"),
    ...each("defaultGridSize defaultEntityWidth defaultEntityHeight", TILE),
    ...each("defaultPivotX defaultPivotY", 0),
    ...each("backupOnSave exportLevelBg exportTiled externalLevels simplifiedExport", false),
    ...each("customCommands flags toc worlds", []),
    defs: {
      layers: layers.map(([definition]) => definition),
      entities: KINDS.map(entityDefinition),
      tilesets: [tileset],
      ...each("enums externalEnums levelFields", []),
    },
    levels: [level],
  };
}
