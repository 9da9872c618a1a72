// What must hold in any scene. Each law is made at the start, and then after every step gives a complaint or nothing.

import { poisonScratch } from "../poison.js";
import { randomScene } from "./random-scenes.js";

const SECONDS = 1.5;
const REPLAYED_STEPS = 6;
const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);

/** Heights count from the lowest point of the room. */
function energyOf({ things, centerOf, gravity, outline = [{ y: 0 }] }) {
  const floor = Math.max(...outline.map(({ y }) => y));
  return sum(things, (thing) => {
    const { mass, inertia, vx, vy, angularVelocity } = thing.body;
    const height = floor - centerOf(thing).y;
    return 0.5 * mass * (vx ** 2 + vy ** 2) + 0.5 * inertia * angularVelocity ** 2 + mass * gravity * height;
  });
}

const LAWS = {
  "numbers stay finite": ({ things }) => {
    return () => things.some(({ body }) => !Number.isFinite(body.x + body.y + body.vx + body.angularVelocity)) && "NaN";
  },

  "energy never grows": (scene) => {
    if (scene.kind === "forced") return;
    const first = energyOf(scene);
    let [least, last] = [first, first];
    return () => {
      const energy = energyOf(scene);
      // Strain holds energy where this sum cannot see it, and gives it back: a contact's in the next step, a joint's later.
      if (scene.joints.length === 0) least = Math.min(least, Math.max(energy, last));
      last = energy;
      return energy > least + 0.05 * first && `from ${(least / first).toFixed(3)} to ${(energy / first).toFixed(3)}`;
    };
  },

  "elastic bounces keep energy": (scene) => {
    if (scene.kind !== "elastic") return;
    // Joints first take what the bodies' random velocities disagree by.
    let first = scene.joints.length === 0 ? energyOf(scene) : undefined;
    return () => {
      first ??= energyOf(scene);
      return energyOf(scene) < 0.9 * first && `down to ${(energyOf(scene) / first).toFixed(3)}`;
    };
  },

  "momentum is kept": ({ kind, things }) => {
    if (kind !== "adrift") return;
    const total = (axis) => sum(things, ({ body }) => body.mass * body[axis]);
    const [x, y] = [total("vx"), total("vy")];
    const scale = sum(things, ({ body }) => body.mass * Math.hypot(body.vx, body.vy));
    return () => {
      const change = Math.hypot(total("vx") - x, total("vy") - y) / scale;
      return change > 1e-3 && `changed by ${change.toFixed(4)}`;
    };
  },

  "nothing leaves a closed room": (scene) => {
    if (!scene.outline) return;
    return () => {
      const index = scene.things.findIndex((thing) => scene.outside(scene.centerOf(thing)) > 0);
      return index >= 0 && `body ${index} is out`;
    };
  },

  "nothing hangs still at speed": ({ things, centerOf, rate, kind }) => {
    if (kind === "forced") return;
    const marks = things.map((thing) => ({ ...centerOf(thing), steps: 0 }));
    return () => {
      things.forEach((thing, i) => {
        const { x, y } = centerOf(thing);
        const isHanging =
          Math.hypot(x - marks[i].x, y - marks[i].y) < 1 && Math.hypot(thing.body.vx, thing.body.vy) > 100;
        marks[i] = isHanging ? { ...marks[i], steps: marks[i].steps + 1 } : { x, y, steps: 0 };
      });
      const index = marks.findIndex(({ steps }) => steps > rate / 2);
      return index >= 0 && `body ${index} hangs`;
    };
  },

  // A blow may carry a joint past its limit for a moment.
  "limits are kept": ({ joints, rate, description }) => {
    if (/piston|tow rope|great weight/.test(description)) return;
    const stepsPast = joints.map(() => 0);
    return () => {
      joints.forEach(({ type, position, min, max }, i) => {
        const slack = type === "revolute" ? 0.1 : 2;
        stepsPast[i] = position < min - slack || position > max + slack ? stepsPast[i] + 1 : 0;
      });
      const index = stepsPast.findIndex((steps) => steps > rate / 2);
      return index >= 0 && `joint ${index} is at ${joints[index].position}`;
    };
  },

  "events come in pairs": ({ world }) => {
    const ids = new Map(world.bodies().map((body, id) => [body, id]));
    const key = ({ body, other }) =>
      2 ** 16 * Math.min(ids.get(body), ids.get(other)) + Math.max(ids.get(body), ids.get(other));
    const open = new Set();
    return () => {
      if (!world.contactsEnded().every((pair) => open.delete(key(pair)))) return "an end with no beginning";
      if (!world.contactsBegun().every((pair) => !open.has(key(pair)) && open.add(key(pair)))) return "two beginnings";
      return new Set(world.contacts().map(key)).size !== open.size && "a contact with no event";
    };
  },
};

/** From a snapshot, the same steps give the same hashes whatever scratch memory held. */
function replaysAlike({ world, rate }) {
  const snapshot = world.snapshot();
  const play = (between) =>
    Array.from({ length: REPLAYED_STEPS }, (_, n) => (between(world, n), world.step(1 / rate), world.hash()));
  const hashes = play(() => {});
  world.restore(snapshot);
  const isAlike = play(poisonScratch).join() === hashes.join();
  world.restore(snapshot);
  snapshot.dispose();
  return isAlike;
}

/** The first law that the scene of a seed breaks, as a sentence, if any. */
async function breachIn(seed) {
  const scene = await randomScene(seed);
  const { world, rate, description } = scene;
  const checks = Object.entries(LAWS).map(([name, law]) => [name, law(scene)]);
  const steps = SECONDS * rate;
  try {
    for (let step = 0; step < steps; step++) {
      if (step === seed % steps && !replaysAlike(scene))
        return `a restore replays alike: no, at step ${step} (${description})`;
      world.step(1 / rate);
      for (const [name, check] of checks) {
        const complaint = check?.();
        if (complaint) return `${name}: ${complaint}, at step ${step} (${description})`;
      }
    }
  } finally {
    world.destroy();
  }
}

/** Every breach in the scenes of `count` seeds from `first` on. */
export async function breachesIn(first, count) {
  const breaches = [];
  for (let seed = first; seed < first + count; seed++) breaches.push(await breachIn(seed));
  return breaches.filter(Boolean);
}
