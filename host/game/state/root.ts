import { declareOutside, markOutside } from "../../common/state.js";
import { Input } from "../../input/input.js";
import type { ChangeRequest } from "../scenes/scene-change.js";
import type { Simulation } from "../simulation.js";

declareOutside(Input);

/** One scene's share of the state. */
export type SceneRoot = Record<string, unknown>;

/** A hash goes by the order of fields, which depends on who made the request: a scene or a load. */
function inOrder({ ends, scene, args, asker, follows, tick, fadeTicks }: ChangeRequest): ChangeRequest {
  return { ends, scene, args, asker, follows, tick, fadeTicks };
}

/** Where a game's state starts, under the names that messages show. `select` may leave parts of each scene out. */
export function rootOf({ random, stack }: Simulation, select = (scene: SceneRoot) => scene): Record<string, unknown> {
  const { running, pending } = stack.state;
  const root: Record<string, unknown> = { random, pending: pending.map(({ request }) => inOrder(request)) };
  running.forEach(({ options, state, context }, index) => {
    // A game may keep its context, or any service in it. Those that have state have declared it.
    markOutside(context);
    for (const member of Object.values(context)) markOutside(member);
    const name = options.name && !(options.name in root) ? options.name : `scenes[${index}]`;
    const { entities, time, world, ui } = context;
    root[name] = select({ state, entities, time, world, ui });
  });
  return root;
}
