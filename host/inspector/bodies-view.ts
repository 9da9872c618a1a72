import { drawDebug } from "../world/physics/debug-draw.js";
import type { Game } from "../game/game.js";
import { firstDrawnOf } from "../game/scenes/scene-stack.js";
import type { SceneContext } from "../game/scenes/scene.js";
import type { Body } from "../world/physics/body.js";
import { element, fillList, row, section, type View } from "./elements.js";

const FIELDS = ["type", "x", "y", "angle", "vx", "vy", "angularVelocity", "mass", "isAwake"] as const;
const MAX_DATA_LENGTH = 200;

/** Draws colliders, joints and contacts, and shows the values of the body that was clicked. */
export function bodiesView(game: Game): View {
  const { director, services } = game.simulation;
  const { screen } = services.renderer;
  const drawn = (): SceneContext[] =>
    director.layers.slice(firstDrawnOf(director.layers)).map(({ context }) => context);
  const outlines = element("input", { type: "checkbox" });
  const picking = element("input", { type: "checkbox", onchange: refresh });
  const values = element("dl");
  // It lies over the canvas, so that the game never sees the click.
  const picker = element("div", { className: "picker", onclick: pick });
  let picked: { body: Body; scene: SceneContext } | undefined;

  function pick({ offsetX, offsetY }: MouseEvent): void {
    const point = { x: 0, y: 0 };
    services.surface!.toLogical(offsetX / picker.clientWidth, offsetY / picker.clientHeight, point);
    const hits = drawn().flatMap((scene) =>
      scene.world.overlapPoint(scene.camera.screenToWorld(point)).map((body) => ({ body, scene })),
    );
    picked = hits.at(-1);
    refresh();
  }

  function refresh(): void {
    const { left, top, width, height } = services.canvas!.getBoundingClientRect();
    picker.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    picker.hidden = !picking.checked;
    fillList(values, picked ? describe(picked.body, picked.scene) : []);
  }

  function draw(): void {
    for (const scene of drawn()) {
      const width = 1.5 / scene.camera.zoom;
      const line = (x1: number, y1: number, x2: number, y2: number, color: number): void =>
        screen.line({ x1, y1, x2, y2, color, width });
      const circle = (x: number, y: number, radius: number, color: number): void =>
        screen.circle({ x, y, radius, color, stroke: width });
      screen.inWorld(scene.camera, () => {
        if (outlines.checked) drawDebug(scene.world, { line, circle });
        if (picked?.scene !== scene || picked.body.isDestroyed) return;
        // White within black shows on any color.
        const { x, y } = picked.body;
        screen.circle({ x, y, radius: 6 * width, color: 0x000000 });
        screen.circle({ x, y, radius: 4 * width, color: 0xffffff });
      });
    }
  }

  const options = row(element("label", {}, outlines, "Colliders"), element("label", {}, picking, "Pick by clicking"));
  return { element: section("Bodies", options, values), overlay: picker, refresh, draw };
}

function describe(body: Body, { world }: SceneContext): [string, unknown][] {
  if (body.isDestroyed) return [["body", "destroyed"]];
  const show = (value: unknown): unknown => (typeof value === "number" ? +value.toFixed(3) : value);
  const entries = FIELDS.map((field): [string, unknown] => [field, show(body[field])]);
  entries.push(["contacts", world.contacts(body).length]);
  if (body.data !== undefined) entries.push(["data", preview(body.data).slice(0, MAX_DATA_LENGTH)]);
  return entries;
}

/** One level deep, since data may hold handles and cycles. */
function preview(data: unknown): string {
  if (typeof data !== "object" || data === null) return String(data);
  const brief = (value: unknown): string => (typeof value === "object" && value ? "{…}" : String(value));
  return Object.entries(data)
    .map(([key, value]) => `${key}: ${brief(value)}`)
    .join(", ");
}
