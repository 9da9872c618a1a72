export type { BitmapFont, DistanceField, Glyph, WebFont } from "./fonts/font.js";
export { bitmapFont, type BitmapFontOptions } from "./fonts/load-bitmap-font.js";
export { webFont, type WebFontOptions } from "./fonts/load-web-font.js";
export type { TextSize } from "./layout.js";
export { type ImageSpan, type RichText, richText, type TextSpan, type WordSpan } from "./rich-text.js";
export type { TextStyle } from "./style.js";
