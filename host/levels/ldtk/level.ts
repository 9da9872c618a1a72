// One of LDtk's levels, as a section of its world.

import type { Vec2 } from "../../common/geometry.js";
import { markOutside } from "../../common/state.js";
import { Image } from "../../resources/images/image.js";
import type { Texture } from "../../resources/images/texture.js";
import { CellChunks } from "../model/cells.js";
import type { MapGrid } from "../model/grid.js";
import { footingAt } from "../model/sections.js";
import type { Mutable } from "../model/sheets.js";
import type { ImageLayer, MapLayer, MapLayerBase, MapSection, MapPicture } from "../model/types.js";
import { readEntity } from "./entities.js";
import { readFields } from "./fields.js";
import { readPlanes, readValues } from "./planes.js";
import type { Project } from "./project.js";
import type { Doc } from "./schema.js";
import { definitionOf } from "./tiles.js";

/** The layer that holds a level's color and picture. LDtk marks what it works out itself in the same way. */
const BACKGROUND = "__background";
/** The editor shrinks no layer further. */
const LEAST_SCALE = 0.01;

export function squareGrid(size: number, columns = 0, rows = 0): MapGrid {
  return {
    orientation: "orthogonal",
    columns,
    rows,
    infinite: false,
    tileWidth: size,
    tileHeight: size,
    order: "right-down",
  };
}

/** `picture` is its background's. The caller finds its neighbors. */
export function readLevel(
  doc: Doc<"level">,
  place: Vec2,
  picture: Texture | undefined,
  project: Project,
): Mutable<MapSection> {
  const section: Mutable<MapSection> = {
    ...{ name: doc.identifier, className: "", background: doc.__bgColor },
    ...{ ...place, width: doc.pxWid, height: doc.pxHei, depth: doc.worldDepth },
    properties: readFields(doc.fieldInstances, project, { ...place, size: project.gridSize }),
    ...{ neighbors: [], layers: [], objects: [] },
  };
  const layers = doc.layerInstances!.toReversed().flatMap((layer) => readLayer(layer, section, project));
  section.layers = [backgroundOf(doc, section, picture, project), ...layers].map((layer) => markOutside(layer));
  section.objects = layers.flatMap((layer) => (layer.kind === "objects" ? layer.objects : []));
  return markOutside(section);
}

function plainLayer(name: string, section: MapSection): MapLayerBase {
  const look = { visible: true, alpha: 1, tint: 0xffffff, blend: "normal", parallax: { x: 1, y: 1 } } as const;
  return { name, className: "", properties: {}, group: undefined, section, x: 0, y: 0, ...look };
}

function backgroundOf(
  doc: Doc<"level">,
  section: MapSection,
  texture: Texture | undefined,
  project: Project,
): ImageLayer {
  const { x, y, width, height } = section;
  const whole = { x: width / 2, y: height / 2, width, height };
  const pictures: MapPicture[] = [{ ...whole, image: project.table.blank, tint: doc.__bgColor }];
  const image = texture && new Image(texture.name, texture);
  if (image && doc.bgPos === "Repeat") {
    const tile = { x: doc.bgPivotX * (width - image.width), y: doc.bgPivotY * (height - image.height) };
    pictures.push({ ...whole, image, tile });
  } else if (image && doc.__bgPos) {
    const { topLeftPx, scale, cropRect } = doc.__bgPos;
    const source = { x: cropRect[0], y: cropRect[1], width: cropRect[2], height: cropRect[3] };
    const size = { width: scale[0] * source.width, height: scale[1] * source.height };
    pictures.push({ image, source, ...size, x: topLeftPx[0] + size.width / 2, y: topLeftPx[1] + size.height / 2 });
  }
  return { ...plainLayer(BACKGROUND, section), x, y, kind: "image", image, repeatX: false, repeatY: false, pictures };
}

function readLayer(doc: Doc<"layer">, section: MapSection, project: Project): MapLayer[] {
  const { __identifier: name, __type: type, __gridSize: size, __pxTotalOffsetX: x, __pxTotalOffsetY: y } = doc;
  const { table, budget } = project;
  const definition = definitionOf(project.layers, doc.layerDefUid, "the definition", `Layer "${name}"`);
  const base = {
    ...plainLayer(name, section),
    visible: doc.visible,
    alpha: doc.__opacity,
    ...parallaxOf(definition, section),
  };
  if (type === "Entities") {
    const grid = { x: section.x + x, y: section.y + y, size };
    return [
      { ...base, kind: "objects", objects: doc.entityInstances.map((entity) => readEntity(entity, project, grid)) },
    ];
  }
  if (!["IntGrid", "Tiles", "AutoLayer"].includes(type)) {
    project.source.loader.warn(`Layer "${name}" is left out: the type "${type}" is not supported.`);
    return [];
  }

  const grid = squareGrid(size, doc.__cWid, doc.__cHei);
  const footing = footingAt(section, grid);
  const area = { x: footing.column, y: footing.row, width: grid.columns, height: grid.rows };
  budget.claim(area.x, area.y, area.width, area.height);
  const hasValues = type === "IntGrid";
  const uid = doc.__tilesetDefUid;
  const tileset = hasValues
    ? table.values.get(definition.uid)
    : typeof uid === "number"
      ? table.tilesetOf(uid, `Layer "${name}"`)
      : undefined;
  const planes = [
    ...(hasValues ? [readValues(doc, tileset, area, budget)] : []),
    ...readPlanes(doc, definition, table, area, budget),
  ];
  if (planes.length === 0) planes.push(new CellChunks(budget));
  return [{ ...base, x: footing.x + x, y: footing.y + y, kind: "tiles", grid, area, tileset, planes, hasValues }];
}

/** A layer that is scaled shrinks towards its level's corner. Any other is in place when the view is on the middle. */
function parallaxOf(
  { parallaxFactorX, parallaxFactorY, parallaxScaling }: Doc<"layerDefinition">,
  { x, y, width, height }: MapSection,
): Pick<MapLayerBase, "parallax" | "parallaxOrigin" | "scale"> {
  const parallax = { x: 1 - parallaxFactorX, y: 1 - parallaxFactorY };
  if (!parallaxScaling) return { parallax, parallaxOrigin: { x: x + width / 2, y: y + height / 2 } };
  return { parallax, parallaxOrigin: { x, y }, scale: Math.max(parallax.x, LEAST_SCALE) };
}
