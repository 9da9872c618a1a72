import type { Rect } from "../../common/geometry.js";
import { fromDevice, type Layout } from "../../platform/scaling.js";
import { isBitmapFont } from "../../text/style.js";
import { intersection } from "../look/shapes.js";
import type { Theme } from "../look/theme.js";

/** In CSS pixels: the smallest text that is easily read, and the smallest target that a finger hits. */
const LEGIBLE = 14;
const FINGER = 44;
/** In font sizes: a UI is never enlarged so far that the screen's shorter side holds less. */
const LEAST_SIDE = 21;

/** Where a UI lies on the canvas. Its units are logical pixels times `zoom`, from the same origin. */
export interface Plane {
  zoom: number;
  /** Whether it takes the whole canvas, and not only the picture. */
  isWhole: boolean;
  /** All of its room, and the part that is clear of notches. */
  area: Rect;
  safe: Rect;
  /** The game's picture. */
  picture: Rect;
  /** The least width and height of a control. */
  leastTarget: number;
}

/** `wanted` is the room, in font sizes, that the UI would give up size for. */
export function planeOf(layout: Layout, theme: Theme, isAdaptive: boolean, wanted?: readonly number[]): Plane {
  const isWhole = isAdaptive && (layout.isHandheld || wanted !== undefined);
  const scale = isWhole ? scaleFor(layout, theme, wanted) : layout.scale;
  const zoom = scale / layout.scale;
  const { x, y, width, height } = layout.visible;
  const picture = { x: x / zoom, y: y / zoom, width: width / zoom, height: height / zoom };
  const canvas = { x: 0, y: 0, width: layout.width, height: layout.height };
  const area = isWhole ? fromDevice(canvas, layout, scale) : picture;
  const hasNotch = layout.safe.width < layout.width || layout.safe.height < layout.height;
  const safe = hasNotch ? intersection(area, fromDevice(layout.safe, layout, scale)) : area;
  const leastTarget = isWhole && layout.isHandheld ? Math.ceil((FINGER * layout.pixelRatio) / scale) : 0;
  return { zoom, isWhole, area, safe, picture, leastTarget };
}

/** Device pixels to a unit. */
function scaleFor(
  { scale: usual, safe, pixelRatio }: Layout,
  { font, fontSize }: Theme,
  wanted?: readonly number[],
): number {
  const largest = Math.min(safe.width, safe.height) / (LEAST_SIDE * fontSize);
  const legible = Math.min((LEGIBLE * pixelRatio) / fontSize, largest);
  const roomy = wanted ? Math.min(safe.width / wanted[0], safe.height / wanted[1]) / fontSize : Infinity;
  const scale = Math.max(Math.min(usual, roomy), legible);
  if (scale === usual || !isBitmapFont(font) || font.distanceField) return scale;
  // A pixel font is even only at a whole scale.
  const choices = [Math.floor(scale), Math.ceil(scale)];
  return choices.find((whole) => whole >= 0.9 * legible && whole <= largest) ?? scale;
}
