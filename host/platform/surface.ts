import type { Vec2 } from "../common/geometry.js";
import { type Layout, layOut, type Scaling, type Viewing } from "./scaling.js";

export interface SurfaceOptions {
  /** The logical size. */
  width: number;
  height: number;
  /** The canvas's size where the page gives it none; the logical size by default. */
  cssWidth?: number;
  cssHeight?: number;
  /** False holds the canvas at that size, whatever the page says. */
  resizable?: boolean;
  scaling?: Scaling;
  maxPixelRatio?: number;
  /** For the page. */
  title?: string;
}

type OwnStyle = "contain" | "containIntrinsicSize" | "aspectRatio" | "width" | "height" | "scrollPadding";

const HANDHELD = "(pointer: coarse), (max-width: 450px), (max-height: 450px)";
const SIDES = ["top", "right", "bottom", "left"];

const COVER_PAGE =
  ";position:fixed;inset:0;width:100vw;height:100vh;max-width:none;max-height:none;margin:0;border:0;padding:0;z-index:2147483647";

/** Keeps a canvas's bitmap equal to the device pixels that it covers, and maps the logical plane onto it. */
export class CanvasSurface {
  layout!: Layout;

  private maxSize = Infinity;
  private readonly observer: ResizeObserver;
  /** What the page had for the style properties that are set here. Its others are its own to change. */
  private readonly pageStyle: Record<string, string> = {};
  /** Of its content box. */
  cssSize: [number, number];
  /** The same in device pixels, where the browser tells it. */
  private deviceSize: number[] = [];
  private pixelRatio = 0;
  /** The canvas's style from before it went full screen. */
  private windowedStyle: string | undefined;

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly options: SurfaceOptions,
  ) {
    const { width, height, cssWidth = width, cssHeight = height, resizable = true } = options;
    const { style } = canvas;
    if (options.title) document.title = options.title;
    const override = (property: OwnStyle, value: string): void => {
      this.pageStyle[property] = style[property];
      style[property] = value;
    };
    const hadWidth = canvas.clientWidth > 0;
    // Otherwise a canvas with no CSS size would follow its bitmap, and grow without end on a dense screen.
    override("contain", "size");
    override("containIntrinsicSize", `${cssWidth}px ${cssHeight}px`);
    if (/^(auto|$)/.test(getComputedStyle(canvas).aspectRatio)) override("aspectRatio", `${cssWidth} / ${cssHeight}`);
    // Before Safari 17 there is no intrinsic size to contain, and an unstyled canvas would vanish.
    if (!resizable || (hadWidth && canvas.clientWidth === 0)) override("width", `${cssWidth}px`);
    if (!resizable) override("height", `${cssHeight}px`);
    // Only CSS knows where the notches are. This property does nothing on a canvas, and can be read back.
    override("scrollPadding", SIDES.map((side) => `env(safe-area-inset-${side})`).join(" "));

    this.cssSize = [canvas.clientWidth || cssWidth, canvas.clientHeight || cssHeight];
    this.observer = new ResizeObserver(([entry]) => this.resized(entry));
    const isExact = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.observer.observe(canvas, { box: isExact ? "device-pixel-content-box" : "content-box" });
    document.addEventListener("fullscreenchange", this);
    this.update();
  }

  get isFullscreen(): boolean {
    return this.windowedStyle !== undefined;
  }

  /** False on an iPhone, and in a frame that is not allowed to. */
  get canFullscreen(): boolean {
    return document.fullscreenEnabled;
  }

  /** Resolves with whether it is now full screen. Browsers agree only soon after a click or a key press. */
  async setFullscreen(on: boolean): Promise<boolean> {
    if (on === this.isFullscreen) return on;
    // The whole page, because text fields and screen readers cannot reach what lies outside a full-screen element.
    await (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => undefined);
    if (on && document.fullscreenElement && !this.isFullscreen) {
      this.windowedStyle = this.canvas.style.cssText;
      this.canvas.style.cssText += COVER_PAGE;
    }
    this.handleEvent();
    return this.isFullscreen;
  }

  /** Full screen has begun or ended. */
  handleEvent(): void {
    if (!document.fullscreenElement) this.uncoverPage();
  }

  /** Takes the device's limit on either side of the bitmap. */
  limitSize(maxSize: number): void {
    this.maxSize = maxSize;
  }

  /** Call before drawing: resizing the bitmap clears it, so it waits until now. */
  update(): void {
    if (this.pixelRatio === devicePixelRatio) return;
    this.pixelRatio = devicePixelRatio;
    const { cssSize, deviceSize, canvas, options } = this;
    const ratio = Math.min(devicePixelRatio, options.maxPixelRatio ?? Infinity, this.maxSize / Math.max(...cssSize));
    const [width, height] = cssSize.map((css, axis) =>
      // Only the browser knows which way an edge was rounded.
      Math.max(1, Math.abs(deviceSize[axis] - css * ratio) < 1 ? deviceSize[axis] : Math.round(css * ratio)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    this.layout = layOut(options.scaling ?? "fit", options, width, height, this.viewing(ratio));
  }

  /** From fractions of the bitmap's width and height. */
  toLogical(u: number, v: number, out: Vec2): Vec2 {
    const { layout } = this;
    out.x = (u * layout.width - layout.x) / layout.scale;
    out.y = (v * layout.height - layout.y) / layout.scale;
    return out;
  }

  destroy(): void {
    this.observer.disconnect();
    document.removeEventListener("fullscreenchange", this);
    void this.setFullscreen(false);
    this.uncoverPage();
    Object.assign(this.canvas.style, this.pageStyle);
    // A canvas with no CSS size goes back to following its bitmap.
    [this.canvas.width, this.canvas.height] = this.cssSize.map(Math.round);
  }

  private viewing(pixelRatio: number): Viewing {
    const { canvas } = this;
    const box = canvas.getBoundingClientRect();
    const style = getComputedStyle(canvas);
    const margins = [box.top, innerWidth - box.right, innerHeight - box.bottom, box.left];
    const [top, right, bottom, left] = SIDES.map((side, index) => {
      const inset = parseFloat(style.getPropertyValue(`scroll-padding-${side}`)) || 0;
      return Math.max(inset - Math.max(margins[index], 0), 0) * pixelRatio;
    });
    const safe = { x: left, y: top, width: canvas.width - left - right, height: canvas.height - top - bottom };
    return { pixelRatio, isHandheld: matchMedia(HANDHELD).matches, safe };
  }

  private uncoverPage(): void {
    if (this.windowedStyle !== undefined) this.canvas.style.cssText = this.windowedStyle;
    this.windowedStyle = undefined;
  }

  private resized({ contentRect, devicePixelContentBoxSize }: ResizeObserverEntry): void {
    // A hidden canvas keeps the size that it had.
    if (!contentRect.width || !contentRect.height) return;
    const exact = devicePixelContentBoxSize?.[0];
    this.cssSize = [contentRect.width, contentRect.height];
    this.deviceSize = exact ? [exact.inlineSize, exact.blockSize] : [];
    this.pixelRatio = 0;
  }
}
