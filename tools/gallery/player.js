// The script of every example's own page. It runs the example, and opens the inspector on the `game` that it exports.
// webpack and esbuild both read the first import as a pattern, and split the examples apart.

const canvas = document.querySelector("canvas");
const loading = import(`../../examples/${canvas.dataset.example}/main.ts`);
let open;

/** Only a focused canvas keeps the keys that its game has no use for from scrolling the gallery. */
function focusCanvas() {
  if (document.hasFocus() && document.activeElement === document.body) canvas.focus({ preventScroll: true });
}
addEventListener("focus", focusCanvas);
void loading.then(focusCanvas);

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
