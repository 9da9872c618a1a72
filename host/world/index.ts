export type { Color } from "../common/color.js";
export type { Camera, CameraLayers, CameraOptions, CameraShakeOptions } from "./camera/camera.js";
export type { CameraFollowOptions } from "./camera/follow.js";
export type { PlayAnimationOptions } from "./sprites/animator.js";
export type { BlendMode } from "./sprites/batch.js";
export type { Mask } from "./sprites/mask.js";
export type { ImageFill, ImageTiling } from "./sprites/paint-image.js";
export type { Shader, UniformValue } from "./sprites/shader.js";
export type { Sprite } from "./sprites/sprite.js";
export type { SpriteColumns, SpriteGroup, SpriteGroupOptions } from "./sprites/sprite-group.js";
export type { SpriteOptions } from "./sprites/sprite-options.js";
export type { PictureOption, TextSprite, TextSpriteOptions } from "./sprites/text-sprite.js";
export {
  createWorld,
  type CreateWorldOptions,
  type SpriteLayerOptions,
  type World,
  type WorldOptions,
} from "./world.js";
