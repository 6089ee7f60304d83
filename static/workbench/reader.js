// The article under a list's cursor, and the note that goes with its label.

import { composing } from "./keys.js";
import { line, paragraphs } from "./marks.js";
import { find, findAll, make, say, showLabel, update } from "./page.js";

export const languageTag = (lang) => (lang === "zh" ? "zh-Hans" : lang);

export const copiesOf = ({ copies }) => (copies ? say(copies > 1 ? "copies" : "one-copy", { count: copies }) : "");

export class Reader {
  #row;
  #drawn = [];
  #noteAtFocus = "";
  #scrolled = false;

  /** `saveNote(row, note)` hears a finished note, and `leaveNote()` that the keys may go back to the list. */
  constructor(pane, { saveNote, leaveNote }) {
    this.pane = pane;
    this.saveNote = saveNote;
    this.article = find(".wb-article", pane);
    this.article.addEventListener("scroll", () => (this.#scrolled = this.article.scrollTop > 0));
    this.note = find(".wb-note input", pane);
    this.note.addEventListener("focus", () => (this.#noteAtFocus = this.note.value));
    this.note.addEventListener("blur", () => this.#keepNote());
    this.note.addEventListener("keydown", (event) => {
      if (!composing(event) && ["Enter", "Escape"].includes(event.key)) leaveNote();
    });
    // A half-written note is work too.
    addEventListener("pagehide", () => this.#keepNote());
    document.addEventListener("visibilitychange", () => this.#keepNote());
  }

  /** `text` is undefined while it loads; `hits` are the search's marks in it. */
  show(row, state, text, hits, failing) {
    if (row !== this.#row) {
      this.#keepNote();
      // Setting it forces a layout, so not when it is at the top already.
      if (this.#scrolled) this.article.scrollTop = 0;
    }
    this.pane.classList.toggle("vacant", !row);
    if (row) this.#showState(state, row !== this.#row);
    this.#row = row;
    const drawn = [row, text, hits, !text && failing];
    if (row && drawn.some((part, index) => part !== this.#drawn[index])) this.#draw(row, text, hits, failing);
    this.#drawn = drawn;
  }

  scroll(direction) {
    this.#scrolled = true;
    this.article.scrollBy({ top: direction * 0.85 * this.article.clientHeight });
  }

  /** Scroll to the next mark that is out of view, or else back to the first. */
  nextMark() {
    const { top, bottom, height } = this.article.getBoundingClientRect();
    const marks = findAll(".wb-text mark", this.article).map((mark) => mark.getBoundingClientRect());
    const next = marks.find((mark) => mark.bottom > bottom + 1) ?? marks[0];
    this.#scrolled = true;
    if (next) this.article.scrollBy({ top: next.top - top - height / 4 });
  }

  editNote() {
    this.pane.classList.add("noting");
    this.note.focus();
  }

  #showState({ value, note }, moved) {
    showLabel(find(".wb-verdict .chip", this.pane), value);
    if (moved || document.activeElement !== this.note) this.#noteAtFocus = update(this.note, { value: note }).value;
    this.pane.classList.toggle("noting", Boolean(note) || document.activeElement === this.note);
  }

  #keepNote() {
    if (document.activeElement !== this.note) this.pane.classList.toggle("noting", Boolean(this.note.value.trim()));
    if (!this.#row || this.note.value === this.#noteAtFocus) return;
    this.#noteAtFocus = this.note.value;
    this.saveNote(this.#row, this.note.value.trim().toWellFormed().replaceAll("\0", ""));
  }

  #draw(row, text, hits, failing) {
    const [title, facts, body] = ["h2", ".wb-facts", ".wb-text"].map((part) => find(part, this.article));
    for (const part of [title, body]) update(part, { lang: languageTag(row.lang) });
    const marks = (field) => ({
      keywords: text.marks[field],
      hits: hits?.[field],
      links: text.links.filter((link) => link.field === field),
    });
    title.replaceChildren(...(text ? line(text.title, marks("title")) : [row.title]));
    title.hidden = !title.textContent;
    const keywords = text && say("keywords", { count: text.marks.title.length + text.marks.text.length });
    facts.replaceChildren(...[row.date, text?.source, text?.uid, copiesOf(row), keywords].filter(Boolean).map((fact) => make("span", {}, fact)));
    if (text) return body.replaceChildren(...paragraphs(text.text, marks("text")).map((nodes) => make("p", {}, ...nodes)));
    const why = text === null ? "text-gone" : failing ? "text-offline" : "text-loading";
    body.replaceChildren(make("p", { className: "wb-absent", lang: document.documentElement.lang }, say(why)));
  }
}
