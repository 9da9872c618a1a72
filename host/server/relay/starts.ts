import { statePartsOf } from "../../online/protocol/packets.js";
import type { ServerLimits } from "../limits.js";
import { Breach } from "./breach.js";
import type { FrameLog } from "./frame-log.js";
import type { Member } from "./member.js";
import { type SavedState, States } from "./states.js";
import type { Agreement } from "./votes.js";

/** Up to this many ticks are quicker to run than a newer state is to fetch. */
const SHORT_RUN = 300;
/** After this many states that failed its check, a member is started from the beginning. */
const MAX_BAD_STATES = 2;
/** Ticks between the states that are fetched only so that the log can be let go. */
const KEEPING_INTERVAL = 1800;

/** Why a member needs somewhere to start from. One that is `behind` could also go on from its own tick. */
type Need = { reason: "join" | "repair" } | { reason: "behind"; tick: number };

/** Gives members who join, differ or have fallen behind a state to start from, and the frames since. */
export class Starts {
  readonly states: States;
  private readonly needs = new Map<Member, Need>();
  private readonly given = new WeakMap<Member, SavedState>();
  private readonly badStates = new WeakMap<Member, number>();
  private keptAt = 0;
  /** The state that the last update knew of. Once another has come, the search is over, however far the match has gone on. */
  private seen: SavedState | undefined;

  constructor(
    private readonly log: FrameLog,
    private readonly limits: ServerLimits,
    private readonly drop: (member: Member, breach: Breach) => void,
  ) {
    this.states = new States(limits.stateSize);
  }

  add(member: Member, need: Need): void {
    if (need.reason !== "behind") {
      member.isFollowing = false;
      member.epoch++;
    } else if (this.needs.has(member)) return;
    this.needs.set(member, need);
  }

  has(member: Member): boolean {
    return this.needs.has(member);
  }

  remove(member: Member): void {
    this.needs.delete(member);
  }

  /** The state that a member was given has failed its check. */
  refused(member: Member): void {
    const state = this.given.get(member);
    if (!state) return;
    this.given.delete(member);
    this.states.discard(state);
    this.badStates.set(member, (this.badStates.get(member) ?? 0) + 1);
    this.add(member, { reason: "join" });
  }

  /** Sends a member the frames after `tick`, and from then on each new one. */
  follow(member: Member, tick: number, now: number): void {
    member.follow();
    const packets = [...this.log.since(tick)];
    // The ack ends the backlog: only then can the client tell which of its inputs are still pending.
    const last = [...packets.splice(-1), ...member.takeNews(now)];
    for (const packet of packets) member.send(packet);
    member.send(...last);
  }

  update(agreed: Agreement | undefined, now: number): void {
    const { log, needs, states } = this;
    const isFilling = log.byteLength > this.limits.storedInput / 2 && log.tick > this.keptAt + KEEPING_INTERVAL;
    if (needs.size === 0 && !isFilling) return;
    // What went wrong may go wrong again in a run from further back.
    const slack = [...needs.values()].some(({ reason }) => reason === "repair") ? 0 : SHORT_RUN;
    const isStale = agreed && (agreed.tick > (this.usable?.tick ?? 0) + slack || (!this.usable && !log.covers(0)));
    const isFresh = states.latest && states.latest !== this.seen;
    this.seen = states.latest;
    if (isStale && !isFresh && states.seek(agreed, now)) return;
    this.keptAt = log.tick;
    for (const [member, need] of needs) if (member.channel) this.start(member, need, now);
  }

  private get usable(): SavedState | undefined {
    const { latest } = this.states;
    return latest && this.log.covers(latest.tick) ? latest : undefined;
  }

  private start(member: Member, need: Need, now: number): void {
    const state = (this.badStates.get(member) ?? 0) < MAX_BAD_STATES ? this.usable : undefined;
    const { tick = 0, hash = 0 } = state ?? {};
    this.needs.delete(member);
    if (need.reason === "behind" && tick <= need.tick) return;
    if (!this.log.covers(tick)) {
      const message = "The match has outgrown the stored input, and no state that two players agree on could be had.";
      return this.drop(member, new Breach("limit", message));
    }
    member.send({ type: "start", epoch: ++member.epoch, tick, hash });
    if (state) {
      this.given.set(member, state);
      for (const part of statePartsOf(state.bytes)) member.send(part);
    }
    this.follow(member, tick, now);
  }
}
