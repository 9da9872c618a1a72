import { finite, fraction, nonNegative, oneOf, refuse } from "../common/check.js";
import { type Color, parseColor, TRANSPARENT, WHITE } from "../common/color.js";
import type { Rect } from "../common/geometry.js";
import type { Layout } from "../platform/scaling.js";
import type { Image } from "../resources/images/image.js";
import type { TextSize } from "../text/layout.js";
import type { RichText } from "../text/rich-text.js";
import type { TextStyle } from "../text/style.js";
import type { Typesetter } from "../text/typesetter.js";
import type { Camera } from "../world/camera/camera.js";
import { BLEND_MODES, type QuadBatch } from "../world/sprites/batch.js";
import { checkImage } from "../world/sprites/frames.js";
import { checkFill, paintImage } from "../world/sprites/paint-image.js";
import { MAX_POLYGON_POINTS, paintPolygon } from "../world/sprites/paint-polygon.js";
import { paintBox, paintLine, paintPath, paintRect } from "../world/sprites/paint-shape.js";
import { checkShader, type Shader } from "../world/sprites/shader.js";
import { aim } from "./aim.js";
import type {
  DrawCircleOptions,
  DrawImageOptions,
  DrawLineOptions,
  DrawOptions,
  DrawPolygonOptions,
  DrawRectOptions,
  DrawTextOptions,
} from "./draw-options.js";
import type { RenderTarget } from "./render-target.js";
import type { FragmentShader } from "./shader.js";
import type { Stage } from "./stage.js";

const NO_OPTIONS = {};
const CAPS = { butt: false, round: true };

const colorOf = (color: Color | undefined): number => (color === undefined ? WHITE : parseColor(color, "color"));

/** Draws at once, in logical pixels, over what has been drawn so far. It keeps no options object, so one can be reused. */
export class Screen {
  /** @internal */
  readonly batch: QuadBatch;

  /** @internal */
  constructor(
    private readonly stage: Stage,
    /** The logical width. */
    readonly width: number,
    /** The logical height. */
    readonly height: number,
    /** @internal */
    public layout: Layout,
    /** @internal */
    readonly typesetter: Typesetter,
  ) {
    this.batch = stage.batch;
  }

  /** The part of the logical plane that shows: more than the logical size with "expand" scaling, less with "fill". */
  get visible(): Readonly<Rect> {
    return this.layout.visible;
  }

  /** Device pixels to a logical pixel. */
  get pixelScale(): number {
    return this.layout.scale;
  }

  /** Draws a rectangle from its top left corner. */
  rect(options: DrawRectOptions): void {
    const { x, y, radius = 0, stroke = 0, angle = 0 } = options;
    const width = Math.abs(finite(options.width, "width"));
    const height = Math.abs(finite(options.height, "height"));
    const centerX = finite(x, "x") + options.width / 2;
    const centerY = finite(y, "y") + options.height / 2;
    const color = colorOf(options.color);
    const batch = this.pen(options);
    if (
      nonNegative(radius, "radius") + nonNegative(stroke, "stroke") ||
      finite(angle, "angle") ||
      this.stage.current.angle
    ) {
      paintBox(batch, centerX, centerY, Math.cos(angle), Math.sin(angle), width / 2, height / 2, radius, stroke, color);
    } else paintRect(batch, x, y, options.width, options.height, color);
  }

  /** Draws a circle about its center. */
  circle(options: DrawCircleOptions): void {
    const { x, y, radius, stroke = 0, color } = options;
    nonNegative(radius, "radius");
    nonNegative(stroke, "stroke");
    paintBox(this.pen(options), finite(x, "x"), finite(y, "y"), 1, 0, radius, radius, radius, stroke, colorOf(color));
  }

  /** Draws a straight line. */
  line(options: DrawLineOptions): void {
    const { x1, y1, x2, y2, width = 1, cap = "butt", color } = options;
    finite(x1, "x1");
    finite(y1, "y1");
    finite(x2, "x2");
    finite(y2, "y2");
    const radius = nonNegative(width, "width") / 2;
    paintLine(this.pen(options), x1, y1, x2, y2, radius, oneOf(CAPS, cap, "cap"), 0, colorOf(color));
  }

  /** Draws a convex or concave polygon. */
  polygon(options: DrawPolygonOptions): void {
    const { points, x = 0, y = 0, angle = 0, stroke = 0 } = options;
    if (!(points?.length >= 3 && points.length <= MAX_POLYGON_POINTS)) {
      refuse("The number of a polygon's points", `from 3 to ${MAX_POLYGON_POINTS}`, points?.length);
    }
    for (let index = 0; index < points.length; index++) finite(points[index].x + points[index].y, "A point's x and y");
    const color = colorOf(options.color);
    const batch = this.pen(options);
    batch.move(finite(x, "x"), finite(y, "y"), finite(angle, "angle"), 1, 1);
    if (nonNegative(stroke, "stroke")) paintPath(batch, points, true, stroke, color);
    else paintPolygon(batch, points, false, color);
  }

  /** Draws an image from its top left corner, at its own size unless given another. */
  image(image: Image, options: DrawImageOptions = NO_OPTIONS): void {
    checkImage(image);
    checkFill(options);
    const { x = 0, y = 0, angle = 0, flipX, flipY, source, tint } = options;
    const width = nonNegative(options.width ?? (source ?? image).width, "width");
    const height = nonNegative(options.height ?? (source ?? image).height, "height");
    const batch = this.pen(options);
    const left = batch.snaps ? batch.snapX(finite(x, "x")) : finite(x, "x");
    const top = batch.snaps ? batch.snapY(finite(y, "y")) : finite(y, "y");
    if (finite(angle, "angle") || flipX || flipY) {
      batch.move(left + width / 2, top + height / 2, angle, flipX ? -1 : 1, flipY ? -1 : 1);
      batch.move(-width / 2, -height / 2, 0, 1, 1);
    } else batch.move(left, top, 0, 1, 1);
    paintImage(batch, image, options, width, height, colorOf(tint));
  }

  /** Draws a text, whose lines end at each newline and at `maxWidth`. */
  text(text: string | RichText, options: DrawTextOptions = NO_OPTIONS): void {
    const { x = 0, y = 0, angle = 0, scale = 1 } = options;
    const batch = this.pen(options);
    batch.move(finite(x, "x"), finite(y, "y"), finite(angle, "angle"), finite(scale, "scale"), scale);
    this.typesetter.draw(batch, text, options, 0, 0);
  }

  /** The size that `text` would draw it at. This works at any time, not only while drawing. */
  measureText(text: string | RichText, style: TextStyle = NO_OPTIONS): TextSize {
    return this.typesetter.measure(text, style);
  }

  /** Until the matching `popClip`, draws only inside `rect` and any earlier clip. */
  pushClip({ x, y, width, height }: Rect): void {
    finite(x, "x");
    finite(y, "y");
    finite(width, "width");
    finite(height, "height");
    this.stage.push().clip(x, y, width, height);
    this.stage.apply();
  }

  /** Ends the clip of the last `pushClip`. */
  popClip(): void {
    this.stage.pop();
  }

  /** What `draw` draws is in world coordinates, as `camera` sees them. */
  inWorld(camera: Camera, draw: (screen: Screen) => void): void {
    this.enterCamera(camera);
    this.stage.apply();
    draw(this);
    this.stage.pop();
  }

  /** What `draw` draws goes into `target`, over what it holds unless `clear` is true. */
  drawTo(
    target: RenderTarget,
    draw: (screen: Screen) => void,
    { clear = false }: { clear?: boolean } = NO_OPTIONS,
  ): void {
    const { stage } = this;
    const outer = stage.pictureStart;
    this.enterTarget(target);
    stage.pictureStart = stage.passCount;
    stage.apply(clear ? TRANSPARENT : undefined);
    draw(this);
    stage.pictureStart = outer;
    stage.pop();
  }

  /** Passes all that has been drawn so far through each shader in turn. What is drawn afterwards is not affected. */
  applyEffects(effects: readonly Shader[]): void {
    for (let index = 0; index < effects.length; index++) checkShader(effects[index]);
    (effects[0] as FragmentShader | undefined)?.applyChain(this.stage, effects);
  }

  /** @internal Until `popClip`, draws on the whole canvas, bars included, with `scale` device pixels to a unit. */
  enterCanvas(scale: number): void {
    const { stage, layout } = this;
    stage.push().setTarget(undefined, layout.width, layout.height, scale).setPlane(layout.x, layout.y, scale);
    stage.apply();
  }

  /** @internal Pushes a pass that looks through `camera`. */
  enterCamera(camera: Camera): void {
    const { stage, layout } = this;
    if (camera.target) this.enterTarget(camera.target as RenderTarget);
    else if (stage.push().target) stage.current.setPlane(0, 0, stage.current.targetScale);
    else stage.current.setPlane(layout.x, layout.y, layout.scale);
    aim(stage.current, camera, stage.isPixelArt);
  }

  private enterTarget(target: RenderTarget): void {
    if (!target?.enter) refuse("A target", "made by renderTarget()", target);
    target.enter(this.stage);
  }

  private pen({ alpha = 1, blend = "normal", shader }: DrawOptions): QuadBatch {
    const { batch } = this;
    void this.stage.current;
    batch.resetPen();
    if (alpha !== 1) batch.fade(fraction(alpha, "alpha"));
    if (blend !== "normal") batch.setBlend(oneOf(BLEND_MODES, blend, "blend"));
    if (shader) batch.setShader(checkShader(shader));
    return batch;
  }
}
