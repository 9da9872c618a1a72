import { type PacketOf, StateParts } from "../../online/protocol/packets.js";
import type { Member } from "./member.js";
import type { Agreement } from "./votes.js";

/** A saved game, and the hash that the players agreed it has. Whoever loads it checks that. */
export interface SavedState {
  tick: number;
  hash: number;
  bytes: Uint8Array;
  provider: Member;
}

/** In milliseconds: the longest wait for a state's next part, and for all of it. */
const PART_TIMEOUT = 3000;
const WHOLE_TIMEOUT = 20_000;

/** Saving costs a player a frame, so no client can have it asked for more often than this. */
const REST = 2000;

interface Request extends Omit<SavedState, "bytes"> {
  parts: StateParts;
  askedAt: number;
  heardAt: number;
}

/** Fetches the state at an agreed tick from one of those who agreed on it, and keeps the latest. */
export class States {
  latest: SavedState | undefined;
  private request: Request | undefined;
  private fetchedAt = -Infinity;
  /** Those who have been asked since the search began. */
  private readonly asked = new Set<Member>();
  /** Those whose state failed a check, or did not come. They are asked last. */
  private readonly suspects = new WeakSet<Member>();

  constructor(private readonly maxBytes: number) {}

  /** Goes on looking for the agreed state. False, once, when there is nobody left to ask. */
  seek({ tick, hash, witnesses }: Agreement, now: number): boolean {
    const { request } = this;
    if (now < this.fetchedAt + REST) return true;
    if (request) {
      const isInTime = now < request.heardAt + PART_TIMEOUT && now < request.askedAt + WHOLE_TIMEOUT;
      if (isInTime && request.provider.channel) return true;
      this.suspects.add(request.provider);
    }
    const candidates = witnesses.filter((member) => member.channel && !this.asked.has(member));
    const provider = candidates.find((member) => !this.suspects.has(member)) ?? candidates[0];
    this.request = provider && { tick, hash, provider, parts: new StateParts(), askedAt: now, heardAt: now };
    if (provider) this.asked.add(provider);
    else this.asked.clear();
    provider?.send({ type: "sendState", tick });
    return provider !== undefined;
  }

  /** False if the part was not asked for, or no longer is. */
  receive(member: Member, part: PacketOf<"statePart">, now: number): boolean {
    const { request } = this;
    if (request?.provider !== member) return false;
    if (part.total > this.maxBytes) {
      this.decline(member);
      return false;
    }
    request.heardAt = now;
    const bytes = request.parts.add(part);
    if (!bytes) return true;
    this.latest = { tick: request.tick, hash: request.hash, provider: member, bytes };
    this.request = undefined;
    this.fetchedAt = now;
    this.asked.clear();
    return true;
  }

  decline(member: Member): void {
    if (this.request?.provider === member) this.request = undefined;
  }

  /** A state has failed its check. */
  discard(state: SavedState): void {
    this.suspects.add(state.provider);
    if (this.latest === state) this.latest = undefined;
  }
}
