import type { IncomingMessage, RequestListener, Server, ServerResponse } from "node:http";
import { Allowance, type ServerLimits } from "./limits.js";

/** The most bytes in a request to join. */
const MAX_BODY = 16_384;
const JOIN_PATH = /^\/matchmake\/(create|joinOrCreate|joinById)\/\w+(\?|$)/;
const SOCKET_PATH = /^\/[\w-]+\/\w+\?/;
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

export interface FrontDoorOptions {
  host: string;
  origins: readonly string[] | undefined;
  limits: ServerLimits;
  health(): { status: string };
}

/** Sees every request before Colyseus does, which by itself would answer any page at any rate. */
export class FrontDoor {
  private readonly joins = new Map<string, Allowance>();
  private readonly connections = new Map<string, number>();

  constructor(private readonly options: FrontDoorOptions) {}

  /** Takes over a server's requests, and passes on those that may go on. */
  guard(server: Server): void {
    const inner = server.listeners("request") as RequestListener[];
    server.removeAllListeners("request");
    server.on("request", (request, response) => {
      if (!this.answer(request, response)) for (const listener of inner) listener(request, response);
    });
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

  /** False if the request is for Colyseus. */
  private answer(request: IncomingMessage, response: ServerResponse): boolean {
    const { method, url = "", headers } = request;
    const reply = (status: number, body: object): true => {
      // So that a page can read why it was refused.
      const cors = headers.origin
        ? { "access-control-allow-origin": headers.origin, "access-control-allow-credentials": "true" }
        : {};
      response.writeHead(status, {
        "content-type": "application/json",
        connection: "close",
        ...(url === "/health" ? {} : cors),
      });
      response.end(JSON.stringify(body));
      return true;
    };
    const refuse = (code: number, error: string): true => reply(code, { code, error });

    if (url === "/health") {
      const health = this.options.health();
      return reply(health.status === "ok" ? 200 : 503, health);
    }
    if (!JOIN_PATH.test(url)) return refuse(404, "This is a Sprocket server. Give its address to playOnline().");
    if (method === "OPTIONS") return false;
    if (!this.allowsOrigin(request))
      return refuse(403, `Pages from ${headers.origin} are not among the server's origins.`);
    if (
      method !== "POST" ||
      !(Number(headers["content-length"]) <= MAX_BODY) ||
      !URL.canParse(`http://${headers.host}`)
    ) {
      return refuse(400, `A request to join is a POST of up to ${MAX_BODY} bytes.`);
    }
    return this.mayJoin(addressOf(request))
      ? false
      : refuse(429, "There have been too many requests from this address.");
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
