import type { IncomingMessage, Server, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { isRecord } from "../common/validate.js";
import { Allowance, type ServerLimits } from "./limits.js";

/** The most bytes in a request to join. */
const MAX_BODY = 16_384;
const JOIN_PATH = /^\/matchmake\/(create|joinOrCreate|joinById)\/(match|[A-Z\d]+)(\?|$)/;
/** A process, a room's code, and the reservation. */
const SOCKET_PATH = /^\/[\w-]+\/[A-Z\d]+\?/;
/** Past this many addresses, what is known of them is dropped. */
const MAX_ADDRESSES = 100_000;

const isLoopback = (host: string): boolean => /^(localhost|\[?::1\]?|(::ffff:)?127\.\d+\.\d+\.\d+)$/.test(host);
const hostnameOf = (url: string): string => (URL.canParse(url) ? new URL(url).hostname : "");

/** Who is asking. A proxy on this machine says whom it speaks for. */
function addressOf({ socket, headers }: IncomingMessage): string {
  const peer = socket.remoteAddress ?? "";
  const forwarded = isLoopback(peer)
    ? String(headers["x-forwarded-for"] ?? "")
        .split(",")
        .at(-1)!
        .trim()
    : "";
  return forwarded || peer;
}

/** What `/health` gives. */
export interface Health {
  status: "ok" | "closing" | "no-redis";
  [count: string]: number | string;
}

export interface FrontDoorOptions {
  host: string;
  origins: readonly string[] | undefined;
  limits: ServerLimits;
  health(): Health;
  /** Has Colyseus reserve a place in a room. It rejects with a status as its `code`. */
  reserve(method: string, room: string, request: object, headers: Headers): Promise<object>;
}

/** An HTTP status, and what goes with it as JSON. */
type Reply = [status: number, body: object];

/** In the form that Colyseus's client reads. */
const refusal = (code: number, error: string): Reply => [code, { code, error }];

/** Lets any page read why it was refused. */
const corsFor = (origin: string): Record<string, string> => ({
  "access-control-allow-origin": origin,
  "access-control-allow-credentials": "true",
  "access-control-allow-headers": "content-type, authorization",
  "access-control-max-age": "600",
});

/**
 * Answers every HTTP request in Colyseus's place. Its own routes would serve any page at any rate, and some malformed
 * headers end the process there.
 */
export class FrontDoor {
  private readonly joins = new Map<string, Allowance>();
  private readonly connections = new Map<string, number>();

  constructor(private readonly options: FrontDoorOptions) {}

  /** Takes over a server's requests. */
  guard(server: Server): void {
    server.removeAllListeners("request");
    server.on("request", (request, response) => this.respond(request, response).catch(() => response.destroy()));
  }

  /** Whether a WebSocket may open. */
  admits(request: IncomingMessage): boolean {
    const address = addressOf(request);
    const { connections } = this;
    if (!SOCKET_PATH.test(request.url ?? "") || !this.allowsOrigin(request)) return false;
    if (isLoopback(address)) return true;
    const count = connections.get(address) ?? 0;
    if (count >= this.options.limits.connections) return false;
    connections.set(address, count + 1);
    request.socket.once("close", () => {
      const left = connections.get(address)! - 1;
      if (left > 0) connections.set(address, left);
      else connections.delete(address);
    });
    return true;
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = "", headers } = request;
    const isHealthCheck = url.split("?")[0] === "/health";
    const [status, body] = isHealthCheck ? this.checkHealth() : await this.join(request);
    const cors = headers.origin && !isHealthCheck ? corsFor(headers.origin) : {};
    // So that the rest of a refused request is not read.
    const connection = status === 200 ? {} : { connection: "close" };
    response.writeHead(status, { "content-type": "application/json", ...cors, ...connection });
    response.end(JSON.stringify(body));
  }

  private checkHealth(): Reply {
    const health = this.options.health();
    return [health.status === "ok" ? 200 : 503, health];
  }

  private async join(request: IncomingMessage): Promise<Reply> {
    const { url = "", headers } = request;
    const [, method, room] = JOIN_PATH.exec(url) ?? [];
    if (!method) return refusal(404, "This is a Sprocket server. Give its address to playOnline().");
    if (request.method === "OPTIONS") return [200, {}];
    if (!this.allowsOrigin(request)) {
      return refusal(403, `Pages from ${headers.origin} are not among the server's origins.`);
    }
    if (!this.mayJoin(addressOf(request))) return refusal(429, "There have been too many requests from this address.");
    const { status } = this.options.health();
    if (status !== "ok") return refusal(503, `The server takes no players just now (${status}).`);

    const isFit = request.method === "POST" && Number(headers["content-length"]) <= MAX_BODY;
    const body = isFit && (await json(request).catch(() => undefined));
    if (!isRecord(body)) return refusal(400, `A request to join is a POST of up to ${MAX_BODY} bytes of JSON.`);
    const { protocol, terms, isPublic, auth } = body;
    const sent = new Headers(headers as Record<string, string>);
    return this.options.reserve(method, room, { protocol, terms, isPublic, auth }, sent).then(
      (reservation): Reply => [200, reservation],
      ({ code, message }) => refusal(code >= 400 && code < 600 ? code : 500, message),
    );
  }

  /** Only browsers send an origin, and only they can be made to ask on another's behalf. */
  private allowsOrigin({ headers: { origin, host } }: IncomingMessage): boolean {
    const { origins, host: listening } = this.options;
    if (origin === undefined) return true;
    if (origins) return origins.includes("*") || origins.includes(origin);
    const from = hostnameOf(origin);
    return isLoopback(from) || (!isLoopback(listening) && from !== "" && from === hostnameOf(`http://${host}`));
  }

  private mayJoin(address: string): boolean {
    const { joins } = this;
    const { joinsPerMinute } = this.options.limits;
    if (isLoopback(address)) return true;
    if (joins.size >= MAX_ADDRESSES) joins.clear();
    if (!joins.has(address)) joins.set(address, new Allowance(joinsPerMinute / 60, joinsPerMinute, performance.now()));
    return joins.get(address)!.spend(1, performance.now());
  }
}
