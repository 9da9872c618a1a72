import type { Game } from "../game/game.js";
import { optionsOf, type Scene } from "../game/scenes/scene.js";
import { ENGINE_VERSION } from "../replay/version.js";

/** Names the code that a machine runs. A hash of the source would not do, since each bundler writes it differently. */
export function describeBuild({ config }: Game, scene: Scene<unknown, never>, build: string | undefined): string {
  const { name } = optionsOf(scene);
  const parts = [`Sprocket ${ENGINE_VERSION}`, `${config.performance.tick_rate} ticks a second`];
  return `${name ? `"${name}"` : "a scene"}${build ? ` of build "${build}"` : ""} (${parts.join(", ")})`;
}
