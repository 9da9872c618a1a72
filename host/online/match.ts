import { type Callback, checkCallback, invoke } from "../common/callback.js";
import { SprocketError } from "../common/errors.js";
import { declareOutside } from "../common/state.js";
import type { Game } from "../game/game.js";
import { restartGame } from "../game/restart.js";
import type { Scene } from "../game/scenes/scene.js";
import { drawProgress } from "../game/scenes/curtain.js";
import { keepAcrossReload, pageLink } from "../platform/page-session.js";
import { type Dial, Link } from "./client/link.js";
import { Session } from "./client/session.js";
import { matches } from "./matches.js";
import { type Clock, wait } from "./protocol/channel.js";
import type { Hello, MatchEnd, Welcome } from "./protocol/packets.js";

/** Where a match stands on this machine. */
export type MatchStatus = "playing" | "catching-up" | "reconnecting" | "ended";

/** How a match is going. The counts are since it began. */
export interface MatchStats {
  /** In milliseconds. */
  roundTrip: number;
  /** Ticks from reading a press to the tick that it is in. */
  inputDelay: number;
  /** How many ticks the picture is ahead of what the server has confirmed. */
  predictedTicks: number;
  /** How many times a guess has turned out wrong. */
  rollbacks: number;
  /** The ticks that those ran again. */
  rolledBackTicks: number;
  /** To the server, in all. */
  bytesSent: number;
  /** From the server, in all. */
  bytesReceived: number;
}

/** This machine was found to differ from the others. It is put right by itself. */
export interface Desync {
  /** The first tick known to differ. */
  tick: number;
  /** This machine's run up to then, for `playReplay`. */
  replay: Uint8Array<ArrayBuffer>;
}

/** What a match needs to join a room, over whatever network. */
export interface Joining {
  scene: Scene<unknown, never>;
  room: string | undefined;
  hello: Hello;
  dial: Dial;
  clock: Clock;
  onProgress?(progress: number): void;
}

class Listeners<Arguments extends unknown[]> {
  private all: readonly Callback<Arguments>[] = [];

  get isEmpty(): boolean {
    return this.all.length === 0;
  }

  add(callback: Callback<Arguments>): () => void {
    const listener = checkCallback(callback as Callback<never>, "The callback") as Callback<Arguments>;
    this.all = [...this.all, listener];
    return () => void (this.all = this.all.filter((other) => other !== listener));
  }

  clear(): void {
    this.all = [];
  }

  call(...given: Arguments): void {
    for (const listener of this.all) invoke(listener, ...given);
  }
}

/** A game that is being played with others, as {@link playOnline} gives it. */
export class Match {
  /** @internal */
  readonly connection: Link;
  /** @internal Set by the first welcome. */
  welcome!: Welcome;
  /** @internal Set once it has ended. */
  ending: MatchEnd | undefined;
  private session: Session | undefined;
  /** What the game was doing before. */
  private readonly home: Game["simulation"]["beginning"];
  private readonly confirmations = new Listeners<[tick: number, hash: number]>();
  private readonly desyncs = new Listeners<[desync: Desync]>();
  private readonly ends = new Listeners<[end: MatchEnd]>();
  private isJoined = false;
  private unobserve = (): void => {};
  private stopKeeping = (): void => {};

  /** @internal */
  constructor(
    private readonly game: Game,
    private readonly joining: Joining,
  ) {
    const { beginning } = game.simulation;
    this.home = beginning.isOnline ? (matches.get(game)?.home ?? beginning) : beginning;
    this.connection = new Link(joining.dial, joining.clock, {
      hello: () => ({ ...joining.hello, token: this.welcome?.token ?? joining.hello.token, ...this.session?.position }),
      welcomed: (welcome) => (this.session ? this.session.resume(welcome) : this.begin(welcome)),
      receive: (packet) => this.session!.receive(packet),
      beat: () =>
        game.status === "running" || game.status === "stopped" ? this.session!.beat() : this.session!.stop(),
      ended: (end) => this.ended(end),
    });
  }

  /** The code with which others join. Whoever knows it can. */
  get room(): string {
    return this.welcome.room;
  }

  /** This page's address with the room's code in it, which `playOnline` also takes as `room`. Elsewhere, just the code. */
  get link(): string {
    return pageLink(this.room) ?? this.room;
  }

  /** This machine's seat, or its first. It is -1 for a spectator. A shared scene may not ask. */
  get player(): number {
    return this.localPlayers[0] ?? -1;
  }

  /** The seat of each player at this machine. A shared scene may not ask. */
  get localPlayers(): readonly number[] {
    this.game.simulation.services.input.checkMayKnowSeats();
    return this.session!.seats;
  }

  /** How this machine stands with the match now. */
  get status(): MatchStatus {
    if (this.ending) return "ended";
    if (!this.connection.isConnected) return "reconnecting";
    return this.session!.progress < 1 ? "catching-up" : "playing";
  }

  /** Figures for the line and for rollbacks. */
  get stats(): MatchStats {
    const { timing, rollback } = this.session!;
    const { bytesSent, bytesReceived } = this.connection;
    const { rollbacks, rolledBackTicks, settled } = rollback;
    const timings = {
      roundTrip: timing.roundTrip,
      inputDelay: timing.delay,
      predictedTicks: this.game.ticks - settled,
    };
    return { ...timings, rollbacks, rolledBackTicks, bytesSent, bytesReceived };
  }

  /** Calls back twice a second, for the same ticks on every machine, once each can no longer change. Returns the way to stop. */
  onConfirmed(callback: Callback<[tick: number, hash: number]>): () => void {
    return this.confirmations.add(callback);
  }

  /** Calls back when this machine's hash differs from the others'. Returns the way to stop. */
  onDesync(callback: Callback<[desync: Desync]>): () => void {
    return this.desyncs.add(callback);
  }

  /** Calls back once, when the match ends on this machine. Unless it left, the game stands still until {@link leave}. */
  onEnd(callback: Callback<[end: MatchEnd]>): () => void {
    return this.ends.add(callback);
  }

  /** The match so far, as a file for `playReplay`. For a late joiner, it begins where they did. */
  saveReplay(): Promise<Uint8Array<ArrayBuffer>> {
    return this.session!.saveReplay();
  }

  /** Gives up the seats. The game starts afresh, offline, from its first scene, and this resolves when it has. */
  async leave(): Promise<void> {
    const { game, session } = this;
    const { gate } = game.simulation.services;
    if (gate.isSimulating) return game.afterTick(() => void this.leave());
    session?.stop();
    await session?.work;
    this.unobserve();
    if (game.status === "destroyed" || !session || game.simulation.source !== session) return;
    game.simulation.useSource(undefined);
    if (game.status === "quit" || game.status === "failed") return;
    await restartGame(game, this.home).catch((error) => {
      if (game.status !== "destroyed") throw error;
    });
  }

  /** @internal Resolves once this machine has caught up and its players have entered. */
  async join(): Promise<void> {
    const { game, connection, joining } = this;
    const { clock, room, onProgress } = joining;
    await connection.open(room);
    while (!this.ending && (this.session?.progress ?? 0) < 1) {
      game.checkUsable();
      if (this.session) game.loop.run(() => this.session!.catchUp());
      onProgress?.(this.session?.progress ?? 0);
      if (this.session && game.options.canvas && game.status === "stopped") game.draw();
      if ((this.session?.progress ?? 0) < 1) await wait(clock, 1);
    }
    if (this.ending) {
      game.checkUsable();
      const { code, message } = this.ending;
      throw new SprocketError(code === "connection" ? "CONNECTION_FAILED" : "MATCH_REFUSED", message);
    }
    this.isJoined = true;
    this.session!.enter();
  }

  /** @internal As the page goes, it hangs up with no goodbye, and leaves the token for the page that comes next. */
  keepSeatAs(key: string): void {
    const { room, token } = this.welcome;
    this.stopKeeping = keepAcrossReload(key, { room, token }, () => {
      // The match is not over for this player, so the game must not clear up after it, as by dropping the link.
      this.ends.clear();
      this.connection.end({ code: "left", message: "The page was closed." });
    });
  }

  private begin(welcome: Welcome): void {
    const { game, joining, connection } = this;
    const { simulation } = game;
    this.welcome = welcome;
    const session = (this.session = new Session(game, joining.scene, welcome, connection, joining.clock, {
      confirmed: (tick, hash) => this.confirmations.call(tick, hash),
      differed: (tick) => void this.reportDesync(tick),
    }));
    matches.get(game)?.unobserve();
    matches.set(game, this);
    simulation.director.closeMenus();
    this.unobserve = simulation.observe({
      draw: () =>
        session.progress < 1 && !this.ending && drawProgress(simulation.services.renderer.screen, session.progress),
      destroy() {
        session.stop();
        simulation.useSource(undefined);
      },
    });
  }

  private async reportDesync(tick: number): Promise<void> {
    this.game.log.warn(`Tick ${tick}: this machine differs from the others. Run syncTest() offline to find the cause.`);
    if (!this.desyncs.isEmpty) this.desyncs.call({ tick, replay: await this.saveReplay() });
  }

  private ended(end: MatchEnd): void {
    this.ending = end;
    this.stopKeeping();
    this.session?.finish();
    if (!this.isJoined) return;
    if (end.code !== "left" && this.ends.isEmpty) this.game.log.warn(`The match has ended. ${end.message}`);
    // Outside the network's own handlers, and outside any tick.
    queueMicrotask(() => this.ends.call(end));
  }
}

declareOutside(Match);
