// The geometry of objects. Tiled turns each about a corner; the model has them about their centers.

import type { Vec2 } from "../../common/geometry.js";
import { outlineOf, turned } from "../model/outline.js";
import type { MapObject, MapItem } from "../model/types.js";
import { cssColor } from "./properties.js";
import type { Doc } from "./schema.js";

/** From the editor's coordinates for objects to pixels. */
export type Projection = (point: Vec2) => Vec2;

export const FLAT: Projection = (point) => point;

const BASELINES = { top: "top", center: "middle", bottom: "bottom" } as const;

/** What all objects have, for one whose center is `toCenter` from the point that it turns about. */
export function placed(
  doc: Doc<"object">,
  pivot: Vec2,
  toCenter: Vec2,
): Omit<MapObject, keyof MapItem | "shape" | "points"> {
  const { id = 0, name = "", width = 0, height = 0, rotation = 0, visible = true, opacity = 1 } = doc;
  const angle = (rotation * Math.PI) / 180;
  const { x, y } = turned([toCenter], angle, pivot.x, pivot.y)[0];
  return { id, name, x, y, width, height, angle, visible, alpha: opacity, flipX: false, flipY: false };
}

/** Any object but a tile. */
export function readShape(doc: Doc<"object">, tags: MapItem, project: Projection): MapObject {
  const { x = 0, y = 0, width = 0, height = 0, text } = doc;
  const pivot = project({ x, y });
  // A text stays upright on an isometric map.
  const slant = (offset: Vec2): Vec2 => {
    const point = project({ x: x + offset.x, y: y + offset.y });
    return text || project === FLAT ? offset : { x: point.x - pivot.x, y: point.y - pivot.y };
  };
  const make = (shape: MapObject["shape"], points: Vec2[], toCenter = { x: 0, y: 0 }): MapObject => ({
    ...placed(doc, pivot, slant(toCenter)),
    ...tags,
    shape,
    points: points.map(slant),
  });
  if (doc.polygon) return make("polygon", doc.polygon);
  if (doc.polyline) return make("polyline", doc.polyline);
  if (doc.point) return make("point", []);

  const toCenter = { x: width / 2, y: height / 2 };
  if (doc.ellipse) return make("ellipse", outlineOf(width, height, width / 2, height / 2), toCenter);
  if (doc.capsule) return make("capsule", outlineOf(width, height, Math.min(width, height) / 2), toCenter);
  if (!text) return make("rectangle", outlineOf(width, height), toCenter);
  const style: MapObject["style"] = {
    font: text.fontfamily ? `${JSON.stringify(text.fontfamily)}, sans-serif` : "sans-serif",
    size: text.pixelsize,
    color: cssColor(text.color) || "#000000",
    weight: text.bold ? "bold" : "normal",
    italic: text.italic,
    align: text.halign === "justify" ? "left" : text.halign,
    baseline: BASELINES[text.valign],
    maxWidth: text.wrap && width > 0 ? width : undefined,
  };
  return { ...make("text", outlineOf(width, height), toCenter), text: text.text, style };
}
