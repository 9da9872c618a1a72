// Times one adapter on one scene. Uses nothing from Node, so it also runs in a browser.

import { poseQuality, rayQuality } from "./quality.js";

/** Enough for the JIT to have compiled the reading code before the median is reached. */
const POSE_READS = 41;
const PROFILED_STEPS = 21;
const FAR_AWAY = 1e4;

export function quantile(samples, q) {
  const sorted = Float64Array.from(samples).sort();
  return sorted[Math.round(q * (sorted.length - 1))];
}

const median = (samples) => quantile(samples, 0.5);
const repeat = (count, action) => Array.from({ length: count }, (_, index) => action(index));

function time(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

/** `timeStep` is given the number of the step, and gives its milliseconds. */
function timeSteps({ warmup, steps }, timeStep) {
  const samples = repeat(warmup + steps, timeStep).slice(warmup);
  return { stepMs: median(samples), stepP95Ms: quantile(samples, 0.95) };
}

function measureRays(adapter, scene) {
  const fractions = new Float32Array(scene.rays.length / 4);
  adapter.step(); // Some engines index their shapes only when stepped.
  const timeRays = (rays) => timeSteps(scene, () => time(() => adapter.castRays(rays, fractions)));
  // Rays far from every shape cost only the calls, which is the binding's doing and not the engine's.
  const callMs = timeRays(scene.rays.map((value, i) => (i % 4 < 2 ? value + FAR_AWAY : value))).stepMs;
  const { stepMs, stepP95Ms } = timeRays(scene.rays);
  const quality = { ...rayQuality(fractions), callMs };
  return { stepMs: stepMs - callMs, stepP95Ms: stepP95Ms - callMs, memoryBytes: adapter.memoryUsed?.(), quality };
}

/** Making and destroying bodies counts towards the step. */
function timeStep(adapter, scene, step) {
  const changes = scene.respawn?.(step) ?? [];
  return time(() => {
    for (const { index, body } of changes) adapter.replace(index, body);
    adapter.step();
  });
}

/** Runs on after the timed steps, so that the profiler's own cost is in no other figure. */
function measurePhases(adapter, scene) {
  adapter.startProfiling?.();
  const profiles = repeat(PROFILED_STEPS, (step) => {
    timeStep(adapter, scene, scene.warmup + scene.steps + step);
    return adapter.profile();
  });
  return Object.fromEntries(Object.keys(profiles[0]).map((phase) => [phase, median(profiles.map((p) => p[phase]))]));
}

function measureSteps(adapter, scene) {
  const [first, previous, last] = repeat(3, () => new Float32Array(3 * scene.bodies.length));
  const times = timeSteps(scene, (step) => {
    if (step === scene.warmup) adapter.readPoses(first);
    if (step === scene.warmup + scene.steps - 1) adapter.readPoses(previous);
    return timeStep(adapter, scene, step);
  });
  return {
    ...times,
    memoryBytes: adapter.memoryUsed?.(),
    readMs: median(repeat(POSE_READS, () => time(() => adapter.readPoses(last)))),
    quality: poseQuality[scene.quality](scene, { first, previous, last }),
    phases: adapter.profile && measurePhases(adapter, scene),
  };
}

export async function measure(adapter, scene) {
  const start = performance.now();
  await adapter.create(scene);
  const createMs = performance.now() - start;
  const result = (scene.rays ? measureRays : measureSteps)(adapter, scene);
  adapter.dispose();
  return { count: scene.bodies.length || scene.statics.length, createMs, ...result };
}
