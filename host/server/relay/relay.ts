import type { Logger } from "../../common/logger.js";
import type { InputFrame } from "../../game/input-frame.js";
import type { Channel, ChannelListener } from "../../online/protocol/channel.js";
import { merge } from "../../online/protocol/inputs.js";
import { decodePackets, encodePackets, GRACE, hashIntervalOf, TICK_STEPS } from "../../online/protocol/packets.js";
import type { Hello, Packet, Terms, Welcome } from "../../online/protocol/packets.js";
import { MAX_TICKS } from "../../replay/file/reel.js";
import { Allowance, type ServerLimits } from "../limits.js";
import { Breach } from "./breach.js";
import { FrameLog } from "./frame-log.js";
import { Member } from "./member.js";
import { Starts } from "./starts.js";
import { vetHello } from "./vet.js";
import { Votes } from "./votes.js";

/** In milliseconds: how long a connection may take to say hello, and a member to load and catch up. */
export const HELLO_TIMEOUT = 30_000;
const READY_TIMEOUT = 300_000;
/** In milliseconds. Players who cannot agree start again at most this often, so that none can keep the others at it. */
const TIE_INTERVAL = 60_000;
/** A member may be started again this many times in a row, and once more for each of these many seconds. */
const RESTARTS = 8;
const RESTART_SECONDS = 10;
/** An input may be meant for a tick up to this many seconds ahead. */
const MAX_LEAD = 2;

export interface RelayOptions {
  room: string;
  terms: Terms;
  seed: number;
  limits: ServerLimits;
  log: Logger;
  /** In milliseconds. */
  now(): number;
  /** Whether one of its members will be the referee, whose hash is then the only one that counts. */
  hasReferee?: boolean;
  /** The number of free seats has changed. */
  onSeats?(free: number): void;
  /** Everyone has gone. */
  onEmpty?(): void;
}

/** One match on the server. It keeps the clock and the order of input, and runs no game code. */
export class Relay {
  /** Those who have left stay until their last input is confirmed. */
  private members: Member[] = [];
  private readonly leavers = new Set<Member>();
  /** Connections that have yet to say hello, and when each came. */
  private readonly strangers = new Map<Channel, number>();
  private readonly frames: FrameLog;
  private readonly votes: Votes;
  private readonly starts: Starts;
  private readonly restarts = new WeakMap<Member, Allowance>();
  private readonly tickTime: number;
  /** When tick 0 ended. The clock starts when the first player is ready. */
  private startedAt: number | undefined;
  private tiedAt = -Infinity;
  private emptySince: number | undefined;

  constructor(private readonly options: RelayOptions) {
    const { terms, limits, hasReferee = false } = options;
    this.tickTime = 1000 / terms.tickRate;
    this.emptySince = options.now();
    this.frames = new FrameLog(limits.storedInput, terms.tickRate);
    this.starts = new Starts(this.frames, limits, (member, breach) => this.drop(member, breach));
    this.votes = new Votes(hashIntervalOf(terms.tickRate), hasReferee, {
      differs: (member, tick) => this.repair(member, tick),
      tied: (members, tick) => this.breakTie(members, tick),
    });
  }

  /** The number of confirmed ticks. */
  get tick(): number {
    return this.frames.tick;
  }

  /** How many of them clients have been sent. */
  get published(): number {
    return this.frames.published;
  }

  /** When `update` next has a tick to confirm or, before the clock has started, should look again. */
  get dueAt(): number {
    const { startedAt, tickTime } = this;
    return startedAt === undefined ? this.options.now() + tickTime : startedAt + (this.tick + 1) * tickTime;
  }

  /** Takes a new connection. */
  accept(channel: Channel, { isReferee = false } = {}): ChannelListener {
    let member: Member | undefined;
    this.strangers.set(channel, this.options.now());
    return {
      receive: (bytes) => {
        try {
          for (const packet of decodePackets(bytes)) {
            if (member?.channel === channel) this.receive(member, packet);
            else if (!this.strangers.has(channel)) return;
            else if (packet.type === "hello") member = this.greet(channel, vetHello(packet.text), isReferee);
            else throw new Breach("invalid", "It did not say hello.");
          }
        } catch (error) {
          const breach = error instanceof Breach ? error : new Breach("invalid", "It sent what could not be read.");
          if (member?.channel === channel) this.drop(member, breach);
          else if (this.strangers.has(channel)) this.turnAway(channel, breach);
        }
      },
      closed: () => {
        this.strangers.delete(channel);
        if (member?.channel === channel) member.disconnect(this.options.now());
      },
    };
  }

  /** Confirms the ticks that are due, and ends the waits that are over. */
  update(): void {
    const now = this.options.now();
    // After a long stall the clock slips, so that clients are not buried in ticks.
    if (this.startedAt !== undefined && now > this.dueAt + 1000) this.startedAt += now - this.dueAt;
    while (this.startedAt !== undefined && this.dueAt <= now) this.confirm(now);
    if (this.tick >= MAX_TICKS) return this.close(new Breach("limit", `A match ends after ${MAX_TICKS} ticks.`));
    this.expire(now);
    this.votes.update(now);
    this.starts.update(this.votes.agreed, now);
  }

  /** Sends everyone away but the referee, which has the last ticks still to run. */
  close(breach: Breach): void {
    for (const channel of this.strangers.keys()) this.turnAway(channel, breach);
    for (const member of this.members) if (!member.isReferee) this.drop(member, breach);
    this.options.onEmpty?.();
  }

  private greet(channel: Channel, hello: Hello, isReferee: boolean): Member {
    const { room, terms, seed } = this.options;
    if (hello.build !== terms.build) {
      throw new Breach("build", `The room plays ${terms.build}, but this is ${hello.build}.`);
    }
    const member = hello.token === undefined ? this.admit(hello, isReferee) : this.readmit(hello.token);
    const { token, seats, received } = member;
    const welcome: Welcome = {
      ...terms,
      room,
      seed,
      token,
      ownSeats: [...seats],
      tick: this.frames.published,
      received,
    };
    this.strangers.delete(channel);
    member.connect(channel);
    member.send({ type: "welcome", text: JSON.stringify(welcome) });
    const { tick } = hello;
    const canGoOn = tick !== undefined && tick <= this.frames.published && this.frames.covers(tick);
    if (canGoOn && hello.epoch === member.epoch && !this.starts.has(member))
      this.starts.follow(member, tick, this.options.now());
    else this.starts.add(member, { reason: "join" });
    this.starts.update(this.votes.agreed, this.options.now());
    return member;
  }

  private admit({ brought, nonce }: Hello, isReferee: boolean): Member {
    const { limits, log, room, terms } = this.options;
    // One whose welcome was lost dials again with no token, and must not be kept waiting by its own seats.
    for (const member of this.members) if (nonce && member.nonce === nonce) this.drop(member);
    const seats = this.freeSeats().slice(0, brought.length);
    if (seats.length < brought.length) throw new Breach("full", `The room's ${terms.seats} seats are taken.`);
    const spectators = this.members.filter((member) => member.seats.length === 0 && !member.isReferee);
    if (seats.length === 0 && !isReferee && spectators.length >= limits.spectators) {
      throw new Breach("full", `The room has its ${limits.spectators} spectators.`);
    }
    const member = new Member(crypto.randomUUID(), seats, brought, isReferee, limits, this.options.now());
    member.nonce = nonce;
    this.members = [...this.members, member];
    this.restarts.set(member, new Allowance(1 / RESTART_SECONDS, RESTARTS, this.options.now()));
    if (!isReferee) this.emptySince = undefined;
    log.debug(`Room ${shortened(room)}: ${nameOf(member)} joined.`);
    this.options.onSeats?.(this.freeSeats().length);
    return member;
  }

  private readmit(token: string): Member {
    const member = this.members.find((each) => each.token === token && !this.leavers.has(each));
    if (!member) throw new Breach("expired", "The seat is no longer kept.");
    if (member.channel) this.hangUp(member, new Breach("replaced", "The seat has been taken up elsewhere."));
    return member;
  }

  private freeSeats(): number[] {
    const taken = this.members.flatMap(({ seats }) => seats);
    return Array.from({ length: this.options.terms.seats }, (_, seat) => seat).filter((seat) => !taken.includes(seat));
  }

  private receive(member: Member, packet: Packet): void {
    const now = this.options.now();
    if (packet.type === "statePart" && this.starts.states.receive(member, packet, now)) return;
    member.countPacket(now);
    switch (packet.type) {
      case "ready":
        if (member.seats.length > 0) this.startedAt ??= now;
        return member.isReady ? undefined : member.enter();
      case "input":
        if (!member.isReady) break;
        return member.receiveInput(
          Math.min(packet.tick, this.tick + MAX_LEAD * this.options.terms.tickRate),
          packet.bytes,
          now,
        );
      case "ping":
        return this.answerPing(member, packet.id, now);
      case "hash":
        if (packet.tick > this.tick || packet.tick % hashIntervalOf(this.options.terms.tickRate) !== 0) break;
        return packet.epoch === member.epoch
          ? this.votes.cast(member, packet.tick, packet.hash, this.tick, now)
          : undefined;
      case "behind":
        return this.mayRestart(member) ? this.starts.add(member, { reason: "behind", tick: packet.tick }) : undefined;
      case "statePart":
      case "noState":
        return this.starts.states.decline(member);
      case "badState":
        return this.starts.refused(member);
      case "bye":
        return this.drop(member);
    }
    throw new Breach("invalid", `It sent "${packet.type}" out of turn.`);
  }

  /** Before the clock has started, there is no position to give. */
  private answerPing(member: Member, id: number, now: number): void {
    const ticks = this.startedAt === undefined ? 0 : (now - this.startedAt) / this.tickTime;
    const position = this.startedAt === undefined ? 0 : Math.max(1, Math.round(ticks * TICK_STEPS));
    member.holdPong({ type: "pong", id, position, held: 0, agreed: this.votes.agreed?.tick ?? 0 }, now);
  }

  private confirm(now: number): void {
    const tick = this.tick + 1;
    let frame: InputFrame | undefined;
    for (const member of this.members) {
      const part = member.take(tick);
      if (part) frame = frame ? merge(frame, part) : part;
    }
    const packet = this.frames.append(frame);
    if (!packet) return;
    const bytes = encodePackets([packet]);
    for (const member of this.members) {
      if (!member.isFollowing) continue;
      const news = member.takeNews(now);
      if (news.length > 0) member.send(packet, ...news);
      else member.channel!.send(bytes);
    }
  }

  private repair(member: Member, tick: number): void {
    this.options.log.warn(`Room ${shortened(this.options.room)}: ${nameOf(member)} differs at tick ${tick}.`);
    member.send({ type: "desync", tick });
    if (this.mayRestart(member)) this.starts.add(member, { reason: "repair" });
    else this.drop(member, new Breach("desync", "This machine keeps differing from the others."));
  }

  /** All go back to the last state that they agreed on. */
  private breakTie(members: Member[], tick: number): void {
    const now = this.options.now();
    if (now < this.tiedAt + TIE_INTERVAL) return;
    this.tiedAt = now;
    for (const member of members) this.repair(member, tick);
  }

  private mayRestart(member: Member): boolean {
    return this.restarts.get(member)!.spend(1, this.options.now());
  }

  private expire(now: number): void {
    for (const [channel, since] of this.strangers) {
      if (now > since + HELLO_TIMEOUT) this.turnAway(channel, new Breach("invalid", "It did not say hello."));
    }
    for (const member of this.members) {
      if (this.leavers.has(member)) {
        if (!member.hasInput) this.forget(member, now);
      } else if (!member.channel && now > member.waitingSince + GRACE) this.drop(member);
      else if (!member.isReady && now > member.waitingSince + READY_TIMEOUT) {
        this.drop(member, new Breach("limit", `It was not ready within ${READY_TIMEOUT / 1000} s.`));
      }
    }
    if (this.emptySince === undefined || this.strangers.size > 0) return;
    // A room that nobody has entered yet waits for its maker.
    if (this.tick > 0 || now > this.emptySince + HELLO_TIMEOUT) this.options.onEmpty?.();
  }

  private forget(member: Member, now: number): void {
    this.members = this.members.filter((other) => other !== member);
    this.leavers.delete(member);
    if (this.members.every(({ isReferee }) => isReferee)) this.emptySince = now;
    this.options.onSeats?.(this.freeSeats().length);
  }

  /** Takes a member out of the match. With no breach, it left or did not come back. */
  private drop(member: Member, breach?: Breach): void {
    if (this.leavers.has(member) || !this.members.includes(member)) return;
    const what = `Room ${shortened(this.options.room)}: ${nameOf(member)}`;
    if (breach && breach.code !== "shutdown") this.options.log.warn(`${what} was dropped. ${breach.message}`);
    else this.options.log.debug(`${what} left.`);
    if (member.channel) this.hangUp(member, breach);
    this.starts.remove(member);
    this.leavers.add(member);
    member.leave();
    if (!member.hasInput) this.forget(member, this.options.now());
  }

  private hangUp(member: Member, breach: Breach | undefined): void {
    const channel = member.channel!;
    member.disconnect(this.options.now());
    this.turnAway(channel, breach);
  }

  private turnAway(channel: Channel, breach: Breach | undefined): void {
    this.strangers.delete(channel);
    const text = JSON.stringify({ code: breach?.code, message: breach?.message });
    if (breach) channel.send(encodePackets([{ type: "closed", text }]));
    channel.close();
  }
}

/** A room's code lets anyone in, so logs show only its start. */
export const shortened = (room: string): string => `${room.slice(0, 4)}…`;

const nameOf = ({ seats, isReferee }: Member): string =>
  seats.length > 0 ? `seat ${seats.join(" and ")}` : isReferee ? "the referee" : "a spectator";
