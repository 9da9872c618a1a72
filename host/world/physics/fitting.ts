// Makes a body in wasm memory match its makeup.

import { NONE } from "../../core/generated/memory.js";
import { MaterialField, ShapeFlag, WeighingField, WorldField } from "../../core/generated/physics.js";
import { densityOf, hasSolids, isActive, type Makeup, type Part } from "./makeup.js";
import { DEFAULT_MATERIAL } from "./material.js";
import type { Simulation } from "./simulation.js";

/** Whether a part's pieces must make way for others, or for none. */
const isReplaced = (now: Part, then: Part | undefined): boolean =>
  now !== then && (now.shape !== then?.shape || isActive(now) !== isActive(then));

/** A level adds its own. */
const needsPieces = (now: Part, then: Part | undefined): boolean =>
  isReplaced(now, then) && isActive(now) && !now.shape.isLevel;

function writeMaterial(
  { core, layers }: Simulation,
  at: number,
  makeup: Makeup,
  part: Part,
  isAmongSolids: boolean,
): void {
  const { f32, i32 } = core;
  const { shape, settings: own } = part;
  const { material: common } = makeup;
  f32[at + MaterialField.density] = shape.balance ? 0 : densityOf(makeup, part, isAmongSolids);
  f32[at + MaterialField.friction] = own.friction ?? common.friction ?? DEFAULT_MATERIAL.friction;
  f32[at + MaterialField.restitution] = own.restitution ?? common.restitution ?? 0;
  f32[at + MaterialField.surfaceSpeed] = own.surfaceSpeed ?? common.surfaceSpeed ?? 0;
  f32[at + MaterialField.rollingResistance] = own.rollingResistance ?? common.rollingResistance ?? 0;
  i32[at + MaterialField.flags] =
    (shape.isSplit ? ShapeFlag.Split : 0) |
    ((own.sensor ?? common.sensor) ? ShapeFlag.Sensor : 0) |
    ((own.oneWay ?? common.oneWay) ? ShapeFlag.OneWay : 0);
  i32[at + MaterialField.layer] = layers.indexOf(own.layer ?? common.layer);
  i32[at + MaterialField.mask] = layers.maskOf(own.collidesWith ?? common.collidesWith);
  i32[at + MaterialField.collisionGroup] = own.group ?? common.group ?? 0;
}

/** Checks the layers, and makes room for `count` bodies. Nothing has changed yet, and after this nothing can fail. */
export function prepareFitting(simulation: Simulation, makeup: Makeup, count: number, before?: Makeup): void {
  const { core, layers } = simulation;
  const { parts, material } = makeup;
  layers.indexOf(material.layer);
  layers.maskOf(material.collidesWith);
  const isAmongSolids = hasSolids(makeup);
  const isAllChanged = material !== before?.material || isAmongSolids !== hasSolids(before);
  core.heap.reserveList(simulation.addressOf(WorldField.materials), parts.length);
  const { i32 } = core;
  const materials = simulation.itemsOf(WorldField.materials);
  let pieceCount = 0;
  let hullCount = 0;
  for (let number = 0; number < parts.length; number++) {
    const part = parts[number];
    const former = before?.parts[number];
    const at = materials + number * MaterialField.STRIDE;
    const isChanged = isAllChanged || part !== former;
    i32[at + MaterialField.isChanged] = Number(isChanged);
    i32[at + MaterialField.isReplaced] = Number(isReplaced(part, former));
    i32[at + MaterialField.spares] = NONE;
    // A level reads its material after every change.
    if (isChanged || part.shape.isLevel) writeMaterial(simulation, at, makeup, part, isAmongSolids);
    if (!needsPieces(part, former)) continue;
    pieceCount += part.shape.pieces.length;
    if (part.shape.points.length > 1) hullCount += part.shape.pieces.length;
  }
  // Capped so that an absurd request fails as too large, and does not wrap around.
  const pieces = Math.min(count * pieceCount, 2 ** 30);
  simulation.wasm.reserveBodies(simulation.address, before ? 0 : count, pieces, Math.min(count * hullCount, 2 ** 30));
}

/** Follows `prepareFitting`. `before` is what the body has been made of, unless it is new. */
export function fit(simulation: Simulation, slot: number, makeup: Makeup, before?: Makeup): void {
  const { wasm, address } = simulation;
  const { parts } = makeup;
  if (before) wasm.beginRevision(address, slot);
  for (let number = 0; number < parts.length; number++) {
    if (!needsPieces(parts[number], before?.parts[number])) continue;
    for (const piece of parts[number].shape.pieces) {
      simulation.draft(piece);
      wasm.addToPart(address, slot, number);
    }
  }
  weigh(simulation, slot, makeup);
  if (before) wasm.endRevision(address, slot, parts.length);
}

export function weigh(simulation: Simulation, slot: number, makeup: Makeup): void {
  const { mass = 0, centerOfMass, parts } = makeup;
  const { f32, i32 } = simulation.core;
  const at = simulation.recordOf(WorldField.weighing);
  f32.fill(0, at, at + WeighingField.STRIDE);
  f32[at + WeighingField.mass] = mass;
  i32[at + WeighingField.hasCenter] = Number(centerOfMass !== undefined);
  f32[at + WeighingField.centerX] = centerOfMass?.x ?? 0;
  f32[at + WeighingField.centerY] = centerOfMass?.y ?? 0;
  for (const part of parts) {
    if (!part.shape.balance || !isActive(part)) continue;
    const { x, y, spread } = part.shape.balance;
    const weight = part.shape.area * densityOf(makeup, part, hasSolids(makeup));
    f32[at + WeighingField.extraMass] += weight;
    f32[at + WeighingField.extraX] += weight * x;
    f32[at + WeighingField.extraY] += weight * y;
    f32[at + WeighingField.extraPolar] += weight * (spread + x * x + y * y);
  }
  simulation.wasm.updateMass(simulation.address, slot);
}
