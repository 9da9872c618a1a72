// What a client and the server say to each other. A message is one or more packets, each a type and then its fields.

import { Reader, type Stream, unfit, Writer } from "../../replay/codec/stream.js";

/** Raise it with any change to packets, to frames or to what they mean. */
export const PROTOCOL = 1;
/** The name of the Colyseus room, and the type of its one message. */
export const ROOM_NAME = "match";
export const MESSAGE_TYPE = 0;

/** The longest JSON, in characters, of one message, and of a player's data or the match's arguments. */
export const MAX_MESSAGE_LENGTH = 8192;
export const MAX_DATA_LENGTH = 2048;
export const MAX_LOCAL_PLAYERS = 4;
/** A saved state travels in parts of this many bytes. */
export const STATE_PART = 32_768;
/** How long a seat waits for its player to come back, in milliseconds. */
export const GRACE = 30_000;
/** A `pong` gives the server's clock in this many steps a tick. */
export const TICK_STEPS = 64;

/** Hashes are compared after every tick whose number this divides: twice a second. */
export const hashIntervalOf = (tickRate: number): number => Math.max(1, Math.floor(tickRate / 2));

/** What a match is, as its maker asked for it. Quick match brings together those who ask for the same. */
export interface Terms {
  /** Says which code runs, in words that can be shown to a player. */
  build: string;
  seats: number;
  tickRate: number;
  /** JSON. */
  args?: string;
}

export interface Hello {
  build: string;
  /** For each player at the client, the JSON of what they bring. A spectator has none. */
  brought: string[];
  /** From an earlier welcome, to take the same seats again. */
  token?: string;
  /** The same on each of a client's lines, and secret. It shows who dials again after losing its first welcome. */
  nonce?: string;
  /** The last confirmed tick that the client has, if it has kept its game, and the last `start` that it heard. */
  tick?: number;
  epoch?: number;
}

export interface Welcome extends Terms {
  room: string;
  seed: number;
  token: string;
  /** The client's own. */
  ownSeats: number[];
  /** How many ticks were confirmed by then. */
  tick: number;
  /** How many of the client's inputs the server has had. */
  received: number;
}

/** Why a match ended: one of the server's reasons, the loss of the connection, or this machine's own choice. */
export interface MatchEnd {
  /** Why it ended. Later releases may add codes. */
  code: "build" | "full" | "expired" | "replaced" | "limit" | "invalid" | "desync" | "shutdown" | "connection" | "left";
  /** In English, for a log or a developer. */
  message: string;
}

/** `text` is JSON, `bytes` are bytes, and every other field is a whole number. */
const FIELDS = {
  // From a client.
  hello: ["text"],
  /** It has caught up, so its players can enter. */
  ready: [],
  /** A frame with only its own part, for `tick` or as soon after as can be. */
  input: ["tick", "bytes"],
  ping: ["id"],
  hash: ["epoch", "tick", "hash"],
  /** It would rather have a state than run the frames since `tick`. */
  behind: ["tick"],
  noState: [],
  /** The state that it was sent did not load, or not to the promised hash. */
  badState: [],
  bye: [],
  // From either.
  statePart: ["total", "bytes"],
  // From the server.
  welcome: ["text"],
  /** Start again at `tick`: from the state that follows if that is above 0, else from the beginning. */
  start: ["epoch", "tick", "hash"],
  /** Entries up to `tick`, all in one chunk. With `isFirst`, they are from that chunk's start. */
  frames: ["tick", "isFirst", "bytes"],
  /** How many of the client's inputs are in confirmed frames. */
  ack: ["count"],
  /** It was `held` milliseconds, to go with frames. `agreed` is the latest tick on whose hash the players agree. */
  pong: ["id", "position", "held", "agreed"],
  sendState: ["tick"],
  desync: ["tick"],
  closed: ["text"],
} as const;

type Fields = typeof FIELDS;

export type Packet = {
  [Type in keyof Fields]: { type: Type } & {
    [Field in Fields[Type][number]]: Field extends "text" ? string : Field extends "bytes" ? Uint8Array : number;
  };
}[keyof Fields];

export type PacketOf<Type extends Packet["type"]> = Extract<Packet, { type: Type }>;

const TYPES = Object.keys(FIELDS) as (keyof Fields)[];
const MAX_TEXT_BYTES = 65_536;

function codePacket(stream: Stream, given: Record<string, never> = {}): Packet {
  const type = TYPES[stream.count(TYPES.indexOf(given.type), TYPES.length - 1)];
  const packet: Record<string, unknown> = { type };
  for (const field of FIELDS[type]) {
    if (field === "text") packet.text = stream.text(given.text, MAX_TEXT_BYTES);
    else if (field === "bytes") packet.bytes = stream.blob(given.bytes);
    else packet[field] = stream.count(given[field], Number.MAX_SAFE_INTEGER);
  }
  return packet as Packet;
}

export function encodePackets(packets: readonly Packet[]): Uint8Array {
  const writer = new Writer();
  for (const packet of packets) codePacket(writer, packet as never);
  return writer.bytes();
}

/** Throws, when it gets there, at anything that is not a packet. */
export function* decodePackets(bytes: Uint8Array): Generator<Packet> {
  const reader = new Reader(bytes);
  while (!reader.isAtEnd) yield codePacket(reader);
}

export function* statePartsOf(state: Uint8Array): Generator<Packet> {
  for (let at = 0; at < state.length; at += STATE_PART) {
    yield { type: "statePart", total: state.length, bytes: state.subarray(at, at + STATE_PART) };
  }
}

/** Puts a state together from its parts. */
export class StateParts {
  private whole: Uint8Array | undefined;
  private length = 0;

  /** Gives the state once it is whole. Parts that do not add up throw. */
  add({ total, bytes }: PacketOf<"statePart">): Uint8Array | undefined {
    this.whole ??= new Uint8Array(total);
    if (bytes.length !== Math.min(STATE_PART, this.whole.length - this.length)) unfit("a part has the wrong length");
    this.whole.set(bytes, this.length);
    this.length += bytes.length;
    return this.length === this.whole.length ? this.whole : undefined;
  }
}
