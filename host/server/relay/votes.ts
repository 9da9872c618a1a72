import type { Member } from "./member.js";

/** A hash that at least two players, and most of those who spoke, have for a tick; or the referee's. */
export interface Agreement {
  tick: number;
  hash: number;
  /** Those who had it. */
  witnesses: Member[];
}

export interface VotesListener {
  /** One member differs from an agreement. */
  differs(member: Member, tick: number): void;
  /** Members differ, and there is no telling who is right. */
  tied(members: Member[], tick: number): void;
}

interface Ballot {
  votes: Map<Member, { hash: number; epoch: number }>;
  /** When two were first seen to differ with no majority. */
  disputedAt?: number;
}

/** How many ticks' ballots are kept: ten seconds' worth. */
const KEPT = 20;
/** How long a dispute waits for a further voice, in milliseconds. */
const PATIENCE = 1000;

/** Compares the hashes that members report for confirmed ticks. Spectators are judged, but have no say. */
export class Votes {
  /** The latest. */
  agreed: Agreement | undefined;
  private readonly ballots = new Map<number, Ballot>();

  constructor(
    private readonly hashInterval: number,
    private readonly hasReferee: boolean,
    private readonly listener: VotesListener,
  ) {}

  /** `confirmed` is the room's tick. */
  cast(member: Member, tick: number, hash: number, confirmed: number, now: number): void {
    const oldest = confirmed - KEPT * this.hashInterval;
    for (const old of this.ballots.keys()) if (old < oldest) this.ballots.delete(old);
    if (tick < oldest) return;
    const ballot: Ballot = this.ballots.get(tick) ?? { votes: new Map() };
    this.ballots.set(tick, ballot);
    ballot.votes.set(member, { hash, epoch: member.epoch });
    this.count(tick, ballot, now);
  }

  /** Ends the disputes that have waited long enough. */
  update(now: number): void {
    for (const [tick, ballot] of this.ballots) {
      if (ballot.disputedAt !== undefined && now >= ballot.disputedAt + PATIENCE) this.count(tick, ballot, now);
    }
  }

  private count(tick: number, ballot: Ballot, now: number): void {
    // A member who has been told to start again has withdrawn what it said before.
    const votes = [...ballot.votes].filter(([member, { epoch }]) => epoch === member.epoch);
    const voices = votes.filter(([member]) => (this.hasReferee ? member.isReferee : member.seats.length > 0));
    const holdersOf = (hash: number): Member[] =>
      voices.filter(([, vote]) => vote.hash === hash).map(([member]) => member);
    const hash = voices.map(([, vote]) => vote.hash).find((each) => 2 * holdersOf(each).length > voices.length);
    const { disputedAt = now } = ballot;
    ballot.disputedAt = undefined;

    if (hash !== undefined && (voices.length > 1 || this.hasReferee)) {
      if (tick >= (this.agreed?.tick ?? 0)) this.agreed = { tick, hash, witnesses: holdersOf(hash) };
      for (const [member, vote] of votes) if (vote.hash !== hash) this.listener.differs(member, tick);
    } else if (voices.length > 1) {
      if (now < disputedAt + PATIENCE) ballot.disputedAt = disputedAt;
      else
        this.listener.tied(
          voices.map(([member]) => member),
          tick,
        );
    }
  }
}
