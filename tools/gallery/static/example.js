// The page around an example.

const stage = document.querySelector("iframe");

function focusGame() {
  stage.contentWindow.focus();
  stage.contentDocument.querySelector("canvas")?.focus();
}

document.querySelector("#inspect").addEventListener("click", async () => {
  await stage.contentWindow.toggleInspector?.();
  focusGame();
});

// An online game keeps its room in its address.
document.querySelector("#fill").addEventListener("click", ({ currentTarget }) => {
  currentTarget.hash = stage.contentWindow.location.hash;
});
