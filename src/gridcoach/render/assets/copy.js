// Buttons that copy their text, and say so for a moment.

const COPIED_MILLISECONDS = 1500;

onEach("click", "button.copy", async (button) => {
  await navigator.clipboard.writeText(button.dataset.text);
  button.classList.add("done");
  button.ariaLabel = button.dataset.done;
  setTimeout(() => {
    button.classList.remove("done");
    button.ariaLabel = button.title;
  }, COPIED_MILLISECONDS);
});
