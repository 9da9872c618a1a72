import type { Rect } from "../../common/geometry.js";
import type { Image } from "../../resources/images/image.js";
import type { Painter } from "../look/painter.js";
import { around, inset } from "../look/shapes.js";

/** How an item shows in a cell. */
export interface ItemLook {
  /** Its picture in the cell. */
  image?: Image;
  /** Its name. A square cell shows it only if there is no image, and a screen reader always says it. */
  text?: string;
  /** Shown at the right, such as a stack's size or a price. */
  count?: number | string;
  /** Shown when the pointer or the focus rests on its cell. */
  tooltip?: string;
}

/** In font sizes. */
const MARGIN = 0.3;

/** In a wide cell the parts stand in a line. In any other, the count lies on the picture. */
export function paintItem(painter: Painter, { image, text = "", count = "" }: ItemLook, cell: Rect): void {
  const { em, theme } = painter;
  const room = inset(cell, MARGIN * em);
  const isLine = cell.width > 2 * cell.height;
  const [right, middle] = [room.x + room.width, room.y + room.height / 2];
  if (image) {
    const width = isLine ? room.height : room.width;
    const fitting = Math.min(width / image.width, room.height / image.height);
    // Small art grows by whole steps, which keeps its pixels square.
    const scale = fitting > 1 ? Math.floor(fitting) : fitting;
    painter.image(image, around(room.x + width / 2, middle, image.width * scale, image.height * scale));
  }
  if (!isLine) {
    if (!image) painter.caption(text, room, {});
    const style = { align: "right", baseline: "bottom", outline: em / 9, outlineColor: theme.wellColor } as const;
    return painter.text(`${count}`, right, room.y + room.height, style);
  }
  const left = room.x + (image ? room.height : 0) + MARGIN * em;
  const width = Math.min(painter.measure(text).width, right - left - painter.measure(`${count}`).width - em);
  painter.caption(text, { ...room, x: left, width }, {});
  painter.text(`${count}`, right - MARGIN * em, middle, {
    align: "right",
    baseline: "middle",
    color: theme.mutedColor,
  });
}
