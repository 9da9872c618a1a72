// The script of every example's own page. It runs the example, and opens the inspector on the `game` that it exports.
// webpack and esbuild both read the first import as a pattern, and split the examples apart.

const loading = import(`../../examples/${document.querySelector("canvas").dataset.example}/main.ts`);
let open;

// Until the canvas has been clicked, a key that the game has no use for would scroll the gallery around it.
addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (event.target === document.body && !isShortcut && /^(Space|Arrow|Page|Home|End)/.test(event.code)) {
    event.preventDefault();
  }
});

/** The gallery's button calls it. */
globalThis.toggleInspector = async () => {
  const [example, { openInspector }] = await Promise.all([loading, import("sprocket2d/inspector")]);
  // An example may have made a new game since, and the old one took its inspector with it.
  const { game } = example;
  const wasOpen = open?.game === game;
  open?.inspector.close();
  open = wasOpen ? undefined : { game, inspector: openInspector(game) };
};

if (new URLSearchParams(location.search).has("inspector")) void globalThis.toggleInspector();
