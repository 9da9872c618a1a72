import type { Vec2 } from "../../common/geometry.js";
import type { PointerEventFields } from "../events.js";
import { canvasPoint } from "./canvas-point.js";
import type { Wiring } from "./wiring.js";

/** Maps a point on the canvas's bitmap, as fractions of its width and height, to logical pixels. */
export type ToLogical = (u: number, v: number, out: Vec2) => void;

/** Each button's bit in `buttons`, by its number in `button`. The two orders differ. The last is a pen's eraser. */
const BUTTON_BITS = [1, 4, 2, 8, 16, 32];
/** One notch of a wheel in each `deltaMode`: pixels, lines and pages. */
const NOTCH = [100, 3, 1];

/** Reports the mouse, pens, fingers and the wheel. Gives the way to lock and free the pointer. */
export function listenToPointers({ canvas, emit, on }: Wiring, toLogical: ToLogical): (locked: boolean) => void {
  /** The buttons reported as down, by pointer. */
  const down = new Map<number, Set<number>>();
  let wantsLock = false;
  let isLocked = false;

  const positionOf = (event: MouseEvent & Partial<PointerEvent>): PointerEventFields => {
    const point = canvasPoint(canvas, event);
    toLogical(point.x, point.y, point);
    const pointerType = event.pointerType === "touch" || event.pointerType === "pen" ? event.pointerType : "mouse";
    return { ...point, windowX: event.clientX, windowY: event.clientY, pointerId: event.pointerId, pointerType };
  };

  const cancel = (pointerId: number): void => {
    if (down.get(pointerId)?.size) emit({ type: "pointercancel", pointerId });
    down.delete(pointerId);
  };
  const cancelAll = (): void => down.forEach((_, pointerId) => cancel(pointerId));

  const press = (event: PointerEvent): void => {
    const { pointerId, button } = event;
    down.set(pointerId, (down.get(pointerId) ?? new Set<number>()).add(button));
    emit({ type: "pointerdown", ...positionOf(event), button });
  };

  /** Going by `buttons` also catches a release that the browser kept to itself. */
  const releaseButtons = (event: PointerEvent): void => {
    const buttons = down.get(event.pointerId);
    for (const button of buttons ?? []) {
      if (event.buttons & BUTTON_BITS[button]) continue;
      buttons!.delete(button);
      emit({ type: "pointerup", ...positionOf(event), button });
    }
    if (!buttons?.size) down.delete(event.pointerId);
  };

  const requestLock = (): void => {
    // Browsers refuse outside a click, and the next click tries again.
    if (wantsLock && !isLocked) void Promise.resolve(canvas.requestPointerLock?.()).catch(() => {});
  };

  on(canvas, "pointerdown", (event) => {
    // In a frame, keys arrive only once something in it has the focus.
    canvas.focus({ preventScroll: true });
    requestLock();
    // Capturing throws while any element of the page has the pointer locked.
    if (event.isTrusted && !document.pointerLockElement && !wantsLock) canvas.setPointerCapture(event.pointerId);
    press(event);
  });
  on(canvas, "pointermove", (event) => {
    releaseButtons(event);
    // While one button is down, the DOM reports the others as moves.
    if (event.button < 0 || !event.isTrusted) {
      emit({ type: "pointermove", ...positionOf(event), dx: event.movementX, dy: event.movementY });
    } else if (event.buttons & BUTTON_BITS[event.button]) press(event);
  });
  on(canvas, "pointerup", releaseButtons);
  on(canvas, "pointerleave", (event) => void emit({ type: "pointerleave", ...positionOf(event) }));

  // These two reach another element only if the canvas has lost its capture.
  on(window, "pointerup", (event) => void (event.composedPath()[0] !== canvas && cancel(event.pointerId)));
  on(window, "pointercancel", ({ pointerId }) => cancel(pointerId));
  on(window, "blur", () => down.clear());

  on(window, "contextmenu", (event) => {
    if (event.composedPath()[0] === canvas) event.preventDefault();
    // An open menu swallows the releases.
    if (!event.defaultPrevented) cancelAll();
  });
  // Stops the middle button's scrolling, and the side buttons' going back and forward.
  for (const type of ["mousedown", "mouseup"] as const) {
    on(canvas, type, (event) => void (event.button > 0 && event.preventDefault()));
  }

  on(canvas, "wheel", (event) => {
    // Firefox chooses its unit by whether `deltaMode` is read first.
    const notch = NOTCH[event.deltaMode];
    const isWanted = emit({ type: "wheel", ...positionOf(event), dx: event.deltaX / notch, dy: event.deltaY / notch });
    // A reader scrolling past a game is not caught by it, and Ctrl with the wheel still zooms.
    const hasFocus = canvas.matches(":focus") || canvas.nextElementSibling?.matches("[data-sprocket-ui]:focus-within");
    if (isWanted || (hasFocus && !event.ctrlKey)) event.preventDefault();
  });

  on(document, "pointerlockchange", () => {
    const locked = (canvas.getRootNode() as Document).pointerLockElement === canvas;
    if (locked !== isLocked) emit({ type: "pointerlock", locked: (isLocked = locked) });
  });
  on(document, "pointerlockerror", () => {
    if (wantsLock) emit({ type: "error", message: "The browser refused to lock the pointer. A click will try again." });
  });

  return (locked) => {
    wantsLock = locked;
    requestLock();
    if (!locked && isLocked) document.exitPointerLock();
  };
}
