import { cosAndSin } from "../math/angle";
import { addProduct, mul, splat } from "../math/wide";
import { WHITE_FLASH } from "./quad";

/**
 * The transform, color and look that the next quads are drawn with.
 * @host
 */
@unmanaged
export class Pen {
  /** Where the local x and y axes point. */
  ax!: f32;
  ay!: f32;
  bx!: f32;
  by!: f32;

  blue!: f32;
  green!: f32;
  red!: f32;
  alpha!: f32;

  /** Four numbers for a game's shader. */
  params!: v128;

  /** How much it flashes, above the color that it flashes towards. */
  flash!: u32;
  glow!: f32;
  /** A `Blend`, under the host's number for a shader or 0. */
  material!: i32;
  /** The host's number for a set of masks, or 0. */
  mask!: i32;

  x!: f32;
  y!: f32;

  /** @inline */
  get look(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Pen>("flash"));
  }

  /** @inline */
  resetLook(): void {
    this.params = splat(0);
    v128.store(changetype<usize>(this), i32x4(WHITE_FLASH, 0, 0, 0), offsetof<Pen>("flash"));
  }

  /** @inline */
  get axes(): v128 {
    return v128.load(changetype<usize>(this));
  }

  /** @inline */
  set axes(axes: v128) {
    v128.store(changetype<usize>(this), axes);
  }

  /** Premultiplied. @inline */
  get color(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Pen>("blue"));
  }

  /** @inline */
  set color(color: v128) {
    v128.store(changetype<usize>(this), color, offsetof<Pen>("blue"));
  }

  /** @inline */
  worldX(x: f32, y: f32): f32 {
    return this.x + (this.ax * x + this.bx * y);
  }

  /** @inline */
  worldY(x: f32, y: f32): f32 {
    return this.y + (this.ay * x + this.by * y);
  }

  /** Two local vectors, in the world. @inline */
  turn(vectors: v128): v128 {
    const axes = this.axes;
    const alongA = mul(v128.shuffle<f32>(axes, axes, 0, 1, 0, 1), v128.shuffle<f32>(vectors, vectors, 0, 0, 2, 2));
    return addProduct(
      alongA,
      v128.shuffle<f32>(axes, axes, 2, 3, 2, 3),
      v128.shuffle<f32>(vectors, vectors, 1, 1, 3, 3),
    );
  }

  /** @inline */
  resetTransform(): void {
    this.axes = f32x4(1, 0, 0, 1);
    this.x = this.y = 0;
  }

  /** @inline */
  translate(x: f32, y: f32): void {
    const worldX = this.worldX(x, y);
    this.y = this.worldY(x, y);
    this.x = worldX;
  }

  rotate(angle: f32): void {
    if (angle == 0) return;
    const unit = cosAndSin(angle);
    this.axes = this.turn(mul(v128.shuffle<f32>(unit, unit, 0, 1, 1, 0), f32x4(1, 1, -1, 1)));
  }

  /** The axes, scaled. @inline */
  scaled(x: f32, y: f32): v128 {
    return mul(this.axes, v128.shuffle<f32>(splat(x), splat(y), 0, 1, 4, 5));
  }
}
