import { listenToGamepads } from "./devices/gamepads.js";
import { listenToKeys } from "./devices/keys.js";
import { listenToPage } from "./devices/page.js";
import { listenToPointers, type ToLogical } from "./devices/pointers.js";
import type { Wiring } from "./devices/wiring.js";
import type { GameEventSource } from "./events.js";

export interface BrowserEventOptions extends Pick<Wiring, "emit"> {
  toLogical: ToLogical;
}

/** Turns the DOM's events for a canvas into game events, and hands them to `emit`. */
export function listenToBrowser(canvas: HTMLCanvasElement, { emit, toLogical }: BrowserEventOptions): GameEventSource {
  const removals: (() => void)[] = [];
  const wiring: Wiring = {
    canvas,
    emit,
    on(target: EventTarget, type: string, listener: EventListener) {
      // Capturing, so that a page's `stopPropagation` cannot hide a release. Only the window's own focus matters.
      const options = { capture: type !== "focus" && type !== "blur", passive: false };
      target.addEventListener(type, listener, options);
      removals.push(() => target.removeEventListener(type, listener, options));
    },
  };

  if (!canvas.hasAttribute("tabindex")) {
    canvas.tabIndex = 0;
    removals.push(() => canvas.removeAttribute("tabindex"));
  }
  // Fingers work the game and neither pan the page nor select it, and playing by keyboard draws no ring around it.
  for (const property of ["touch-action", "-webkit-user-select", "-webkit-touch-callout", "outline"]) {
    if (canvas.style.getPropertyValue(property)) continue;
    canvas.style.setProperty(property, "none");
    removals.push(() => canvas.style.removeProperty(property));
  }

  const page = listenToPage(wiring);
  const gamepads = listenToGamepads(wiring);
  const setPointerLock = listenToPointers(wiring, toLogical);
  return {
    poll() {
      page.poll();
      gamepads.poll();
    },
    rumble: gamepads.rumble,
    keyLabel: listenToKeys(wiring),
    setPointerLock,
    destroy() {
      setPointerLock(false);
      page.destroy();
      for (const remove of removals.splice(0).reverse()) remove();
    },
  };
}
