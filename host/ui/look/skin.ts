import { oneOf, refuse } from "../../common/check.js";
import { type Borders, Image } from "../../resources/images/image.js";
import type { WidgetState } from "../interaction/states.js";
import { loadedImage } from "../tree/properties.js";

/** A widget's images. A state with none of its own shows `normal`. */
export interface SkinImages {
  /** At rest, and in any state that has no image of its own. */
  normal: Image;
  /** Also shown while the keyboard or gamepad has the widget. */
  hover?: Image;
  /** While it is held down. */
  pressed?: Image;
  /** While it is not `enabled`. */
  disabled?: Image;
  /** The edges that do not stretch, which makes it a nine-slice. By default, the image's own `borders`. */
  slice?: number | Borders;
}

/** One image for every state, or one for each. */
export type WidgetSkin = Image | SkinImages;

const PARTS = { normal: 0, hover: 0, pressed: 0, disabled: 0, slice: 0 };

export function checkSkin(skin: WidgetSkin, name: string): void {
  if (skin instanceof Image) return;
  if (typeof skin !== "object" || skin === null) refuse(name, "a loaded image, or one for each state", skin);
  loadedImage(skin.normal as never, `${name}.normal`);
  for (const part of Object.keys(skin)) oneOf(PARTS, part, `${name}'s key`);
  for (const state of ["hover", "pressed", "disabled"] as const) {
    if (skin[state] !== undefined) loadedImage(skin[state] as never, `${name}.${state}`);
  }
}

export function imageOf(skin: WidgetSkin, state: WidgetState = "normal"): Image {
  return skin instanceof Image ? skin : (skin[state] ?? skin.normal);
}

export function sliceOf(skin: WidgetSkin): number | Borders | undefined {
  return skin instanceof Image ? skin.borders : (skin.slice ?? skin.normal.borders);
}
