// Turns a camera into a pass's transform: interpolated, confined, shaken and, for pixel art, rounded.

import type { Camera } from "../world/camera/camera.js";
import type { Pass } from "./pass.js";

const TURN = 2 * Math.PI;
/** Radians a second. They have no common period, so the path does not repeat. */
const SHAKE_RATES = [131, 107, 173, 191];
/** Moves the point at which rounding flips away from the halves that centering so often gives. */
const TIE_BREAK = 0.0137;
/** A camera has settled on its target once their speeds differ by less than this share. */
const SETTLED = 0.1;

const pose = { x: 0, y: 0, zoom: 1, angle: 0 };
const travel = { x: 0, y: 0 };

function blendPose({ state, previous }: Camera, alpha: number): void {
  ({ x: pose.x, y: pose.y, zoom: pose.zoom, angle: pose.angle } = state);
  if (!state.blends) return;
  const lag = 1 - alpha;
  const turn = previous.angle - state.angle;
  pose.x += (previous.x - state.x) * lag;
  pose.y += (previous.y - state.y) * lag;
  if (previous.zoom !== state.zoom) pose.zoom += (previous.zoom - state.zoom) * lag;
  if (turn) pose.angle += (turn - TURN * Math.round(turn / TURN)) * lag;
}

function shakePose({ state }: Camera): void {
  const time = state.shakeLeft;
  if (time === 0) return;
  const size = (state.shakeStrength * time) / state.shakeDuration / (2 * pose.zoom);
  pose.x += size * (Math.sin(SHAKE_RATES[0] * time) + Math.sin(SHAKE_RATES[2] * time));
  pose.y += size * (Math.sin(SHAKE_RATES[1] * time) + Math.sin(SHAKE_RATES[3] * time));
}

/**
 * The whole device pixel at which the world's origin goes, on one axis. Rounding the camera and the thing that it
 * follows apart would make that thing shake by a pixel. So while they move together, the camera takes the followed
 * thing's rounding, worked out as wasm does it.
 */
function roundedOrigin(center: number, at: number, scale: number, subject: number, isTogether: boolean): number {
  if (!isTogether) return Math.round(center - at * scale + TIE_BREAK);
  const drawnAt = Math.floor(Math.fround(Math.fround(subject * Math.fround(scale)) + 0.5));
  return Math.round(center + (subject - at) * scale + TIE_BREAK) - drawnAt;
}

/** Sets `travel` to how far the followed thing went in the last tick. */
function measureTravel(camera: Camera): boolean {
  if (!camera.locate(1)) return false;
  travel.x = camera.subject.x;
  travel.y = camera.subject.y;
  camera.locate(0);
  travel.x -= camera.subject.x;
  travel.y -= camera.subject.y;
  return true;
}

/** `pass` comes in drawing on the camera's screen or target, and leaves drawing its world. */
export function aim(pass: Pass, camera: Camera, isPixelArt: boolean): void {
  const { viewport, state, previous, subject, area } = camera;
  if (viewport) pass.clip(viewport.x, viewport.y, viewport.width, viewport.height);
  blendPose(camera, pass.alpha);
  camera.confine(pose);
  shakePose(camera);

  const centerX = pass.deviceX + camera.centerX * pass.scale;
  const centerY = pass.deviceY + camera.centerY * pass.scale;
  const scale = (pass.scale *= pose.zoom);
  if (isPixelArt && pose.angle === 0) {
    const follows = measureTravel(camera) && camera.locate(pass.alpha);
    const dx = state.x - previous.x;
    const dy = state.y - previous.y;
    const isTogetherX = follows && Math.abs(dx - travel.x) < SETTLED * Math.abs(dx);
    const isTogetherY = follows && Math.abs(dy - travel.y) < SETTLED * Math.abs(dy);
    pose.x = (centerX - roundedOrigin(centerX, pose.x, scale, subject.x, isTogetherX)) / scale;
    pose.y = (centerY - roundedOrigin(centerY, pose.y, scale, subject.y, isTogetherY)) / scale;
  }

  camera.noteDrawn(pose);

  // The GPU gets the origin in 32 bits, so what that loses goes into the device position.
  pass.originX = Math.fround(pose.x);
  pass.originY = Math.fround(pose.y);
  pass.deviceX = centerX + (pass.originX - pose.x) * scale;
  pass.deviceY = centerY + (pass.originY - pose.y) * scale;
  pass.angle = pose.angle;
  pass.scrollX = pose.x - area.width / 2;
  pass.scrollY = pose.y - area.height / 2;
}
