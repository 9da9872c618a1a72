import { finite, nonNegative, refuse } from "../../common/check.js";
import { checkOptionNames } from "../../common/option-names.js";
import { declareState } from "../../common/state.js";
import type { Image } from "../../resources/images/image.js";
import type { Shape } from "../../world/physics/shapes.js";
import type { QuadBatch } from "../../world/sprites/batch.js";
import { checkImage } from "../../world/sprites/frames.js";
import type { Mask } from "../../world/sprites/mask.js";
import type { Sprite } from "../../world/sprites/sprite.js";
import { checkedProperties } from "../checked-properties.js";
import { applyEffects, type Chain, type Effect } from "../effects/chain.js";
import type { PictureMask } from "../renderer.js";
import type { Stage } from "../stage.js";
import { MaskSet } from "./mask-set.js";

/** What `mask` takes: a `shape` or an `image`. The rest are described at the {@link Mask} properties of the same names. */
export interface MaskOptions extends Partial<Pick<Mask, "x" | "y" | "angle" | "scale" | "inverted">> {
  /** Any shape of the physics that has an area. */
  shape?: Shape;
  /** Its alpha says how much shows. It is placed by its pivot. */
  image?: Image;
}

/** Where the picture that is being masked has its center, in device pixels. */
const center = { x: 0, y: 0 };

/** The renderer reaches the code for masks through this, so that a game with none does not download it. */
export class PlacedMask implements PictureMask, Effect {
  declare x: number;
  declare y: number;
  declare angle: number;
  declare scale: number;
  inverted = false;
  readonly values = { x: 0, y: 0, angle: 0, scale: 1 };
  readonly shape: Shape | undefined;
  readonly image: Image | undefined;
  private readonly effects = [this];

  constructor(options: MaskOptions) {
    checkOptionNames(options, ["shape", "image", "x", "y", "angle", "scale", "inverted"], "mask()");
    const { shape, image, ...place } = options;
    if (!shape === !image) refuse("A mask", "given a shape or an image", shape ? "given both" : "given neither");
    if (
      (shape && !shape.pieces?.some(({ points, radius }) => radius > 0 || points.length > 2)) ||
      shape?.kind === "chain"
    ) {
      refuse("A mask's shape", "made by box(), circle(), capsule() or polygon()", shape.kind ?? shape);
    }
    this.shape = shape;
    this.image = image && checkImage(image);
    for (const [name, value] of Object.entries(place)) if (value !== undefined) Reflect.set(this, name, value);
  }

  applyToSprite(batch: QuadBatch, owner: Sprite): void {
    const set = MaskSet.begin(batch);
    for (let sprite: Sprite | undefined = owner; sprite; sprite = sprite.parent) {
      const { mask, store, slot } = sprite;
      if (mask) set.add(mask as PlacedMask, store.wasm.locateInView(store.address, slot, batch.view << 2) >> 2);
    }
    set.end();
  }

  /** The picture is masked as a whole, so that what overlaps in it does not show through at a soft edge. */
  applyToPicture(stage: Stage): void {
    center.x = stage.current.deviceX;
    center.y = stage.current.deviceY;
    applyEffects(stage, this.effects);
  }

  applyTo(chain: Chain): void {
    const { batch } = chain.stage;
    const { targetScale } = chain.first;
    chain.advance();
    batch.move(center.x, center.y, 0, targetScale, targetScale);
    const set = MaskSet.begin(batch);
    set.add(this, batch.pen);
    set.end();
    batch.resetTransform();
    chain.draw(chain.source);
  }
}

checkedProperties(PlacedMask, "A mask", { x: finite, y: finite, angle: finite, scale: nonNegative });

declareState(PlacedMask, {
  name: "Mask",
  state: [],
  cosmetic: ["values", "inverted"],
  fixed: ["shape", "image", "effects"],
});

/** A mask for a sprite and its children, or for a camera. Any number of them may share it. */
export function mask(options: MaskOptions): Mask {
  return new PlacedMask(options);
}
