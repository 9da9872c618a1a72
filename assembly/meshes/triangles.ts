import { Batch } from "../sprites/batch";
import { blendPoints, isInView, Meshes, packStraight, packUv, styleOf } from "./meshes";

/** `numbers` holds `count` points, where they were, their uvs, their colors, and three indices for each triangle. */
export function drawTriangles(meshes: Meshes, batch: Batch, region: i32, count: i32, triangles: i32, lag: f32): void {
  const points = meshes.numbers.items;
  if (!isInView(batch, blendPoints(points, count, lag))) return;
  const uvs = points.from<f32>(4 * count);
  const colors = uvs.from<v128>(2 * count);
  const indices = colors.from<u32>(count);
  const first = meshes.vertices.length;
  meshes.vertices.resize(first + count);
  batch.quads.reserve(batch.quads.length + triangles);

  const pen = batch.pen;
  const vertices = meshes.vertices.items;
  for (let at = 0; at < count; at++) {
    const vertex = vertices[first + at];
    vertex.x = pen.worldX(points[2 * at], points[2 * at + 1]);
    vertex.y = pen.worldY(points[2 * at], points[2 * at + 1]);
    vertex.uv = packUv(uvs.load4(2 * at));
    vertex.color = packStraight(colors[at]);
  }

  const style = styleOf(batch, region);
  const quads = batch.quads.items;
  let end = batch.quads.length;
  for (let at = 0; at < triangles; at++) {
    const given = indices.load4(3 * at);
    // With a vertex named twice, the quad's second triangle has no area.
    const corners = v128.shuffle<i32>(given, given, 0, 1, 2, 2);
    quads[end].write(i32x4.add(corners, i32x4.splat(first)), style);
    // A game may have written anything into its array since it was checked.
    end += i32(i32x4.all_true(i32x4.lt_u(corners, i32x4.splat(count))));
  }
  batch.quads.length = end;
}
