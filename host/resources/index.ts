export {
  type Asset,
  type AssetList,
  defineAsset,
  type LoadedAsset,
  type LoadedAssets,
  type AssetLoader,
} from "./asset.js";
export type { AtlasOptions } from "./atlas/options.js";
export type { Atlas } from "./atlas/atlas.js";
export { atlas } from "./atlas/load-atlas.js";
export type { AtlasSlice } from "./atlas/slice.js";
export { spriteSheet, type SpriteSheetOptions } from "./atlas/sprite-sheet.js";
export { binaryFile, json, textFile } from "./data/load-data.js";
export {
  type AnimationClip,
  animationClip,
  type AnimationDirection,
  type AnimationClipOptions,
} from "./images/animation-clip.js";
export type { Borders, Image } from "./images/image.js";
export { image, type ImageOptions, type ImageSource } from "./images/load-image.js";
export type { ImageOverride } from "./images/pages.js";
export type { PixelSource, Texture, RawPixels, TextureFilter } from "./images/texture.js";
export { LoadError } from "./load-error.js";
export type { Assets, LoadingOptions } from "./manager/assets.js";
export type { Resource } from "./resource.js";
