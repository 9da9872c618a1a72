import { circle, hypot, polar, type Vec2 } from "sprocket2d";
import type { Context } from "../assets.js";
import { type Blow, Foe } from "./foe.js";
import type { Run } from "./run.js";
import { KINDS, TURN, WAVES } from "./waves.js";

/** The swarm's inner edge as it gathers, and the room that it gives each foe, in pixels and square pixels. */
const CLEARING = 215;
const ROOM = 230;
/** Foes arrive in a band this deep, so that they seldom land on each other. */
const RIM_DEPTH = 60;
/** Foes within this distance fly straight at the hero. */
const LURE = 150;
/** Far out, all kinds keep one pace, or the fast would pile up behind the slow. */
const DRIFT_SPEED = 32;
const WHEEL_SPEED = 20;
/** The distance in which an arm of the spiral goes once around. */
const SPIRAL_PITCH = 520;
/** One squad steers in each tick. The others coast, which is also what lets a blow throw a foe. */
const SQUADS = 20;
const SECONDS_TO_GATHER = 3;

/** The radius of a swarm of so many. */
export const rimOf = (count: number): number => Math.sqrt(CLEARING * CLEARING + (count * ROOM) / Math.PI);

/** The swarm, which wheels around the lantern and closes in at its middle. */
export class Horde {
  private readonly squads = Array.from({ length: SQUADS }, () => new Set<Foe>());
  private enlisted = 0;

  constructor(private readonly run: Run) {}

  tick(context: Context): void {
    this.steer(context);
    if (this.run.phase === "night") this.gather(context);
  }

  nextSquad(): Set<Foe> {
    return this.squads[this.enlisted++ % SQUADS];
  }

  strikeAround({ x, y }: Vec2, radius: number, blow: Blow): void {
    const { world, entities } = this.run.context;
    for (const body of world.overlapShape({ x, y, shape: circle({ radius }), layers: ["foe"] })) {
      entities.of(body, Foe)?.strike({ x, y }, blow);
    }
  }

  /** Adds foes at the rim, up to the wave's size. */
  private gather({ entities, random, time }: Context): void {
    const { foes, hero, wave } = this.run;
    const { size, arms } = WAVES[wave];
    const count = Math.min(size - foes.size, Math.ceil((size * time.delta) / SECONDS_TO_GATHER));
    for (let added = 0; added < count; added++) {
      const [turns, radius] = [random.next(), rimOf(foes.size) + random.range(0, RIM_DEPTH)];
      const arm = Math.floor((2 * turns + radius / SPIRAL_PITCH + random.range(0, 0.08)) * arms.length) % arms.length;
      entities.add(new Foe(this.run, arms[arm], polar(turns * TURN, radius, hero.body)));
    }
  }

  private steer({ time, random }: Context): void {
    const { x, y } = this.run.hero.body;
    const rim = rimOf(WAVES[this.run.wave].size) + RIM_DEPTH;
    for (const { body, kind } of this.squads[time.ticks % SQUADS]) {
      const dx = x - body.x;
      const dy = y - body.y;
      const gap = hypot(dx, dy) || 1;
      // One that is left behind comes in again from the front.
      if (gap > rim + RIM_DEPTH) {
        const share = (rim - random.range(0, RIM_DEPTH)) / gap;
        body.teleport(x + dx * share, y + dy * share);
      }
      // Closing at a speed that falls with distance keeps the swarm evenly spread, as water is around a drain.
      const lure = kind === "queen" ? 1 : Math.min(LURE / gap, 1);
      const pace = kind === "queen" || gap < 1.5 * LURE ? KINDS[kind].speed : DRIFT_SPEED;
      const inward = (pace * lure) / gap;
      const sideways = (WHEEL_SPEED * (1.2 - lure)) / gap;
      body.vx = inward * dx + sideways * dy;
      body.vy = inward * dy - sideways * dx;
    }
  }
}
