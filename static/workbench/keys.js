// Keys and buttons. The template binds both to named actions, so the list of keys on screen is the list that works.

import { find, findAll } from "./page.js";

const BY_POSITION = { Slash: "/", Period: ".", BracketLeft: "[", BracketRight: "]", Space: "space" };
const FIELD = "textarea, select, input:not([type=radio], [type=checkbox])";

/** Whether an input method is using this key press. Safari reports the confirming Enter only by its code. */
export const composing = (event) => event.isComposing || event.keyCode === 229;

/** The key's name whatever Caps Lock says. Under an input method or a non-Latin layout, its position decides. */
function nameOf({ key, code, shiftKey, ctrlKey, metaKey }) {
  const readable = /^[!-~]+$/.test(key) && !["Process", "Unidentified", "Dead"].includes(key);
  let name = readable ? key.toLowerCase() : (BY_POSITION[code] ?? code.replace(/^(Key|Digit)/, "").toLowerCase());
  if (!readable && shiftKey && name === "/") name = "?";
  // Some layouts need Shift for digits and signs, so it counts only with letters and named keys.
  const shifted = shiftKey && /^[a-z]/.test(name);
  return `${ctrlKey || metaKey ? "ctrl+" : ""}${shifted ? "shift+" : ""}${name}`;
}

/** Whether the focused control needs this key for itself. */
function taken({ target }, name) {
  if (target.closest(FIELD)) return true;
  return ["space", "enter"].includes(name) && target.closest("button, a, summary") !== null;
}

export function bind(actions) {
  const run = ({ action, argument }) => actions[action](argument);
  const bindings = new Map(
    findAll("[data-keys]").flatMap(({ dataset }) => dataset.keys.split(" ").map((name) => [name, dataset])),
  );

  addEventListener("keydown", (event) => {
    if (event.altKey || !event.key) return;
    const name = nameOf(event);
    const binding = bindings.get(name);
    if (!binding || taken(event, name) || find("#bench.covered")) return;
    const dialog = find("dialog[open]");
    // Over a dialog, only the key that opened it acts: it closes it again.
    if (dialog && dialog.id !== binding.argument) return;
    event.preventDefault();
    if (event.repeat && !("repeats" in binding)) return;
    if (dialog) dialog.close();
    else run(binding);
  });

  addEventListener("click", (event) => {
    const button = event.target.closest("button[data-action]");
    if (!button) return;
    const dialog = button.closest("dialog");
    dialog?.close();
    // After a click, Space must scroll the article, not press the button again.
    if (event.detail || dialog) actions.focus();
    run(button.dataset);
  });
}
