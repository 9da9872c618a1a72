import { contains } from "./bindings.js";
import { type ActionChange, ActionLevel } from "./frame.js";
import { noRouting, type Route, type Routing } from "./routing.js";
import { Signal } from "./signal.js";
import type { TickState } from "./tick-state.js";

/** A held analog button lets go at this share of the press point, so that a trembling finger does not chatter. */
const RELEASE_SHARE = 0.75;

/** Follows one player's controls along the live routes to their actions. */
export class Resolver {
  routing = noRouting();
  /** The controls that are not at rest. */
  amounts = new Map<string, number>();
  private signals: Signal[] = [];
  private signalsByAction = new Map<string, Signal>();

  constructor(
    private readonly state: TickState,
    private readonly pressPoint: number,
  ) {}

  /**
   * Notes a control's new amount. It presses only routes that were live when event number `serial` came.
   * `ending` is how presses end if it goes to rest.
   */
  set(control: string, amount: number, serial: number, ending = ActionLevel.Up): void {
    const wasAtRest = !this.amounts.has(control);
    if (amount > 0) this.amounts.set(control, amount);
    else if (wasAtRest) return;
    else this.amounts.delete(control);

    const routes = this.routing.byControl.get(control) ?? [];
    for (const route of routes) {
      if (amount === 0) this.disengage(route, ending);
      else if (wasAtRest && (serial >= route.since || (route.resumes && serial >= 0))) this.engage(route);
      else this.weigh(route);
    }
    // A chord that forms takes its controls from shorter bindings, and one that breaks may hand them back.
    for (const chord of routes) {
      if (chord.controls.length === 1) continue;
      for (const route of chord.controls.flatMap((part) => this.routing.byControl.get(part)!)) {
        if (this.isOutmatched(route)) this.disengage(route, ActionLevel.Cancelled);
        else if (amount === 0 && ending === ActionLevel.Up && route.resumes) this.engage(route);
      }
    }
  }

  /** Changes to other routes. Those that both routings have go on undisturbed. */
  reroute(next: Routing): void {
    const previous = this.routing;
    if (next === previous) return;
    this.routing = next;
    for (const [key, route] of next.routes) if (route.resumes && !previous.routes.has(key)) this.engage(route);
    for (const [key, route] of previous.routes) {
      if (next.routes.get(key) === route) continue;
      this.disengage(route, ActionLevel.Cancelled);
      this.signalsByAction.get(route.action)?.forget(route);
    }
  }

  /** Lets go of everything, and drops the presses that are waiting. */
  clear(): void {
    this.amounts.clear();
    for (const signal of this.signals) {
      for (const route of signal.engaged) this.disengage(route, ActionLevel.Cancelled);
      signal.dropQueued();
    }
  }

  /** Moves every action on by one tick, and gives those that change. */
  sample(): ActionChange[] | undefined {
    let changes: ActionChange[] | undefined;
    for (let index = 0; index < this.signals.length; index++) {
      const change = this.signals[index].sample();
      if (change) (changes ??= []).push(change);
    }
    return changes;
  }

  private signalOf(action: string): Signal {
    let signal = this.signalsByAction.get(action);
    if (!signal) {
      signal = new Signal(action, this.state.record(action), this.amountOf);
      this.signalsByAction.set(action, signal);
      this.signals.push(signal);
    }
    return signal;
  }

  /** Gives a function that puts this moment back. */
  save(): () => void {
    const { routing } = this;
    const amounts = new Map(this.amounts);
    const signals = new Map(this.signalsByAction);
    const restores = this.signals.map((signal) => signal.save());
    return () => {
      this.routing = routing;
      this.amounts = new Map(amounts);
      this.signalsByAction = new Map(signals);
      this.signals = [...signals.values()];
      for (const restore of restores) restore();
    };
  }

  private readonly amountOf = ({ controls }: Route): number => this.amounts.get(controls[controls.length - 1]) ?? 0;

  private isPlayed(route: Route): boolean {
    return route.controls.every((control) => this.amounts.has(control));
  }

  /** Whether a longer chord with all of this route's controls is being played. */
  private isOutmatched(route: Route): boolean {
    const outmatches = (other: Route): boolean =>
      other.controls.length > route.controls.length && contains(other, route) && this.isPlayed(other);
    return !route.isClick && this.routing.byControl.get(route.controls[0])!.some(outmatches);
  }

  private engage(route: Route): void {
    const signal = this.signalOf(route.action);
    if (signal.engaged.includes(route) || !this.isPlayed(route) || this.isOutmatched(route)) return;
    signal.engaged = [...signal.engaged, route];
    this.weigh(route);
  }

  /** Decides whether an engaged route holds its action down. */
  private weigh(route: Route): void {
    const signal = this.signalOf(route.action);
    if (!signal.engaged.includes(route)) return;
    const pressPoint = route.hasPressPoint ? this.pressPoint : 0;
    const amount = this.amountOf(route);
    if (amount < pressPoint * RELEASE_SHARE) signal.letGo(route, ActionLevel.Up);
    else if (amount >= pressPoint && !signal.holding.includes(route)) signal.hold(route);
  }

  private disengage(route: Route, ending: ActionLevel): void {
    const signal = this.signalsByAction.get(route.action);
    if (!signal?.engaged.includes(route)) return;
    signal.engaged = signal.engaged.filter((other) => other !== route);
    signal.letGo(route, ending);
  }
}
