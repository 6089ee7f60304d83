// Refuse an upload that is past the limits before it is sent, and show that a long one is under way.

const form = document.querySelector("[data-upload]");
const input = form.elements.files;
const bar = form.querySelector("progress");

input.addEventListener("change", () => {
  const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  const fits = input.files.length <= Number(input.dataset.mostFiles) && bytes <= Number(input.dataset.mostBytes);
  input.setCustomValidity(fits ? "" : input.dataset.refusal);
  if (!fits) input.reportValidity();
});

form.addEventListener("submit", () => (bar.hidden = false));
addEventListener("pageshow", () => (bar.hidden = true));
