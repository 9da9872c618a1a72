import * as v from "valibot";
import { refuse } from "../common/check.js";
import { createWorld, type CreateWorldOptions, World } from "../world/world.js";
import { checked } from "./file/document.js";
import { damaged, discard, refusing } from "./file/refusals.js";
import { readSave, type SaveSource, writeSave } from "./file/save-file.js";
import { Decoder } from "./graph/decoder.js";
import { Encoder } from "./graph/encoder.js";
import { Names } from "./graph/names.js";
import { bindWorld, compileSystems } from "./graph/worlds.js";

/** What {@link saveWorld} takes. */
export interface SaveWorldOptions {
  /** The classes, images and kernels that the world or its `data` leads to, under names that stay the same. */
  registry?: object;
}

/** What {@link loadWorld} takes. The rest of the world's options come from the save. */
export interface LoadWorldOptions
  extends SaveWorldOptions, Pick<CreateWorldOptions, "threads" | "maxMemory" | "workerUrl"> {}

function namesIn(registry: object = {}): Names {
  const names = new Names();
  names.addTree("", registry);
  return names;
}

/** A world from `createWorld`, with its bodies' and sprites' `data`, as a file. It is not compressed. */
export function saveWorld(world: World, { registry }: SaveWorldOptions = {}): Uint8Array<ArrayBuffer> {
  if (!(world instanceof World)) refuse("world", "a world", world);
  void world.simulation.wasm;
  const { graph, binary } = new Encoder(namesIn(registry), [world], "rows").encode({ world });
  const facts = { of: "world", unitsPerMeter: world.unitsPerMeter, layers: world.simulation.layers.names };
  return writeSave(facts, graph, binary);
}

/** A new world that goes on exactly as the saved one would. Find its bodies by `world.bodies()` and their `data`. */
export async function loadWorld(save: SaveSource, { registry, ...options }: LoadWorldOptions = {}): Promise<World> {
  const document = await readSave(save, { mayShare: true });
  if (checked(v.object({ of: v.string() }), document.facts).of !== "world") damaged("it is of a game, for loadGame()");
  const schema = v.object({ unitsPerMeter: v.pipe(v.number(), v.gtValue(0)), layers: v.array(v.string()) });
  const facts = checked(schema, document.facts);
  await compileSystems(document.graph);
  const world = await createWorld({ ...options, ...facts });
  try {
    refusing(() => {
      const decoder = new Decoder(document, namesIn(registry));
      const saved = decoder.reader.follow([0], "world");
      bindWorld(decoder, saved, world);
      decoder.decode(saved);
      decoder.finish();
    });
    return world;
  } catch (error) {
    discard(() => world.destroy());
    throw error;
  }
}
