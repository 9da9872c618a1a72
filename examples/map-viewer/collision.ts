import type { ColliderRule, LevelCollisionOptions, Tilemap } from "sprocket2d";

const SOLID = ["solid", "collides", "collision"];

/** "0 0.5" gives the heights themselves. In "0_2", 1 is full and 2 is half. */
function slopeOf(value: unknown): ColliderRule | undefined {
  const text = String(value);
  const heights = text.includes("_")
    ? text.split("_").map((digit) => [0, 1, 0.5][+digit])
    : text.split(" ").map(Number);
  const [left, right] = heights;
  return heights.length === 2 && heights.every((height) => height >= 0 && height <= 1)
    ? { slope: [left, right] }
    : undefined;
}

/** A game knows what its properties mean. A viewer can only go by the usual names. */
export function collisionFor({ grid, layers }: Tilemap): LevelCollisionOptions | false {
  const solidLayers = layers.filter(({ name }) => /colli/i.test(name));
  return (
    grid.orientation === "orthogonal" && {
      properties: {
        ...Object.fromEntries(SOLID.map((name) => [name, "solid" as const])),
        ...Object.fromEntries(["platform", "oneway", "unisolid"].map((name) => [name, "one-way" as const])),
        ladder: { sensor: "ladder" },
        hazard: { sensor: "hazard" },
        slope: slopeOf,
        intGrid: "solid",
      },
      layers: Object.fromEntries(solidLayers.map(({ name }) => [name, "solid" as const])),
    }
  );
}

export function whyNoColliders({ grid: { orientation } }: Tilemap): string {
  if (orientation !== "orthogonal")
    return `No colliders: only orthogonal maps have them, and this one is ${orientation}.`;
  return `No colliders: it uses no collision shape, IntGrid value, layer named "collision", or property ${SOLID.join(", ")}.`;
}
