import { nonNegative } from "../common/check.js";
import { SprocketError } from "../common/errors.js";
import type { Vec2 } from "../common/geometry.js";
import { checkOptionNames } from "../common/option-names.js";
import { declareState } from "../common/state.js";
import { NONE } from "../core/generated/memory.js";
import { HeadingField, MAX_GOALS, UNIT } from "../core/generated/navigation.js";
import type { Character } from "../levels/characters/character.js";
import { hypot } from "../math/vector.js";
import type { Body } from "../world/physics/body.js";
import { destroyed } from "../world/physics/simulation.js";
import { checkPoint } from "./checks.js";
import type { NavGrid } from "./nav-grid.js";
import type { Navigation } from "./system.js";

/** What `addFlowField` takes. */
export interface FlowFieldOptions {
  /** Where it leads at first. */
  goal?: Vec2 | readonly Vec2[];
  /** Half the width of those who follow it: 0 by default. */
  radius?: number;
  /** It reaches only the cells from which the way costs this much or less. */
  maxCost?: number;
  /** Spreads each rebuilding over steps of about this many cells. The old field is followed meanwhile. */
  nodesPerStep?: number;
}

/** How a body follows a flow field. */
export interface FollowFieldOptions {
  /** In units a second. */
  speed: number;
  /** How quickly its velocity may change, so that a blow can still throw it. No limit by default. */
  acceleration?: number;
}

/** The way to the nearest goal from every cell of a grid, so that a crowd needs only one search. */
export class FlowField {
  /** @internal */
  constructor(
    private readonly system: Navigation,
    /** The grid that it covers. */
    readonly grid: NavGrid,
    /** @internal */
    public slot: number,
  ) {}

  /** Whether it or its grid has been destroyed. */
  get isDestroyed(): boolean {
    return this.slot === NONE;
  }

  /** False from a change of the grid, or of a goal's cell, until the field has caught up with it. */
  get isReady(): boolean {
    return this.system.wasm.isFieldReady(this.system.address, this.liveSlot) !== 0;
  }

  /** One point or several. It searches again only if one is in another cell, so this may be called in every tick. */
  setGoal(goal: Vec2 | readonly Vec2[]): void {
    const { wasm, address } = this.system;
    const goals = checkGoals(goal);
    const slot = this.liveSlot;
    for (let index = 0; index < goals.length; index++)
      wasm.setGoal(address, slot, index, goals[index].x, goals[index].y);
    wasm.goalsSet(address, slot, goals.length);
  }

  /** A unit vector along the way from a point. It is zero on a goal, and where the field does not reach. */
  directionAt(point: Vec2): Vec2 {
    const heading = this.headingAt(point);
    const { f32 } = this.system.core;
    const [x, y] = [f32[heading + HeadingField.dx], f32[heading + HeadingField.dy]];
    const length = hypot(x, y) || 1;
    return { x: x / length, y: y / length };
  }

  /** What the way from a point to the nearest goal costs, or Infinity. */
  costFrom(point: Vec2): number {
    const heading = this.headingAt(point);
    const cost = this.system.core.i32[heading + HeadingField.cost];
    return cost === NONE ? Infinity : cost / UNIT;
  }

  /** Sets a body's velocity at the end of each step from now on. It stops following any other field. */
  steer(body: Body, options: FollowFieldOptions): void {
    checkOptionNames(options, ["speed", "acceleration"], "steer()");
    const { system } = this;
    const slot = system.world.simulation.slotOf(body, "The body");
    const { acceleration = Infinity } = options;
    const speed = nonNegative(options.speed, "speed");
    if (acceleration !== Infinity) nonNegative(acceleration, "acceleration");
    const { crowd, characterSlot = NONE } = body as Partial<Pick<Character, "crowd" | "characterSlot">>;
    system.wasm.follow(system.address, slot, characterSlot, this.liveSlot, speed, acceleration);
    system.crowd ??= crowd;
  }

  /** Stops steering a body, which keeps its velocity. */
  release(body: Body): void {
    const { wasm, address, world } = this.system;
    wasm.unfollow(address, world.simulation.slotOf(body, "The body"), this.liveSlot);
  }

  /** Releases its bodies. Destroying it again does nothing. */
  destroy(): void {
    if (this.isDestroyed) return;
    this.system.wasm.removeField(this.system.address, this.slot);
    this.system.fields.remove(this);
  }

  private get liveSlot(): number {
    return this.isDestroyed ? destroyed("This flow field") : this.slot;
  }

  /** The word index of a record that the next call overwrites. */
  private headingAt(point: Vec2): number {
    const { x, y } = checkPoint(point, "The point");
    return this.system.wasm.headingAt(this.system.address, this.liveSlot, x, y) >> 2;
  }
}

declareState(FlowField, { name: "FlowField", fixed: ["system", "grid"], scratch: ["slot"], hash: ({ slot }) => slot });

export function checkGoals(goal: Vec2 | readonly Vec2[]): readonly Vec2[] {
  const goals: readonly Vec2[] = Array.isArray(goal) ? goal : [goal];
  if (goals.length > MAX_GOALS)
    throw new SprocketError("LIMIT_EXCEEDED", `A field may have ${MAX_GOALS} goals at most.`);
  for (const point of goals) checkPoint(point, "A goal");
  return goals;
}
