import type { Color } from "../../common/color.js";
import type { Description } from "../../platform/accessibility.js";
import type { Borders, Image } from "../../resources/images/image.js";
import type { Painter } from "../look/painter.js";
import type { Axis } from "../tree/layout.js";
import { anything, color, loadedImage } from "../tree/properties.js";
import { Widget, type WidgetOptions } from "../tree/widget.js";

/** What {@link picture} takes. */
export interface PictureOptions extends WidgetOptions, Partial<Pick<Picture, "image" | "tint" | "slice">> {}

/** An image, at its own size by default. Given only a width or a height, it keeps its shape. */
export class Picture extends Widget {
  /** What it shows. */
  declare image: Image | undefined;
  /** A color that the image is multiplied by. */
  declare tint: Color | undefined;
  /** The edges that do not stretch. */
  declare slice: number | Borders | undefined;

  /** @internal */
  override get isElastic(): boolean {
    return false;
  }

  /** @internal */
  override measure(axis: Axis): number {
    const { image, height } = this;
    if (!image) return 0;
    if (axis === 1) return this.slice === undefined ? (this.box.width * image.height) / image.width : image.height;
    return typeof height === "number" && this.slice === undefined ? (height * image.width) / image.height : image.width;
  }

  /** @internal */
  override paint(painter: Painter): void {
    if (this.image) painter.image(this.image, this.box, this.tint, this.slice);
    super.paint(painter);
  }

  /** @internal With no name, it is decoration. */
  override describe(): Description | undefined {
    return this.name ? { role: "img" } : undefined;
  }
}

/** An image. */
export function picture(options: PictureOptions = {}): Picture {
  return new Picture("picture", options, { image: [loadedImage], tint: [color], slice: [anything] });
}
