/** Calls `listener` with the URL of each file that a dev server reports as changed. Returns the way to stop. */
export function watchFileChanges(listener: (url: string) => void): () => void {
  const report = (event: Event): void => {
    listener(new URL((event as CustomEvent<{ url: string }>).detail.url, document.baseURI).href);
  };
  globalThis.addEventListener?.("sprocket:change", report);
  return () => globalThis.removeEventListener?.("sprocket:change", report);
}

const REDIAL_MILLISECONDS = 3000;

/** Passes on what webpack's dev server says of changed files, as the event above. */
export function relayFileChanges(): void {
  const socket = new WebSocket(new URL("/ws", location.href).href.replace(/^http/, "ws"));
  socket.addEventListener("message", (event: MessageEvent<string>) => {
    const { type, data } = JSON.parse(event.data) as { type: string; data: string };
    if (type === "asset-changed") dispatchEvent(new CustomEvent("sprocket:change", { detail: { url: data } }));
  });
  // The server hangs up on a page that is a second late to answer it, as on a busy machine.
  let wait = REDIAL_MILLISECONDS;
  socket.addEventListener("open", () => (wait = 0));
  socket.addEventListener("close", () => setTimeout(relayFileChanges, wait));
}
