import { finite, refuse } from "../common/check.js";
import type { Vec2 } from "../common/geometry.js";
import { BLOCKED, MAX_COST, UNLIMITED } from "../core/generated/navigation.js";

export function checkPoint(point: Vec2, name: string): Vec2 {
  if (!point || typeof point !== "object") refuse(name, "a point, such as { x, y } or a body", point);
  finite(point.x, name);
  finite(point.y, name);
  return point;
}

export function wholeFrom(value: number, least: number, most: number, name: string): number {
  const isWithin = Number.isInteger(value) && value >= least && value <= most;
  return isWithin ? value : refuse(name, `a whole number from ${least} to ${most}`, value);
}

/** As wasm keeps it. */
export function packCost(cost: number, name = "A cost"): number {
  if (cost === Infinity) return BLOCKED;
  const isLegal = Number.isInteger(cost) && cost >= 1 && cost <= MAX_COST;
  return isLegal ? cost : refuse(name, `a whole number from 1 to ${MAX_COST}, or Infinity for a wall`, cost);
}

export function packBudget(nodes: number, name: string): number {
  return nodes === Infinity ? UNLIMITED : wholeFrom(nodes, 1, UNLIMITED - 1, name);
}
