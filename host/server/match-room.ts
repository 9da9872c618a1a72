import { type AuthContext, type Client, ClientState, matchMaker, Protocol, Room, ServerError } from "@colyseus/core";
import type { Logger } from "../common/logger.js";
import type { JoinRequest } from "../online/client/colyseus.js";
import type { ChannelListener } from "../online/protocol/channel.js";
import { MESSAGE_TYPE, PROTOCOL, type Terms } from "../online/protocol/packets.js";
import { ENGINE_VERSION } from "../replay/version.js";
import type { ServerLimits } from "./limits.js";
import type { RefereeOptions, ServerOptions } from "./options.js";
import { Referee } from "./referee.js";
import { Breach } from "./relay/breach.js";
import { HELLO_TIMEOUT, Relay, shortened } from "./relay/relay.js";
import { vetTerms } from "./relay/vet.js";

/** What a process's rooms share. */
export interface Venue extends Pick<ServerOptions, "authenticate" | "game"> {
  limits: ServerLimits;
  log: Logger;
  /** The referee's, if there is one. */
  build: string | undefined;
  rooms: Set<OpenRoom>;
  counts: { clients: number; ticks: number; lateTicks: number };
}

export interface OpenRoom {
  /** Tells its clients why, and resolves when the referee has given its result. */
  shutDown(): Promise<void>;
  /** Puts it back among the rooms that the processes share. */
  listAgain(): void;
}

/** With no I, L, O or U, which are misread. Twelve of them are 58 bits. */
const CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH = 12;
/** A tick that is confirmed more than this many milliseconds after its time counts as late. */
const LATE = 5;
/** What Colyseus sends when the server closes a connection on purpose. */
const CLOSED = 4000;
/** No packet begins so. */
const UNREADABLE = Uint8Array.of(255);

function newCode(): string {
  const picks = crypto.getRandomValues(new Uint32Array(CODE_LENGTH));
  return Array.from(picks, (pick) => CODE_LETTERS[pick % CODE_LETTERS.length]).join("");
}

function termsOf(request: JoinRequest, { limits, build }: Venue): Terms {
  let terms: Terms;
  try {
    terms = vetTerms(request.terms, limits.seats);
  } catch (error) {
    throw new ServerError(400, error instanceof Breach ? error.message : "The request could not be read.");
  }
  if (build === undefined || terms.build === build) return terms;
  throw new ServerError(409, `This server plays ${build}, but this is ${terms.build}.`);
}

/** The Colyseus room that carries a relay's bytes. */
export function matchRoomFor(venue: Venue): typeof Room<never> {
  const { limits, log, rooms, counts } = venue;

  return class MatchRoom extends Room<never> implements OpenRoom {
    /** The relay says when it is over, since a seat is kept while nobody is connected. */
    override autoDispose = false;
    /** There is no state for Colyseus to send, and with no rate at all it would still wake in every frame. */
    override patchRate = 3_600_000;
    override seatReservationTimeout = HELLO_TIMEOUT / 1000;
    private relay: Relay | undefined;
    private referee: Referee | undefined;
    private timer: ReturnType<typeof setTimeout> | undefined;
    /** Set once it is closing. */
    private woundUp: Promise<void> | undefined;
    private readonly lines = new Map<Client, ChannelListener>();

    static override async onAuth(_: string, request: JoinRequest, { headers }: AuthContext): Promise<boolean> {
      if (request?.protocol !== PROTOCOL) {
        throw new ServerError(
          409,
          `This server is Sprocket ${ENGINE_VERSION}, and the game's release speaks differently.`,
        );
      }
      termsOf(request, venue);
      const auth = typeof request.auth === "string" ? request.auth : undefined;
      const isWelcome = await (async () => venue.authenticate?.({ auth, headers }) ?? !venue.authenticate)().catch(
        (error) => log.error(`authenticate threw: ${error}`),
      );
      if (isWelcome !== true) throw new ServerError(401, "The player was not authenticated.");
      return true;
    }

    override async onCreate(request: JoinRequest): Promise<void> {
      if (rooms.size >= limits.rooms) throw new ServerError(503, `The server has its ${limits.rooms} rooms.`);
      const terms = termsOf(request, venue);
      const room = (this.roomId = newCode());
      const isPublic = request.isPublic === true;
      const relay = (this.relay = new Relay({
        room,
        terms,
        seed: crypto.getRandomValues(new Uint32Array(1))[0],
        limits,
        log,
        now: () => performance.now(),
        hasReferee: venue.game !== undefined,
        // Locking a full room would also shut out spectators, and those who come back.
        onSeats: (free) =>
          void (isPublic && !this.woundUp && this.setPrivate(free === 0).catch((error) => log.error(`${error}`))),
        onEmpty: () => this.close(),
      }));
      rooms.add(this);
      this.screenMessages();
      // Twice the members, since each may be coming back while its old line is still open.
      this.maxClients = 2 * (terms.seats + limits.spectators);
      await this.setPrivate(!isPublic);
      if (venue.game) this.referee = await this.bringReferee(relay, venue.game);
      if (this.woundUp) {
        await this.referee?.finish();
        throw new ServerError(503, "The server is shutting down.");
      }
      log.info(`Room ${shortened(room)} opened, with ${terms.seats} seats.`);
      this.schedule();
    }

    override onJoin(client: Client): void {
      const socket = client.ref as unknown as { bufferedAmount: number; terminate(): void };
      const send = (bytes: Uint8Array): void => {
        // One who does not read must not fill the server's memory.
        if (socket.bufferedAmount > limits.stateSize + 2 * limits.storedInput) socket.terminate();
        else client.sendBytes(MESSAGE_TYPE, bytes);
      };
      counts.clients++;
      this.lines.set(client, this.relay!.accept({ send, close: () => client.leave(CLOSED) }));
    }

    override onLeave(client: Client): void {
      const line = this.lines.get(client);
      if (this.lines.delete(client)) counts.clients--;
      line?.closed();
    }

    async shutDown(): Promise<void> {
      this.relay!.close(new Breach("shutdown", "The server is shutting down."));
      await this.woundUp;
    }

    listAgain(): void {
      if (!this.woundUp) void matchMaker.driver.persist(this["_listing"]);
    }

    override onDispose(): Promise<void> {
      return (this.woundUp ??= this.windUp());
    }

    private async bringReferee(relay: Relay, game: RefereeOptions): Promise<Referee> {
      const failure = "The referee's game has failed.";
      try {
        return await Referee.join(relay, game, log, () => relay.close(new Breach("shutdown", failure)));
      } catch (error) {
        log.error(`Room ${shortened(this.roomId)}: ${failure} ${(error as Error).stack}`);
        throw new ServerError(500, failure);
      }
    }

    /**
     * Colyseus has no hook before it decodes a message. So that none can be malformed or escape the limits, it is shown
     * only the handshake, and the relay refuses whatever is not a match's.
     */
    private screenMessages(): void {
      const handshake = this["_onMessage"].bind(this);
      this["_onMessage"] = (client: Client, message: Buffer): void => {
        // Until the handshake, Colyseus would keep all that the client is sent in memory.
        const hasShaken = client.state !== ClientState.JOINING;
        if (!hasShaken && message[0] === Protocol.JOIN_ROOM && message.length === 1) return handshake(client, message);
        const isOurs = message[0] === Protocol.ROOM_DATA_BYTES && message[1] === MESSAGE_TYPE && message.length > 2;
        this.lines.get(client)?.receive(hasShaken && isOurs ? message.subarray(2) : UNREADABLE);
      };
    }

    private schedule(): void {
      this.timer = setTimeout(this.update, Math.ceil(this.relay!.dueAt - performance.now()));
    }

    private readonly update = (): void => {
      const relay = this.relay!;
      const [before, lateness] = [relay.tick, performance.now() - relay.dueAt];
      try {
        relay.update();
      } catch (error) {
        log.error(`Room ${shortened(this.roomId)} has failed: ${(error as Error).stack}`);
        relay.close(new Breach("shutdown", "The room has failed."));
      }
      counts.ticks += relay.tick - before;
      if (lateness > LATE) counts.lateTicks += relay.tick - before;
      if (!this.woundUp) this.schedule();
    };

    private close(): void {
      if (this.woundUp) return;
      this.woundUp = this.windUp();
      // It throws if the room is still being made, which `onCreate` then gives up.
      (async () => this.disconnect())().catch((error) => log.debug(`${error}`));
    }

    private async windUp(): Promise<void> {
      if (!rooms.delete(this)) return;
      clearTimeout(this.timer);
      log.info(`Room ${shortened(this.roomId)} closed, after ${this.relay!.tick} ticks.`);
      await this.referee?.finish().catch((error) => log.error(`The referee's onEnd threw: ${error}`));
    }
  };
}
