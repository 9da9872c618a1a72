/**
 * Gives the keyboard back to the game after the mouse has used the panel: Space must not press a button again, nor an
 * arrow change a list. Someone who came to the panel by Tab keeps it.
 */
export function returnKeys(panel: HTMLElement, canvas: HTMLCanvasElement): void {
  let hasTabbed = false;
  const giveBack = (): void => void (hasTabbed || canvas.focus({ preventScroll: true }));

  panel.addEventListener("pointerdown", () => (hasTabbed = false));
  panel.addEventListener("keyup", ({ key }) => (hasTabbed ||= key === "Tab"));
  // A list that lost the focus would close.
  panel.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && !(target instanceof HTMLSelectElement)) giveBack();
  });
  panel.addEventListener("change", giveBack);
  // No event tells of a list that was closed unchanged.
  panel.addEventListener("keydown", (event) => {
    const isForBrowser = event.key === "Tab" || event.ctrlKey || event.metaKey || event.altKey;
    if (hasTabbed || isForBrowser || !(event.target instanceof HTMLSelectElement)) return;
    event.preventDefault();
    giveBack();
    canvas.dispatchEvent(new KeyboardEvent(event.type, event));
  });
}
