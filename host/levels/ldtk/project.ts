import { SprocketError } from "../../common/errors.js";
import type { Vec2 } from "../../common/geometry.js";
import { describeUrl } from "../../platform/files.js";
import { parseJson } from "../../resources/data/json.js";
import { checkShape } from "../../resources/data/shape.js";
import { texture } from "../../resources/images/load-image.js";
import type { Texture } from "../../resources/images/texture.js";
import { invalidFile } from "../../resources/load-error.js";
import { loadPart, locateFrom, type MapFile } from "../files.js";
import { CellBudget } from "../model/cells.js";
import { checkSectionCount, gridAround, neighborsAmong } from "../model/sections.js";
import { Tilemap } from "../model/tilemap.js";
import type { MapNeighbor, MapSection } from "../model/types.js";
import { lookUp } from "../names.js";
import { readLevel, squareGrid } from "./level.js";
import { type Doc, SCHEMAS } from "./schema.js";
import { TileTable } from "./tiles.js";

/** What all of a project's levels are read with. */
export interface Project {
  readonly source: MapFile;
  readonly gridSize: number;
  readonly table: TileTable;
  readonly budget: CellBudget;
  /** Definitions, by uid. */
  readonly layers: ReadonlyMap<number, Doc<"layerDefinition">>;
  readonly entities: ReadonlyMap<number, Doc<"entityDefinition">>;
  /** Each entity's id, by its iid. */
  readonly ids: ReadonlyMap<string, number>;
}

interface LoadedLevel {
  readonly doc: Doc<"level">;
  readonly picture: Texture | undefined;
}

type Json = Record<string, unknown>;

const DIRECTIONS: Record<string, MapNeighbor["direction"]> = {
  ...{ n: "n", ne: "ne", e: "e", se: "se", s: "s", sw: "sw", w: "w", nw: "nw" },
  ...{ "<": "below", ">": "above", o: "overlap" },
};

export const isLdtk = (document: Json | null): document is Json =>
  typeof document === "object" && document !== null && ("jsonVersion" in document || "layerInstances" in document);

/** Gives the project's first world. */
export async function readLdtk(document: Json, source: MapFile): Promise<Tilemap> {
  if (!("jsonVersion" in document))
    throw invalidFile("It is one level of an LDtk project. Load the project's .ldtk file.");
  if (typeof document.jsonVersion === "string" && document.jsonVersion.startsWith("0.")) {
    const message = `It is from LDtk ${document.jsonVersion}, and only 1.0 or later is supported. Save it again there.`;
    throw new SprocketError("UNSUPPORTED_FORMAT", message);
  }
  const doc = checkShape(SCHEMAS.project, document);
  const { defs } = doc;
  const file = describeUrl(source.url);
  const worlds = doc.worlds.length > 0 ? doc.worlds : [{ ...doc, identifier: file }];
  checkSectionCount(worlds.reduce((count, { levels }) => count + Math.max(levels.length, 1), 0));
  const [table, levels] = await Promise.all([
    TileTable.load(defs, source),
    Promise.all(worlds.map((world) => Promise.all(world.levels.map((level) => loadLevel(level, source))))),
  ]);

  const entities = levels
    .flat()
    .flatMap((level) => level.doc.layerInstances!.flatMap((layer) => layer.entityInstances));
  const budget = new CellBudget();
  budget.claimObjects(entities.length);
  const project: Project = {
    ...{ source, table, gridSize: doc.defaultGridSize, budget },
    layers: new Map(defs.layers.map((layer) => [layer.uid, layer])),
    entities: new Map(defs.entities.map((entity) => [entity.uid, entity])),
    ids: new Map(entities.map(({ iid }, at) => [iid, at + 1])),
  };
  const enumerations = [...defs.enums, ...defs.externalEnums];
  const enums = Object.fromEntries(
    enumerations.map(({ identifier, values }) => [identifier, values.map(({ id }) => id)]),
  );
  const maps: Tilemap[] = [];
  for (const [at, { identifier, worldLayout }] of worlds.entries()) {
    const sections = readSections(levels[at], worldLayout, project);
    const layers = sections.flatMap((section) => section.layers);
    const grid = gridAround(sections, squareGrid(commonestSize(defs.layers) ?? project.gridSize));
    const { tiles, tilesets } = table;
    maps.push(
      new Tilemap(identifier, {
        grid,
        background: doc.bgColor,
        tiles,
        tilesets,
        layers,
        sections,
        enums,
        worlds: maps,
      }),
    );
  }
  return maps[0];
}

/** The project's default size is only what new layers start with, and may be that of none. */
function commonestSize(layers: readonly Doc<"layerDefinition">[]): number | undefined {
  const counts = new Map<number, number>();
  for (const { gridSize } of layers) counts.set(gridSize, (counts.get(gridSize) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}

async function loadLevel(listed: Doc<"level">, source: MapFile): Promise<LoadedLevel> {
  const read = async ({ loader }: MapFile): Promise<Doc<"level">> =>
    checkShape(SCHEMAS.level, parseJson(await loader.text()));
  const path = listed.layerInstances ? undefined : listed.externalRelPath;
  const doc = path ? await loadPart(source, { kind: "LDtk level", path }, read) : listed;
  if (!doc.layerInstances)
    throw invalidFile(`The level "${doc.identifier}" has no layerInstances, and no file with them.`);
  // Paths count from the project, also in a level's own file.
  return {
    doc,
    picture: doc.bgRelPath ? await source.loader.load(texture(locateFrom(source, doc.bgRelPath))) : undefined,
  };
}

/** A linear world saves no places. Its levels go edge to edge, so that one leads into the next. */
function readSections(
  levels: readonly LoadedLevel[],
  layout: string | null | undefined,
  project: Project,
): MapSection[] {
  const [isRow, isColumn] = [layout === "LinearHorizontal", layout === "LinearVertical"];
  let next: Vec2 = { x: 0, y: 0 };
  const sections = levels.map(({ doc, picture }) => {
    const place = isRow || isColumn ? next : { x: doc.worldX, y: doc.worldY };
    next = isRow ? { x: next.x + doc.pxWid, y: 0 } : { x: 0, y: next.y + doc.pxHei };
    return readLevel(doc, place, picture, project);
  });
  const byIid = new Map(levels.map(({ doc }, at) => [doc.iid, sections[at]]));
  sections.forEach((own, at) => {
    const listed = levels[at].doc.__neighbours.flatMap(({ levelIid, dir }) => {
      const [section, direction] = [byIid.get(levelIid), lookUp(DIRECTIONS, dir)];
      return section && direction ? { section, direction } : [];
    });
    own.neighbors = isRow || isColumn ? neighborsAmong(sections, own) : listed;
  });
  return sections;
}
