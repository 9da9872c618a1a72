import { type ActionChange, ActionLevel } from "./frame.js";
import type { Route } from "./routing.js";
import { Direction } from "./sources.js";
import type { ActionRecord } from "./tick-state.js";

/** One stretch of an action being down. */
interface Press {
  /** Those that have held it down at some time, and are still live. */
  routes: readonly Route[];
  /** `Down` until it ends. */
  level: ActionLevel;
  /** The value at its start, which stands in if it is over before a tick has seen it. */
  x: number;
  y: number;
}

/** Turns what happens to one action between ticks into at most one edge a tick, in order. */
export class Signal {
  /** The routes that add to the value. */
  engaged: readonly Route[] = [];
  /** Those of them that hold the action down. */
  holding: readonly Route[] = [];
  /** The presses that ticks have not seen the end of, oldest first. Only the last can still be going on. */
  private presses: Press[] = [];
  /** Whether a tick has seen the first press begin. */
  private isShown = false;
  private x = 0;
  private y = 0;
  /** By direction. */
  private readonly pushes = new Float64Array(4);

  constructor(
    private readonly action: string,
    private readonly record: ActionRecord,
    private readonly amountOf: (route: Route) => number,
  ) {}

  hold(route: Route): void {
    if (this.holding.length === 0) {
      this.measure();
      this.presses.push({ routes: [], level: ActionLevel.Down, x: this.x, y: this.y });
    }
    this.holding = [...this.holding, route];
    const press = this.presses.at(-1)!;
    if (!press.routes.includes(route)) press.routes = [...press.routes, route];
  }

  /** Ends a route's hold. If it was the last, the press ends at `level`. */
  letGo(route: Route, level: ActionLevel): void {
    if (!this.holding.includes(route)) return;
    this.holding = this.holding.filter((other) => other !== route);
    if (this.holding.length > 0) return;
    const press = this.presses.at(-1)!;
    press.level = level;
    // No tick has seen it, and it was not meant: it never happened, unless another route tapped it meanwhile.
    const isUnseen = !this.isShown || this.presses.length > 1;
    if (level === ActionLevel.Cancelled && isUnseen && press.routes.length === 1) this.presses.pop();
  }

  /** Cancels or drops the presses that came only by a route that is no longer live. */
  forget(route: Route): void {
    this.presses = this.presses.filter((press, index) => {
      press.routes = press.routes.filter((other) => other !== route);
      if (press.routes.length > 0) return true;
      press.level = ActionLevel.Cancelled;
      return index === 0 && this.isShown;
    });
  }

  /** Drops every press that no tick has seen. */
  dropQueued(): void {
    this.presses.length = this.isShown ? 1 : 0;
  }

  /** Moves on by one tick, and says how the action then differs from its record. */
  sample(): ActionChange | undefined {
    const { record, presses } = this;
    const wasDown = record.level === ActionLevel.Down;
    if (!wasDown && presses.length === 0 && this.engaged.length === 0 && record.x === 0 && record.y === 0) return;

    let level = record.level;
    if (!wasDown) level = presses.length > 0 ? ActionLevel.Down : level;
    else if (presses[0].level !== ActionLevel.Down) level = presses.shift()!.level;
    this.isShown = level === ActionLevel.Down;

    if (presses.length === 0 || (this.isShown && presses[0].level === ActionLevel.Down)) this.measure();
    else {
      this.x = this.isShown ? presses[0].x : 0;
      this.y = this.isShown ? presses[0].y : 0;
    }
    if (level !== record.level || this.x !== record.x || this.y !== record.y)
      return [this.action, level, this.x, this.y];
  }

  /** Gives a function that puts this moment back. */
  save(): () => void {
    const { engaged, holding, isShown } = this;
    const presses = this.presses.map((press) => ({ ...press }));
    return () => Object.assign(this, { engaged, holding, isShown, presses: presses.map((press) => ({ ...press })) });
  }

  /** The strongest route counts in each direction, so two keys for "up" are no faster than one. */
  private measure(): void {
    const { engaged, pushes } = this;
    let isRelative = false;
    pushes.fill(0);
    for (let index = 0; index < engaged.length; index++) {
      const route = engaged[index];
      pushes[route.direction] = Math.max(pushes[route.direction], this.amountOf(route));
      if (route.isRelative) isRelative = true;
    }
    const x = pushes[Direction.Right] - pushes[Direction.Left];
    const y = pushes[Direction.Down] - pushes[Direction.Up];
    const excess = isRelative ? 1 : Math.max(1, Math.sqrt(x * x + y * y));
    this.x = x / excess;
    this.y = y / excess;
  }
}
