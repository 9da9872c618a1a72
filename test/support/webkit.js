// Tests in WebKit, the engine of Safari, through its WebDriver on a virtual display.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../tools/setup/programs.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts a browser with one page. It has the few methods that the tests need, named as Playwright's are. */
export async function launchWebKit() {
  if (!findProgram("WebKitWebDriver") || !findProgram("xvfb-run")) {
    throw new Error("WebKitWebDriver or xvfb-run was not found. On Debian, install webkit2gtk-driver and xvfb.");
  }
  const port = await freePort();
  // A group of its own, so that the display and the browser end with it.
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const stop = () => driver.exitCode === null && process.kill(-driver.pid);
  process.once("exit", stop);

  async function send(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}. ${value.message}`);
    return value;
  }
  while (!(await send("GET", "/status").catch(() => false))) {
    if (driver.exitCode !== null) throw new Error("WebKitWebDriver did not start.");
    await sleep(100);
  }
  const session = `/session/${(await send("POST", "/session", { capabilities: {} })).sessionId}`;
  const act = (source) => send("POST", `${session}/actions`, { actions: [source] });

  return {
    goto: (url) => send("POST", `${session}/url`, { url }),
    async evaluate(work, ...args) {
      const script = `const done = arguments[arguments.length - 1], __name = (value) => value;
        (async () => (${work})(...[...arguments].slice(0, -1)))().then(
          (value) => done({ value }), (error) => done({ failure: error + "\\n" + error.stack }));`;
      const { value, failure } = await send("POST", `${session}/execute/async`, { script, args });
      if (failure) throw new Error(failure);
      return value;
    },
    press: (value) => act({ type: "key", id: "keys", actions: ["keyDown", "keyUp"].map((type) => ({ type, value })) }),
    click(x, y) {
      const buttons = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      return act({ type: "pointer", id: "mouse", actions: [{ type: "pointerMove", x, y }, ...buttons] });
    },
    async close() {
      await send("DELETE", session).finally(stop);
      process.off("exit", stop);
    },
  };
}
