import { createGame, tilemap } from "sprocket2d";
import { type Files, mapsAmong, readDrop, readPicked } from "./dropped.js";
import { viewer } from "./scene.js";

/** Stands for the opened folder in URLs. Nothing is fetched from it. */
const ROOT = "file:///dropped/";

const canvas = document.querySelector("canvas")!;
const window = { title: "Map viewer", width: 1280, height: 720, scaling: "expand" } as const;
export const game = await createGame({
  canvas,
  config: { window, graphics: { pixel_art: true, background: "#1b1e2b" } },
});

let urls = new Map<string, string>();
let maps: string[] = [];
let shown = 0;
let latestRequest = 0;

function locate(url: string): string {
  const path = decodeURIComponent(url.replace(ROOT, ""));
  if (!urls.has(path)) throw new Error(`"${path}" is not among the files. Open a folder that has it too.`);
  return urls.get(path)!;
}

/** The engine knows the files only by the URLs that stand for them. */
function withPaths(message: string): string {
  const paths = new Map([...urls].map(([path, url]) => [url, path]));
  // The last two that referred to a file are the page and its request.
  const own = message.replace(/(\n +referred to by .*){2}$/, "");
  return own.replace(/blob:\S+\w/g, (url) => paths.get(url) ?? url).replaceAll("/dropped/", "");
}

async function show(index: number): Promise<void> {
  const request = ++latestRequest;
  shown = (index + maps.length) % maps.length;
  const path = maps[shown];
  const map = tilemap(ROOT + path.split("/").map(encodeURIComponent).join("/"), { locate });
  const caption = `${path} (${shown + 1} of ${maps.length})`;
  const problem = await game.assets.load(map).then(
    () => "",
    (error: Error) => withPaths(error.message),
  );
  if (request === latestRequest) {
    game.scenes.replace(viewer, problem ? { caption: `${caption}\n${problem}` } : { map, caption });
    await game.scenes.ready();
  }
  if (!problem) game.assets.release(map);
}

export async function open(files: Files): Promise<void> {
  // A drop or a dialog leaves the keys elsewhere.
  canvas.focus();
  const found = await mapsAmong(files);
  if (found.length === 0)
    return game.scenes.replace(viewer, { caption: "There is no Tiled or LDtk map among those files." });
  for (const url of urls.values()) URL.revokeObjectURL(url);
  urls = new Map([...files].map(([path, file]) => [path, URL.createObjectURL(file)]));
  maps = found;
  await show(0);
}

const picker = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true, hidden: true });
const button = Object.assign(document.createElement("button"), { textContent: "Open a folder…" });
button.style.cssText = "position: fixed; top: 12px; right: 12px; padding: 10px 16px; font: 16px sans-serif";
document.body.append(picker, button);
button.addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  void open(readPicked(picker.files!));
  // Or choosing the same folder again would be no change.
  picker.value = "";
});

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  void readDrop(event.dataTransfer!).then(open);
});
addEventListener("keydown", ({ code }) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[code];
  if (step && maps.length > 1) void show(shown + step);
});

game.scenes.push(viewer, {
  map: tilemap("assets/levels/meadow.tmj"),
  caption: "Drop a folder of Tiled or LDtk maps here",
});
await game.scenes.ready();
game.start();
