import type { Simulation } from "../../game/simulation.js";

/** A match's shared scenes hear no events. Their widgets still follow the devices. */
export function offerEventsToUis({ stack, intake }: Simulation): void {
  const { running } = stack.state;
  const events = intake.events();
  if (!events) return;
  for (const entry of events) {
    for (let depth = 0; depth < entry.reach; depth++)
      intake.offerToUi(entry, running[running.length - 1 - depth], depth);
  }
}
