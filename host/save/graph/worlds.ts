// What loading does for each world, whether it is a scene's or on its own.

import { SprocketError } from "../../common/errors.js";
import { kindOf, type StateDeclaration } from "../../common/state.js";
import { SAVED } from "../../core/state/declared-fields.js";
import { declaredSystems, type SystemClass } from "../../world/systems.js";
import type { World } from "../../world/world.js";
import type { Graph, Value } from "../file/document.js";
import { damaged, quoted } from "../file/refusals.js";
import { type Decoder, missing } from "./decoder.js";

function systemNamed(name: string | undefined): SystemClass | undefined {
  for (const [type, declaration] of declaredSystems) if (declaration.name === name) return type;
  return undefined;
}

/** Compiles the wasm of the systems that a save has. */
export async function compileSystems({ types }: Graph): Promise<void> {
  const used = [...declaredSystems.values()].filter(({ name }) => types.some((type) => type.name === name));
  await Promise.all(used.map(({ module }) => module?.()));
}

/** Has a new world take on a saved one, and gives it the systems that that had. */
export function bindWorld(decoder: Decoder, saved: Value | undefined, world: World): void {
  const { reader } = decoder;
  decoder.bind(saved, world);
  for (const system of reader.itemsIn(reader.follow(saved, SAVED, "systems", "inUse"))) {
    const { name = "" } = reader.typeOf(reader.indexIn(system) ?? damaged("a world's systems are wrong"));
    decoder.bind(system, world.systems.use(systemNamed(name) ?? missing(name)));
  }
}

/** Shapes hold their layers by number. */
export function checkLayers(saved: readonly string[], world: World): void {
  const { names } = world.simulation.layers;
  const moved = saved.find((name, index) => name !== names[index]);
  if (moved === undefined) return;
  const message = `The save has the collision layer ${quoted(moved)}, which has since gone or moved. Add new layers last.`;
  throw new SprocketError("UNKNOWN_NAME", message);
}

/** Gives the parts of a world that has ended, for the handles of such worlds to lead to. Destroy `world` afterwards. */
export function endedParts(world: () => World): (name: string) => object {
  return (name) => {
    const system = systemNamed(name);
    const parts = system ? [world().systems.use(system)] : [world(), ...Object.values(world().parts())];
    return parts.find((part) => (kindOf(part) as StateDeclaration).name === name) ?? missing(name);
  };
}
