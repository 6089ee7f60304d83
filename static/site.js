// Behaviour that any page can ask for with a data attribute. Listeners sit on the document, so they survive htmx swaps.

const root = document.documentElement;
const YEAR_IN_SECONDS = 365 * 24 * 3600;

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

// A cookie lets the server send the next page already in the chosen theme.
on("click", "[data-switch-theme]", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
});

on("submit", "form", (form, event) => {
  const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The second half of a double click would send the form again.
on("click", "form[method=post] button", (_, event) => event.detail > 1 && event.preventDefault());

on("change", "form[data-submit-on-change]", (form) => form.requestSubmit());

on("change", "[data-check-all]", (master) => {
  for (const box of master.closest("table").querySelectorAll("tbody tr:not([hidden]) [type=checkbox]")) {
    box.checked = master.checked;
  }
});

on("input", "[data-filter-rows]", (input) => {
  const wanted = input.value.trim().toLowerCase();
  for (const row of document.querySelectorAll(`${input.dataset.filterRows} tbody tr`)) {
    row.hidden = !row.textContent.toLowerCase().includes(wanted);
  }
});

on("focusin", "#secret", (input) => input.select());

// navigator.clipboard is missing on plain http, which a team server on a local network may well use.
on("click", "[data-copied]", (button) => {
  document.getElementById("secret").select();
  if (document.execCommand("copy")) button.textContent = button.dataset.copied;
});

// A secret comes in the answer to a post. Reloading must not repeat that, and make another.
if (document.getElementById("secret")) history.replaceState(null, "");

// A refused form comes back scrolled to the top, and the field at fault may be further down.
document.querySelector("form[method=post] [aria-invalid=true]")?.focus();

// On a narrow screen the tabs scroll sideways.
const tab = document.querySelector(".project-bar [aria-current]");
const bar = tab?.closest("nav");
bar?.scrollTo({ left: tab.offsetLeft - (bar.clientWidth - tab.offsetWidth) / 2 });

document.addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    menu.open = menu.contains(event.target);
  }
});

on("keydown", "details.menu[open]", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  document.getElementById("request-failed").hidden = Boolean(detail.successful);
});
