export type { TextSize } from "./layout.js";
export { type ImageSpan, type RichText, richText, type TextSpan, type WordSpan } from "./rich-text.js";
export type { TextStyle } from "./style.js";
