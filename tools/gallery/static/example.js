// The page around an example.

const stage = document.querySelector("iframe");

document.querySelector("#inspect").addEventListener("click", async () => {
  await stage.contentWindow.toggleInspector?.();
  stage.contentWindow.focus();
});

// An online game keeps its room in its address.
document.querySelector("#fill").addEventListener("click", ({ currentTarget }) => {
  currentTarget.hash = stage.contentWindow.location.hash;
});
