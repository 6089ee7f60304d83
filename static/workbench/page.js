// What the server put in the page: its data, its translated strings, and small helpers to build on them.

export const find = (selector, root = document) => root.querySelector(selector);
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];

export const data = JSON.parse(find("#bench-data").textContent);

const strings = Object.fromEntries(
  findAll(".wb-strings").flatMap(({ content }) => [...content.children].map((node) => [node.dataset.string, node.textContent])),
);

/** The template's string of that name, with its `{gaps}` filled. */
export function say(name, values = {}) {
  return strings[name].replace(/\{(\w+)\}/g, (_, gap) => values[gap]);
}

/** A new element. Strings among the children become text, never markup. */
export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** Set properties, skipping those that already hold: even writing the same text costs a layout and a repaint. */
export function update(node, properties) {
  for (const [name, value] of Object.entries(properties)) if (String(node[name]) !== String(value)) node[name] = value;
  return node;
}

/** Make `node` show a label by letter and colour; "" is the empty box of an unlabelled article. */
export function showLabel(node, value) {
  return update(node, { className: `chip chip-${value}`, textContent: value });
}

export const chip = (value) => showLabel(make("span"), value);

export const tag = (className, text) => make("span", { className }, text);

/** Tell what just happened, in the line that screen readers announce. */
export function announce(...parts) {
  find("#announcer").replaceChildren(...parts);
}
