// Makes a body in wasm memory match its makeup.

import { NONE } from "../../core/generated/memory.js";
import { MaterialField, ShapeFlag, WorldField } from "../../core/generated/physics.js";
import { densityOf, hasSolids, isActive, type Makeup, settingOf } from "./makeup.js";
import type { Simulation } from "./simulation.js";

/** Whether a part needs other pieces than it had. */
function isReplaced(number: number, { parts }: Makeup, before: Makeup | undefined): boolean {
  const [now, then] = [parts[number], before?.parts[number]];
  return now.shape !== then?.shape || isActive(now) !== isActive(then);
}

/** A level adds its own. */
const needsPieces = (number: number, makeup: Makeup, before: Makeup | undefined): boolean =>
  isActive(makeup.parts[number]) && !makeup.parts[number].shape.isLevel && isReplaced(number, makeup, before);

/** Checks the layers, and makes room for `count` bodies. Nothing has changed yet, and after this nothing can fail. */
export function prepareFitting(simulation: Simulation, makeup: Makeup, count: number, before?: Makeup): void {
  const { core, layers } = simulation;
  const { parts, material } = makeup;
  layers.indexOf(material.layer);
  layers.maskOf(material.collidesWith);
  let pieceCount = 0;
  let hullCount = 0;
  const isAmongSolids = hasSolids(makeup);
  core.heap.reserveList(simulation.addressOf(WorldField.materials), parts.length);
  const { f32, i32 } = core;
  const materials = simulation.itemsOf(WorldField.materials);
  parts.forEach((part, number) => {
    const { shape } = part;
    const at = materials + number * MaterialField.STRIDE;
    f32[at + MaterialField.density] = densityOf(makeup, part, isAmongSolids) * (shape.densityScale ?? 1);
    f32[at + MaterialField.friction] = settingOf(makeup, part, "friction");
    f32[at + MaterialField.restitution] = settingOf(makeup, part, "restitution");
    f32[at + MaterialField.surfaceSpeed] = settingOf(makeup, part, "surfaceSpeed");
    f32[at + MaterialField.rollingResistance] = settingOf(makeup, part, "rollingResistance");
    i32[at + MaterialField.flags] =
      (shape.isSplit ? ShapeFlag.Split : 0) |
      (settingOf(makeup, part, "sensor") ? ShapeFlag.Sensor : 0) |
      (settingOf(makeup, part, "oneWay") ? ShapeFlag.OneWay : 0);
    i32[at + MaterialField.layer] = layers.indexOf(settingOf(makeup, part, "layer"));
    i32[at + MaterialField.mask] = layers.maskOf(settingOf(makeup, part, "collidesWith"));
    i32[at + MaterialField.collisionGroup] = settingOf(makeup, part, "group");
    i32[at + MaterialField.isReplaced] = Number(isReplaced(number, makeup, before));
    i32[at + MaterialField.spares] = NONE;
    if (!needsPieces(number, makeup, before)) return;
    pieceCount += shape.pieces.length;
    if (shape.kind !== "circle") hullCount += shape.pieces.length;
  });
  // Capped so that an absurd request fails as too large, and does not wrap around.
  const [pieces, hulls] = [Math.min(count * pieceCount, 2 ** 30), Math.min(count * hullCount, 2 ** 30)];
  simulation.wasm.reserveBodies(simulation.address, before ? 0 : count, pieces, hulls);
}

/** Follows `prepareFitting`. `before` is what the body has been made of, unless it is new. */
export function fit(simulation: Simulation, slot: number, makeup: Makeup, before?: Makeup): void {
  const { wasm, address } = simulation;
  if (before) wasm.beginRevision(address, slot);
  makeup.parts.forEach((part, number) => {
    if (!needsPieces(number, makeup, before)) return;
    for (const piece of part.shape.pieces) {
      simulation.draft(piece);
      wasm.addToPart(address, slot, number);
    }
  });
  weigh(simulation, slot, makeup);
  if (before) wasm.endRevision(address, slot, makeup.parts.length);
}

export function weigh({ wasm, address }: Simulation, slot: number, { mass = 0, centerOfMass }: Makeup): void {
  wasm.updateMass(address, slot, mass, Number(centerOfMass !== undefined), centerOfMass?.x ?? 0, centerOfMass?.y ?? 0);
}
