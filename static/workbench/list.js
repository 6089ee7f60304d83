// A list of candidates with a cursor and a range. Only the rows in view exist in the page, so any length is as quick.

import { find, make } from "./page.js";

const ROWS_AHEAD = 2;
const SPARE_ROWS = 8;

export class List {
  /** The rows that pass the filter, the one at the cursor, and the other end of the range if there is one. */
  shown = [];
  current;
  anchor;
  #nodes = new Map();
  #moved = true;

  /** `draw(row)` gives a row's contents; `pick(row, event)` hears a click or a tap. */
  constructor(box, rows, draw, pick) {
    Object.assign(this, { box, rows, draw, shown: rows, current: rows[0] });
    this.sheet = find(".wb-sheet", box);
    box.addEventListener("scroll", () => this.#paint(), { passive: true });
    box.addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault());
    box.addEventListener("click", (event) => {
      const row = event.target.closest(".wb-row")?.row;
      if (row) pick(row, event);
    });
    new ResizeObserver(() => {
      this.height = box.clientHeight;
      this.#moved = true;
      this.show();
    }).observe(box);
    this.height = box.clientHeight;
    this.rowHeight = parseFloat(getComputedStyle(box).getPropertyValue("--row"));
  }

  get index() {
    return this.shown.indexOf(this.current);
  }

  get selection() {
    if (!this.current) return [];
    const ends = [this.index, this.anchor ? this.shown.indexOf(this.anchor) : this.index];
    return this.shown.slice(Math.min(...ends), Math.max(...ends) + 1);
  }

  /** The shown rows after the cursor, going round to those before it. */
  get onward() {
    return [...this.shown.slice(this.index + 1), ...this.shown.slice(0, Math.max(this.index, 0))];
  }

  /** Rows stay until the next call, even if a new label takes them out of the filter: nothing jumps under the eye. */
  filter(passes) {
    this.shown = this.rows.filter(passes);
    this.anchor = undefined;
    if (this.index < 0) this.current = this.shown[0];
    this.#moved = true;
    this.redraw();
  }

  /** Put the cursor on a row, bringing it back if the filter hid it. */
  go(row, { extend = false } = {}) {
    if (!this.shown.includes(row)) {
      const shown = new Set(this.shown);
      this.shown = this.rows.filter((other) => other === row || shown.has(other));
    }
    this.anchor = extend ? (this.anchor ?? this.current) : undefined;
    this.current = row;
    this.#moved = true;
  }

  neighbour(distance) {
    return this.shown[Math.max(0, Math.min(this.shown.length - 1, this.index + distance))];
  }

  /** Draw these candidates again, or all. */
  redraw(candidates = [...this.#nodes.keys()]) {
    for (const candidate of candidates) {
      const node = this.#nodes.get(candidate);
      node?.replaceChildren(...this.draw(node.row));
    }
  }

  /** After a move, scroll the cursor into view with a little of what comes next. A mere save scrolls nothing. */
  show() {
    const { box, rowHeight, height } = this;
    this.sheet.style.height = `${this.shown.length * rowHeight}px`;
    const margin = Math.min(ROWS_AHEAD * rowHeight, (height - rowHeight) / 2);
    const top = this.index * rowHeight;
    if (this.#moved) box.scrollTop = Math.min(Math.max(box.scrollTop, top + rowHeight + margin - height), top - margin);
    this.#moved = false;
    this.#paint();
  }

  #paint() {
    const { box, rowHeight, shown } = this;
    const first = Math.max(0, Math.floor(box.scrollTop / rowHeight) - SPARE_ROWS);
    const inView = shown.slice(first, first + Math.ceil(this.height / rowHeight) + 2 * SPARE_ROWS);
    const selected = new Set(this.selection);
    const nodes = new Map(inView.map((row) => [row.id, this.#nodes.get(row.id) ?? this.#node(row)]));
    for (const [candidate, node] of this.#nodes) if (!nodes.has(candidate)) node.remove();
    let place = this.sheet.firstChild;
    [...nodes.values()].forEach((node, offset) => {
      if (node === place) place = node.nextSibling;
      else this.sheet.insertBefore(node, place);
      node.style.top = `${(first + offset) * rowHeight}px`;
      node.classList.toggle("current", node.row === this.current);
      Object.assign(node, { ariaSelected: selected.has(node.row), ariaPosInSet: first + offset + 1, ariaSetSize: shown.length });
    });
    this.#nodes = nodes;
    const current = nodes.get(this.current?.id);
    if (current) box.setAttribute("aria-activedescendant", current.id);
    else box.removeAttribute("aria-activedescendant");
  }

  #node(row) {
    return make("div", { className: "wb-row", id: `row-${row.id}`, role: "option", row }, ...this.draw(row));
  }
}
