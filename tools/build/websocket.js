// Stands for the package "ws" in the bundled Colyseus client, which uses it only where there is no WebSocket: in Node 20.

export default function NodeWebSocket(...given) {
  const WebSocket = globalThis.process.getBuiltinModule("node:module").createRequire(import.meta.url)("ws");
  return new WebSocket(...given);
}

NodeWebSocket.OPEN = 1;
