// The pages of the manual and the API reference.

const COPIED_MS = 1500;

const contents = document.querySelector("#contents");
const current = contents.querySelector("[aria-current=page]");
if (current) contents.scrollTop = current.offsetTop - contents.clientHeight / 2;

for (const button of document.querySelectorAll("pre > button")) {
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.innerText);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
  });
}
