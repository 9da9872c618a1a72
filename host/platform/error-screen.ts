const STYLE =
  "position:absolute;box-sizing:border-box;padding:24px;overflow:auto;display:grid;gap:16px;place-content:safe center;" +
  "justify-items:center;background:#1d1420f2;color:#fff;font:18px/1.4 system-ui,sans-serif;text-align:center;z-index:1000";
const REPORT_STYLE =
  "white-space:pre-wrap;overflow-wrap:anywhere;color:#ffb3ad;font:14px/1.5 monospace;text-align:left";
const BUTTON_STYLE = "min-height:48px;padding:0 32px;font:inherit";
/** In milliseconds. A gamepad sends no events. */
const GAMEPAD_POLL = 50;

export interface ErrorScreenContents {
  /** For the developer. */
  report: string;
  isReportOpen: boolean;
  retry: (() => void) | undefined;
}

/** Covers the canvas, and gives the way to uncover it. It is page text, so that it shows without WebGL. */
export function showErrorScreen(
  canvas: HTMLCanvasElement,
  { report, isReportOpen, retry }: ErrorScreenContents,
): () => void {
  const screen = document.createElement("div");
  const add = <Tag extends keyof HTMLElementTagNameMap>(
    parent: Element,
    tag: Tag,
    text = "",
    style = "",
  ): HTMLElementTagNameMap[Tag] => {
    const element = parent.appendChild(document.createElement(tag));
    element.textContent = text;
    element.style.cssText = style;
    return element;
  };
  Object.assign(screen, { role: "alert", lang: "en" });
  add(screen, "div", retry ? "Part of the game could not be loaded." : "The game has stopped.");
  const button = retry && Object.assign(add(screen, "button", "Try again", BUTTON_STYLE), { onclick: retry });
  const details = Object.assign(add(screen, "details"), { open: isReportOpen });
  add(details, "summary", "Details", "padding:10px");
  add(details, "pre", report, REPORT_STYLE);

  const observer = new ResizeObserver(() => cover(canvas, screen));
  observer.observe(canvas);
  cover(canvas, screen);
  // After the menus' unseen elements, which must stay next to the canvas.
  (canvas.nextElementSibling?.matches("[data-sprocket-ui]") ? canvas.nextElementSibling : canvas).after(screen);
  button?.focus({ preventScroll: true });
  // The press that started the load may still be held.
  let wasPressed = true;
  const poll = (): void => {
    const isPressed = navigator.getGamepads().some((pad) => pad?.buttons[0]?.pressed);
    if (isPressed && !wasPressed) retry!();
    wasPressed = isPressed;
  };
  const timer = retry && hasGamepads() ? setInterval(poll, GAMEPAD_POLL) : undefined;
  return () => {
    clearInterval(timer);
    observer.disconnect();
    if (screen.contains(document.activeElement)) canvas.focus({ preventScroll: true });
    screen.remove();
  };
}

export const reloadPage = (): void => location.reload();

function cover(canvas: HTMLCanvasElement, screen: HTMLElement): void {
  const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = canvas;
  screen.style.cssText = `${STYLE};left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  // In full screen the canvas is fixed above everything.
  if (document.fullscreenElement) Object.assign(screen.style, { position: "fixed", zIndex: canvas.style.zIndex });
}

/** An insecure page has none, and a frame that is denied them throws. */
function hasGamepads(): boolean {
  try {
    return Boolean(navigator.getGamepads());
  } catch {
    return false;
  }
}
