// Copy the annotators' proposed names and keywords into the topic's form, and show which are in it.

const form = document.querySelector("main form");
const buttons = document.querySelectorAll("[data-name-for], [data-keyword-for]");

const inputOf = (button) => form.elements[button.dataset.nameFor ?? button.dataset.keywordFor];
const keywordsIn = (input) => input.value.split(/[,，、]/).map((word) => word.trim()).filter(Boolean);

function isUsed(button) {
  const input = inputOf(button);
  return button.dataset.nameFor ? input.value === button.textContent : keywordsIn(input).includes(button.textContent);
}

function showUsed() {
  for (const button of buttons) button.setAttribute("aria-pressed", isUsed(button));
}

function use(button) {
  const input = inputOf(button);
  const word = button.textContent;
  if (button.dataset.nameFor) {
    input.value = word;
  } else {
    const others = keywordsIn(input).filter((keyword) => keyword !== word);
    input.value = (isUsed(button) ? others : [...others, word]).join(", ");
  }
  showUsed();
}

for (const button of buttons) button.addEventListener("click", () => use(button));
form.addEventListener("input", showUsed);
showUsed();
