// A list of candidates with a cursor and a range. Only the rows in view exist in the page, so any length is as quick.

import { find, make, update } from "./page.js";

const ROWS_AHEAD = 2;
const SPARE_ROWS = 5;

export class List {
  /** The rows that pass the filter, the one at the cursor, and the other end of the range if there is one. */
  shown = [];
  current;
  anchor;
  #nodes = new Map();
  #moved = true;
  /** The scroll position, kept here because asking the browser for it forces a layout. */
  #top = 0;

  /** `draw(row)` gives a row's contents, anew whenever `look(row)` changes; `pick(row, event)` hears a click. */
  constructor(box, rows, { draw, look, pick }) {
    Object.assign(this, { box, rows, draw, look, shown: rows, current: rows[0] });
    this.sheet = find(".wb-sheet", box);
    box.addEventListener("scroll", () => {
      if (Math.abs(box.scrollTop - this.#top) < 1) return;
      this.#top = box.scrollTop;
      this.#paint();
    });
    box.addEventListener("mousedown", (event) => event.shiftKey && event.preventDefault());
    box.addEventListener("click", (event) => {
      const row = event.target.closest(".wb-row")?.row;
      if (row) pick(row, event);
    });
    new ResizeObserver(() => {
      this.height = box.clientHeight;
      this.#top = box.scrollTop;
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

  /** After a move, scroll the cursor into view with a little of what comes next. A mere save scrolls nothing. */
  show() {
    const { box, rowHeight, height } = this;
    const length = this.shown.length * rowHeight;
    update(this.sheet.style, { height: `${length}px` });
    const margin = Math.min(ROWS_AHEAD * rowHeight, (height - rowHeight) / 2);
    const row = this.index * rowHeight;
    const near = Math.min(Math.max(this.#top, row + rowHeight + margin - height), row - margin);
    const top = this.#moved && height ? Math.max(0, Math.min(near, length - height)) : this.#top;
    const scrolls = top !== this.#top;
    this.#top = top;
    this.#moved = false;
    this.#paint();
    if (scrolls) box.scrollTop = top;
  }

  #paint() {
    const { box, rowHeight, shown } = this;
    const first = Math.max(0, Math.floor(this.#top / rowHeight) - SPARE_ROWS);
    const inView = shown.slice(first, first + Math.ceil(this.height / rowHeight) + 2 * SPARE_ROWS);
    const selected = new Set(this.selection);
    const nodes = new Map(inView.map((row) => [row.id, this.#nodes.get(row.id) ?? this.#node(row)]));
    for (const [candidate, node] of this.#nodes) if (!nodes.has(candidate)) node.remove();
    let place = this.sheet.firstChild;
    [...nodes.values()].forEach((node, offset) => {
      if (node === place) place = node.nextSibling;
      else this.sheet.insertBefore(node, place);
      const look = this.look(node.row);
      if (look !== node.look) node.replaceChildren(...this.draw(node.row));
      node.look = look;
      update(node.style, { top: `${(first + offset) * rowHeight}px` });
      node.classList.toggle("current", node.row === this.current);
      update(node, { ariaSelected: selected.has(node.row), ariaPosInSet: first + offset + 1, ariaSetSize: shown.length });
    });
    this.#nodes = nodes;
    const current = nodes.get(this.current?.id);
    if (current) box.setAttribute("aria-activedescendant", current.id);
    else box.removeAttribute("aria-activedescendant");
  }

  #node(row) {
    return make("div", { className: "wb-row", id: `row-${row.id}`, role: "option", row });
  }
}
