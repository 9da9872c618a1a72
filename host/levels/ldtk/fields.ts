import type { Vec2 } from "../../common/geometry.js";
import { resolvePath } from "../../platform/files.js";
import { checkShape } from "../../resources/data/shape.js";
import { invalidFile } from "../../resources/load-error.js";
import type { MapProperties } from "../model/types.js";
import type { Project } from "./project.js";
import { type Doc, SCHEMAS } from "./schema.js";

/** The grid that a point is a cell of. */
export interface PointGrid extends Vec2 {
  readonly size: number;
}

/** The fields of an entity or a level, in the forms that Tiled's properties have. */
export function readFields(fields: readonly Doc<"field">[], project: Project, grid: PointGrid): MapProperties {
  const entries = fields.map(({ __identifier: name, __type: type, __value: value }) => {
    const itemType = /^Array<(.*)>$/.exec(type)?.[1];
    if (itemType === undefined) return [name, valueOf(name, type, value, project, grid)];
    if (!Array.isArray(value)) throw invalidFile(`The field "${name}" is of type ${type}, but is no array.`);
    return [name, value.map((item) => valueOf(name, itemType, item, project, grid))];
  });
  return Object.fromEntries(entries);
}

function valueOf(name: string, type: string, value: unknown, project: Project, grid: PointGrid): unknown {
  const where = `The field "${name}"`;
  if (value === null || value === undefined) return null;
  switch (/^(Local|Extern)?Enum\b/.test(type) ? "String" : type) {
    case "Int":
    case "Float":
      return checkShape(SCHEMAS.number, value, where);
    case "Bool":
      return checkShape(SCHEMAS.flag, value, where);
    case "String":
    case "Multilines":
      return checkShape(SCHEMAS.text, value, where);
    case "Color":
      return checkShape(SCHEMAS.color, value, where);
    case "FilePath":
      return value === "" ? "" : resolvePath(checkShape(SCHEMAS.text, value, where), project.source.url);
    case "Point": {
      const { cx, cy } = checkShape(SCHEMAS.point, value, where);
      return { x: grid.x + (cx + 0.5) * grid.size, y: grid.y + (cy + 0.5) * grid.size };
    }
    case "Tile":
      return project.table.imageOf(checkShape(SCHEMAS.rect, value, where), where) ?? null;
    case "EntityRef":
      return project.ids.get(checkShape(SCHEMAS.reference, value, where).entityIid) ?? null;
    default:
      project.source.loader.warn(`${where} has the unknown type "${type}", and is kept as written.`);
      return value;
  }
}
