import { type Asset, defineScene, drawDebug, type Level, type SceneContext, type Tilemap } from "sprocket2d";
import { collisionFor, whyNoColliders } from "./collision.js";

interface Showing {
  map?: Asset<Tilemap>;
  caption: string;
}

/** What is in view of a map that has several worlds, or floors. */
interface View {
  level: Level;
  note: string;
}

const HELP = "Drag to pan, wheel to zoom, C for the colliders, and the arrow keys for other maps";

function showFloor(
  { world, camera, screen }: Pick<SceneContext, "world" | "camera" | "screen">,
  project: Tilemap,
  index: number,
): View {
  const floors = project.worlds.flatMap((map) => {
    const depths = [...new Set(map.sections.map(({ depth }) => depth))];
    return (depths.length > 0 ? depths : [0]).map((depth) => ({ map, depth }));
  });
  const { map, depth } = floors[index % floors.length];
  const sections = map.sections.filter((section) => section.depth === depth);
  const level = world.addTilemap({ map, sections, collision: collisionFor(map) });
  const { x, y, width, height } = level.bounds;
  camera.background = map.background;
  camera.teleport(x + width / 2, y + height / 2);
  camera.zoom = 0.95 * Math.min(screen.width / width, screen.height / height, 8);

  let hasColliders = false;
  drawDebug(world, { line: () => (hasColliders = true), circle() {} });
  const notes = [
    floors.length > 1 ? `${map.name}, depth ${depth}. W shows the next of ${floors.length}.` : "",
    hasColliders ? "" : whyNoColliders(map),
  ];
  return { level, note: notes.filter(Boolean).join("\n") };
}

export const viewer = defineScene({
  name: "viewer",
  actions: { colliders: ["C"], floor: ["W"] },
  assets: ({ map }: Showing): { map?: Asset<Tilemap> } & Record<string, Asset<Tilemap>> => (map ? { map } : {}),
  setup(context, { caption }: Showing) {
    const view = context.assets.map && showFloor(context, context.assets.map, 0);
    return { caption, view, floor: 0, showsColliders: true, grip: undefined as { x: number; y: number } | undefined };
  },
  tick(context, state) {
    const { input, assets } = context;
    if (input.isPressed("colliders")) state.showsColliders = !state.showsColliders;
    if (!input.isPressed("floor") || !assets.map) return;
    state.view!.level.destroy();
    state.view = showFloor(context, assets.map, ++state.floor);
  },
  onEvent({ camera, input }, event, state) {
    if (event.type === "pointerdown") state.grip = camera.screenToWorld(event);
    if (event.type === "pointerup") state.grip = undefined;
    if (event.type !== "wheel" && event.type !== "pointermove") return;
    // What is under the pointer stays there.
    const pointer = { x: event.x ?? input.pointer.x, y: event.y ?? input.pointer.y };
    const held = event.type === "wheel" ? camera.screenToWorld(pointer) : state.grip;
    if (!held) return;
    if (event.type === "wheel")
      camera.zoom = Math.min(Math.max(camera.zoom * (1 - 0.13 * Math.sign(event.dy ?? 0)), 0.01), 32);
    const { x, y } = camera.screenToWorld(pointer);
    camera.teleport(camera.x + held.x - x, camera.y + held.y - y);
  },
  draw({ screen, camera, world }, { caption, view, showsColliders }) {
    const width = 2 / camera.zoom;
    if (showsColliders) {
      const line = (x1: number, y1: number, x2: number, y2: number): void =>
        screen.line({ x1, y1, x2, y2, width, color: "#ff2fd0" });
      screen.inWorld(camera, () => drawDebug(world, { line, circle() {} }));
    }
    const { x, y, width: room, height } = screen.visible;
    screen.text(caption, { x: x + 16, y: y + 12, size: 28, outline: 2, maxWidth: room - 240 });
    const footer = { x: x + 16, y: y + height - 16, size: 20, outline: 2, maxWidth: room - 32 };
    screen.text(view?.note ? `${view.note}\n${HELP}` : HELP, { ...footer, baseline: "bottom" });
  },
});
