/** Calls `listener` with the URL of each file that a dev server reports as changed. Returns the way to stop. */
export function watchFileChanges(listener: (url: string) => void): () => void {
  const report = (event: Event): void => {
    listener(new URL((event as CustomEvent<{ url: string }>).detail.url, document.baseURI).href);
  };
  globalThis.addEventListener?.("sprocket:change", report);
  return () => globalThis.removeEventListener?.("sprocket:change", report);
}

let socket: WebSocket | undefined;

/** Passes on what webpack's dev server says of changed files, as the event above. */
export function relayFileChanges(): void {
  if (socket) return;
  socket = new WebSocket(new URL("/ws", location.href).href.replace(/^http/, "ws"));
  socket.addEventListener("message", (event: MessageEvent<string>) => {
    const { type, data } = JSON.parse(event.data) as { type: string; data: string };
    if (type === "asset-changed") dispatchEvent(new CustomEvent("sprocket:change", { detail: { url: data } }));
  });
}

export function reloadPage(): void {
  location.reload();
}
