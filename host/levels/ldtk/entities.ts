import type { Vec2 } from "../../common/geometry.js";
import { markOutside } from "../../common/state.js";
import type { Image } from "../../resources/images/image.js";
import { outlineOf } from "../model/outline.js";
import type { MapObject, MapPicture } from "../model/types.js";
import { type PointGrid, readFields } from "./fields.js";
import type { Project } from "./project.js";
import type { Doc } from "./schema.js";
import { definitionOf, flagsOf } from "./tiles.js";

/** `grid` is its layer's, in its world. */
export function readEntity(doc: Doc<"entity">, project: Project, grid: PointGrid): MapObject {
  const { __identifier: className, iid, px, width, height } = doc;
  const user = `The entity "${className}"`;
  const definition = definitionOf(project.entities, doc.defUid, "the definition", user);
  const pivot = { x: doc.__pivot[0], y: doc.__pivot[1] };
  const tile = doc.__tile ? project.table.tileOf(doc.__tile, user) : undefined;
  const isRound = definition.renderMode === "Ellipse";
  const id = project.ids.get(iid)!;
  const object: MapObject = {
    ...{ id, name: iid, className, width, height, angle: 0, flipX: false, flipY: false, visible: true },
    properties: { ...flagsOf(doc.__tags), ...readFields(doc.fieldInstances, project, grid) },
    x: grid.x + px[0] + (0.5 - pivot.x) * width,
    y: grid.y + px[1] + (0.5 - pivot.y) * height,
    shape: tile ? "tile" : isRound ? "ellipse" : "rectangle",
    points: isRound ? outlineOf(width, height, width / 2, height / 2) : outlineOf(width, height),
    alpha: tile ? definition.tileOpacity : 1,
    tile,
    pictures: tile?.image && width * height > 0 ? picturesOf(tile.image, definition, width, height, pivot) : [],
  };
  return markOutside(object, id);
}

/** How an image fills an entity's box, from the box's center. */
function picturesOf(
  image: Image,
  definition: Doc<"entityDefinition">,
  width: number,
  height: number,
  pivot: Vec2,
): MapPicture[] {
  const scaled = (scale: number, isCropped: boolean): MapPicture[] => {
    const shown = { width: image.width * scale, height: image.height * scale };
    if (isCropped) [shown.width, shown.height] = [Math.min(shown.width, width), Math.min(shown.height, height)];
    const part = { width: shown.width / scale, height: shown.height / scale };
    const source = { x: pivot.x * (image.width - part.width), y: pivot.y * (image.height - part.height), ...part };
    return [
      {
        image,
        source,
        ...shown,
        x: (pivot.x - 0.5) * (width - shown.width),
        y: (pivot.y - 0.5) * (height - shown.height),
      },
    ];
  };
  switch (definition.tileRenderMode) {
    case "FitInside":
      return scaled(Math.min(width / image.width, height / image.height), false);
    case "Cover":
      return scaled(Math.max(width / image.width, height / image.height), true);
    case "FullSizeCropped":
      return scaled(1, true);
    case "FullSizeUncropped":
      return scaled(1, false);
    case "Repeat":
      return [{ image, x: 0, y: 0, width, height, tile: true }];
    case "NineSlice":
      return slicesOf(image, definition.nineSliceBorders, width, height);
    default:
      return [{ image, x: 0, y: 0, width, height }];
  }
}

/** LDtk repeats the edges and the middle, where a sprite's `slice` would stretch them. */
function slicesOf(
  image: Image,
  [top = 0, right = 0, bottom = 0, left = 0]: number[],
  width: number,
  height: number,
): MapPicture[] {
  const cuts = (size: number, before: number, after: number): number[] => [0, before, size - after, size];
  const [columns, rows] = [cuts(image.width, left, right), cuts(image.height, top, bottom)];
  const [across, down] = [cuts(width, left, right), cuts(height, top, bottom)];
  const pictures: MapPicture[] = [];
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      const source = {
        x: columns[column],
        y: rows[row],
        width: columns[column + 1] - columns[column],
        height: rows[row + 1] - rows[row],
      };
      const size = { width: across[column + 1] - across[column], height: down[row + 1] - down[row] };
      if (Math.min(source.width, source.height, size.width, size.height) <= 0) continue;
      const [x, y] = [across[column] + (size.width - width) / 2, down[row] + (size.height - height) / 2];
      pictures.push({ image, source, x, y, ...size, tile: true });
    }
  }
  return pictures;
}
