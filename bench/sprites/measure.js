// Measures one case, `scene/engine/variant`, in a browser of its own.

import { build } from "esbuild";
import { launchChromium } from "../../tools/browser/chromium.js";
import { serve } from "../../tools/browser/server.js";
import { HEIGHT, WIDTH } from "./page/scenes.js";

const WARM_UP = { frames: 200, minFrames: 8, budgetMs: 2000 };
const TIMED = { frames: 200, minFrames: 10, budgetMs: 2000 };
const RASTERIZED = { frames: 30, minFrames: 5, budgetMs: 1500 };
const BEFORE_SAMPLING = { frames: 600, budgetMs: 3000 };
const PAGE = '<!doctype html><body style="margin: 0"><script type="module" src="main.js"></script>';

export const quantile = (values, q) => values.toSorted((a, b) => a - b)[Math.floor(q * values.length)];

async function bundle(name) {
  const [scene, engine, variant] = name.split("/");
  const contents = `
    import engine from "./engines/${engine}.js";
    import { createProbe } from "./page/probe.js";
    window.start = async () => void (window.probe = await createProbe(engine, "${scene}", "${variant}"));`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const options = { bundle: true, format: "esm", target: "es2022", conditions: ["production"], write: false };
  return (await build({ stdin, ...options })).outputFiles[0].text;
}

const time = (page, plan) => page.evaluate((plan) => window.probe.time(plan), plan);

/** Thread time between the probe's marks, which leaves out waits for the software GPU and for other processes. */
async function mainThread(page, browser) {
  await page.evaluate(() => window.probe.skipDraws(true));
  await time(page, WARM_UP);
  // The first real draw compiles the software renderer's code.
  await page.evaluate(() => (window.probe.skipDraws(false), window.probe.spin(1)));
  await browser.startTracing(page, { categories: ["blink.user_timing"] });
  const { wall, batch } = await time(page, TIMED);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const stamps = (name) =>
    traceEvents
      .filter((event) => event.name === name)
      .map((event) => event.tts)
      .sort((a, b) => a - b);
  const ends = stamps("frame-end");
  const cpu = stamps("frame-start").map((start, index) => (ends[index] - start) / 1000);
  if (cpu.length !== wall.length || cpu.some(Number.isNaN)) throw new Error("The trace has no thread times.");
  const [cpuMs, wallMs, batchMs] = [cpu, wall, batch].map((times) => quantile(times, 0.5));
  return { cpuMs, cpuP90Ms: quantile(cpu, 0.9), wallMs, batchMs };
}

/** Bytes of JavaScript heap allocated in a steady frame, garbage included. It is sampled. */
async function heap(page) {
  const spin = (plan) => page.evaluate(({ frames, budgetMs }) => window.probe.spin(frames, budgetMs), plan);
  await page.evaluate(() => window.probe.skipDraws(true));
  await spin(BEFORE_SAMPLING);
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 1024,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  const frames = await spin(TIMED);
  const { profile } = await session.send("HeapProfiler.stopSampling");
  const total = (node) => node.children.reduce((sum, child) => sum + total(child), node.selfSize);
  // Being sampled costs the page about 70 kB, once, outside the frames.
  const inFrames = (node) =>
    node.callFrame.functionName === "spin"
      ? total(node)
      : node.children.reduce((sum, child) => sum + inFrames(child), 0);
  const bytes = inFrames(profile.head);
  if (bytes === 0) throw new Error("The heap's samples show no frames.");
  return Math.round(bytes / frames);
}

/** From the start of a frame until its last pixel is drawn. */
async function wholeFrame(page) {
  await page.evaluate(() => (window.probe.restoreDraws(), window.probe.spin(1)));
  return quantile((await time(page, RASTERIZED)).whole, 0.5);
}

/** With `isCpuOnly` it leaves out the figures that need rasterizing or heap sampling, which take most of the time. */
export async function measure(name, isCpuOnly) {
  // Isolation gives performance.now() its finest resolution.
  const server = await serve({ "/": PAGE, "/main.js": await bundle(name) }, { isolated: true });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
    await page.goto(server.origin);
    await page.evaluate(() => window.start());
    const timing = await mainThread(page, browser);
    if (isCpuOnly) return { name, ...timing, browser: browser.version() };
    const heapBytes = await heap(page);
    const wholeMs = await wholeFrame(page);
    const { glError, ...counts } = await page.evaluate(() => window.probe.count());
    if (glError) throw new Error(`WebGL error ${glError}`);
    return { name, ...timing, heapBytes, wholeMs, ...counts, browser: browser.version() };
  } finally {
    await browser.close();
    server.close();
  }
}
