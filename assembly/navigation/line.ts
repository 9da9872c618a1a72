import { Span } from "../memory/span";
import { Footing } from "./footing";

/** Whether every byte that the agent's margin touches, on its way between two points, is from `low` to `high`. */
export function staysWithin(
  footing: Footing,
  bytes: Span<u8>,
  low: i32,
  high: i32,
  fromX: f32,
  fromY: f32,
  toX: f32,
  toY: f32,
): bool {
  const marginX = footing.marginX;
  const marginY = footing.marginY;
  const top = min(fromY, toY);
  const bottom = max(fromY, toY);
  const isInside =
    footing.nodeAt(min(fromX, toX) - marginX, top - marginY) >= 0 &&
    footing.nodeAt(max(fromX, toX) + marginX, bottom + marginY) >= 0;
  if (!isInside) return false;

  for (let row = i32(top - marginY); row <= i32(bottom + marginY); row++) {
    // The part of the line from which the margin reaches this row.
    let enter: f32 = 0;
    let leave: f32 = 1;
    if (top < bottom) {
      enter = (max(f32(row) - marginY, top) - fromY) / (toY - fromY);
      leave = (min(f32(row + 1) + marginY, bottom) - fromY) / (toY - fromY);
    }
    const enterX = fromX + enter * (toX - fromX);
    const leaveX = fromX + leave * (toX - fromX);
    const last = row * footing.width + i32(max(enterX, leaveX) + marginX);
    for (let node = row * footing.width + i32(min(enterX, leaveX) - marginX); node <= last; node++) {
      if (i32(bytes[node]) < low || i32(bytes[node]) > high) return false;
    }
  }
  return true;
}
