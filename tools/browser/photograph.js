import { launchChromium } from "./chromium.js";
import { exampleRoutes } from "./example.js";
import { serve } from "./server.js";

/** Long enough for a tick to see a press, even on a software renderer. */
const PRESS_MS = 80;

function take(page, step) {
  if (/^\d+$/.test(step)) return page.waitForTimeout(Number(step));
  if (/^\d+t$/.test(step)) return page.evaluate((ticks) => globalThis.example.game.step(ticks), parseInt(step));
  if (step.includes(",")) return page.mouse.click(...step.split(",").map(Number), { delay: PRESS_MS });
  if (step.startsWith("+")) return page.keyboard.down(step.slice(1));
  if (step.startsWith("^")) return page.keyboard.up(step.slice(1));
  return page.keyboard.press(step, { delay: PRESS_MS });
}

/**
 * Runs an example from source, takes `steps` in order, and gives what `capture` makes of the page. A step is one of
 *
 *     500 (wait, in ms)   60t (run ticks at once)   KeyP (press)   +KeyW (hold)   ^KeyW (let go)   120,80 (click)
 *
 * An error in the page is printed and sets the exit code, but the picture, which may show it, is still taken.
 */
export async function photograph(name, { steps = [], width, height, scale = 1 }, capture) {
  const server = await serve(await exampleRoutes(name), { isolated: true });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
    // The driver warns that reading pixels is slow, which is the screenshot's own doing.
    page.on(
      "console",
      (message) => message.text().includes("ReadPixels") || console.log(`${message.type()}: ${message.text()}`),
    );
    const failed = new Promise((resolve) =>
      page.on("pageerror", (error) => {
        console.error(error);
        process.exitCode = 1;
        resolve();
      }),
    );
    await page.goto(server.origin);
    await Promise.race([page.waitForFunction("Boolean(globalThis.example)"), failed]);
    for (const step of steps.length > 0 ? steps : [1000]) await take(page, String(step));
    return await capture(page);
  } finally {
    await browser.close();
    server.close();
  }
}
