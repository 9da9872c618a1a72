import { Client, type Room } from "@colyseus/sdk";
import { SprocketError } from "../../common/errors.js";
import { MESSAGE_TYPE, PROTOCOL, ROOM_NAME, type Terms } from "../protocol/packets.js";
import type { Dial } from "./link.js";

/** What the server's matchmaking is sent. */
export interface JoinRequest {
  protocol: number;
  /** As JSON, by which quick match finds a room. */
  terms: string;
  isPublic: boolean;
  auth?: string;
}

/** Counted one by one, so that a page's own stall is not taken for the server's silence. */
const TIMEOUT_SECONDS = 10;
/** The statuses of refusals that trying again would not mend. The last is Colyseus's for a room that is gone. */
const REFUSALS = [400, 401, 403, 409, 522];

/** How to find a room when none is named: make a private one, join any that has room, or make one for quick match. */
export type Seeking = "private" | "quick" | "public";

export function dialColyseus(server: string, terms: Terms, auth: string | undefined, seeking: () => Seeking): Dial {
  return async (code, listener) => {
    const client = new Client(server);
    const request: JoinRequest = {
      protocol: PROTOCOL,
      terms: JSON.stringify(terms),
      isPublic: seeking() !== "private",
      auth,
    };
    const joining =
      code !== undefined
        ? client.joinById(code, request)
        : client[seeking() === "quick" ? "joinOrCreate" : "create"](ROOM_NAME, request);
    const room = await withinTimeout(joining).catch((cause: Error & { code?: number }) => {
      const isRefused = REFUSALS.includes(cause.code!);
      const problem = cause.code === 522 ? `There is no room ${code}.` : cause.message || "There was no answer.";
      const message = `${isRefused ? "The server refused" : `Could not join a match at ${server}`}: ${problem}`;
      throw new SprocketError(isRefused ? "MATCH_REFUSED" : "CONNECTION_FAILED", message, { cause });
    });

    // The match reconnects by its own token, which also works after a reload.
    room.reconnection.enabled = false;
    let isOpen = true;
    const closed = (): void => {
      if (isOpen) listener.closed();
      isOpen = false;
    };
    room.onMessage(MESSAGE_TYPE, (bytes: Uint8Array) => isOpen && listener.receive(bytes));
    room.onDrop(closed);
    room.onLeave(closed);
    return {
      send: (bytes) => void (room.connection.isOpen && room.sendBytes(MESSAGE_TYPE, bytes)),
      close() {
        isOpen = false;
        room.connection.close();
      },
    };
  };
}

function withinTimeout(joining: Promise<Room>): Promise<Room> {
  return new Promise((resolve, reject) => {
    let seconds = 0;
    const timer = setInterval(() => {
      if (++seconds < TIMEOUT_SECONDS) return;
      clearInterval(timer);
      reject(new Error(`There was no answer within ${TIMEOUT_SECONDS} s.`));
      joining.then((room) => room.connection.close(), reject);
    }, 1000);
    joining.then(resolve, reject).finally(() => clearInterval(timer));
  });
}
