// What the workbench and the consistency view share: lists over readers, and one key to judge and move on.

import { explainWords, hideGloss } from "./gloss.js";
import { bind } from "./keys.js";
import { Ledger } from "./ledger.js";
import { List } from "./list.js";
import { line } from "./marks.js";
import { announce, chip, data, find, findAll, make, say, update } from "./page.js";
import { Queue } from "./queue.js";
import { languageTag, Reader } from "./reader.js";
import { showRefusals } from "./refusals.js";
import { SavingStatus } from "./saving.js";
import { get } from "./server.js";
import { Texts } from "./texts.js";

const READ_AHEAD = 12;
const RETRY_MS = 5000;
const PLACE = "cursor";

/** A screen extends this with `rowsOf`, `drawRow`, `drawFrame` and `finished`, then calls `start`. */
export class Bench {
  rows = new Map(data.rows.map((row) => [row.id, row]));
  queue = new Queue(data.urls.writes, data.owner);
  ledger = new Ledger(this.queue, (candidate) => this.extras(this.rows.get(candidate)));
  status = new SavingStatus(this.queue, this.ledger);
  texts = new Texts(data.urls.texts, () => this.panes.flatMap((pane) => pane.list.rows.map((row) => row.id)));
  /** A submitted round can be read but not changed. */
  frozen = Boolean(data.frozen);
  /** By candidate, where the search's words occur; null with no search. */
  hits = null;
  /** Whether plain moves and taps extend the range, for those with no Shift key to hold. */
  #selecting = false;
  #retry;
  #drawing = false;
  #wantsFocus = false;

  /** `actions` add to the keys' own; `firstRow()`, if given, says where a first visit begins. */
  start(actions, firstRow) {
    this.panes = findAll(".wb-pane").map((element) => this.#makePane(element));
    this.pane = this.panes.find((pane) => pane.list.current) ?? this.panes[0];
    this.ledger.load(data);
    this.queue.resume();

    for (const { list } of this.panes) list.current = list.rows.find((row) => this.waits(row)) ?? list.current;
    const place = this.rows.get(history.state?.[PLACE]) ?? firstRow?.();
    if (place) this.#place(place);

    const openRefusals = showRefusals(this);
    this.ledger.addEventListener("change", () => this.draw());
    // A refusal may mean that the round has been closed from elsewhere.
    this.queue.addEventListener("answered", ({ detail }) => detail.some(([, answer]) => answer.reason) && this.refresh());
    this.texts.addEventListener("change", () => this.#drawReaders());
    bind({ ...this.#actions(), refusals: openRefusals, ...actions });
    explainWords(data.urls.glosses);
    addEventListener("focus", () => this.refresh());
    addEventListener("online", () => this.refresh());
    addEventListener("pageshow", (event) => event.persisted && location.reload());
    addEventListener("beforeunload", () => history.replaceState({ [PLACE]: this.pane.list.current?.id }, ""));
    this.go();
    // The page may have been made just before the last writes of the page that it replaced arrived.
    this.refresh();
  }

  /** Catch up with other devices and other people, on the candidates that are `wanted`. */
  async refresh(wanted = () => true) {
    try {
      const { frozen, states, refusals } = await get(data.urls.states);
      this.frozen = Boolean(frozen);
      this.ledger.load({ states: states.filter((state) => wanted(state.candidate)), refusals });
      this.status.report(null);
    } catch (trouble) {
      this.frozen ||= trouble.kind === "gone";
      this.status.report(trouble);
      this.draw();
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.refresh(wanted), RETRY_MS);
    }
  }

  /** Whether the row still needs the user's judgment. */
  waits(row) {
    return !this.ledger.state(row.id).value;
  }

  extras() {
    return {};
  }

  paneOf(row) {
    return this.panes.find((pane) => pane.list.rows.includes(row));
  }

  go(row, options) {
    if (row) this.#place(row, options);
    this.#wantsFocus = true;
    this.draw();
  }

  activate(pane) {
    this.pane.list.anchor = undefined;
    this.#selecting = false;
    this.pane = pane;
    this.go();
  }

  focus() {
    const { box } = this.pane.list;
    if (document.activeElement !== box) box.focus({ preventScroll: true });
  }

  title(row) {
    const marks = { keywords: row.marks, hits: this.hits?.[row.id]?.title };
    return make("span", { className: "wb-title", lang: languageTag(row.lang) }, ...line(row.title, marks));
  }

  /** Bring the screen up to date, once, when whatever is running has made all its changes. */
  draw() {
    if (this.#drawing) return;
    this.#drawing = true;
    queueMicrotask(() => {
      this.#drawing = false;
      this.#draw();
    });
  }

  #draw() {
    find("#bench").classList.toggle("frozen", this.frozen);
    for (const button of findAll(".wb-bar [data-changes]")) update(button, { disabled: this.frozen });
    for (const pane of this.panes) {
      pane.element.classList.toggle("active", pane === this.pane);
      update(pane.reader.note, { readOnly: this.frozen });
    }
    this.drawFrame();
    this.#drawReaders();
    for (const { list } of this.panes) list.show();
    // Only now: on a narrow screen the list may have been hidden until its pane became the active one.
    if (this.#wantsFocus) this.focus();
    this.#wantsFocus = false;
  }

  #drawReaders() {
    const ahead = [];
    for (const { list, reader } of this.panes) {
      const row = list.current;
      reader.show(row, this.ledger.state(row?.id), this.texts.get(row?.id), this.hits?.[row?.id], this.texts.failing);
      if (!row) continue;
      const { onward } = list;
      const waiting = onward.filter((other) => this.waits(other));
      ahead.push(row, this.rows.get(row.similar), ...waiting.slice(0, READ_AHEAD), ...onward.slice(0, 3), onward.at(-1));
    }
    this.texts.expect(ahead.filter(Boolean).map((row) => row.id));
  }

  #place(row, { extend = false } = {}) {
    const pane = this.paneOf(row);
    if (pane !== this.pane) this.pane.list.anchor = undefined;
    this.#selecting &&= extend && pane === this.pane;
    this.pane = pane;
    pane.list.go(row, { extend });
    const count = pane.list.selection.length;
    if (count > 1) announce(say("selected", { count }));
    hideGloss();
  }

  #makePane(element) {
    const pick = (row, event) => this.go(row, { extend: event.shiftKey || this.#selecting });
    const look = ({ id }) => {
      const { value, note, stale } = this.ledger.state(id);
      return JSON.stringify([value, Boolean(note), stale ?? "", this.ledger.refusals.has(id), this.hits?.[id]?.title]);
    };
    const pane = {
      element,
      list: new List(find(".wb-list", element), this.rowsOf(element), { draw: (row) => this.drawRow(row), look, pick }),
      reader: new Reader(element, {
        saveNote: (row, note) => this.ledger.edit([{ candidate: row.id, note }]),
        leaveNote: () => this.focus(),
      }),
    };
    // The keys always act on the pane that was last touched or tabbed into.
    for (const type of ["focusin", "click"]) {
      element.addEventListener(type, () => {
        if (pane === this.pane) return;
        this.pane.list.anchor = undefined;
        this.pane = pane;
        this.draw();
      });
    }
    return pane;
  }

  #actions() {
    const unlessFrozen = (action) => (argument) => (this.frozen ? announce(say("frozen")) : action(argument));
    const move = (extend) => (distance) => this.go(this.pane.list.neighbour(Number(distance)), { extend: extend || this.#selecting });
    return {
      label: unlessFrozen((value) => this.#label(value)),
      undo: unlessFrozen(() => this.#revisit(this.ledger.undo(), "undone", "nothing-to-undo")),
      redo: unlessFrozen(() => this.#revisit(this.ledger.redo(), "redone", "nothing-to-redo")),
      note: unlessFrozen(() => this.pane.list.current && this.pane.reader.editNote()),
      move: move(false),
      extend: move(true),
      select: () => {
        this.#selecting = !this.#selecting;
        announce(this.#selecting ? say("selecting") : "");
        this.go(this.pane.list.current, { extend: this.#selecting });
      },
      next: () => this.go(this.#nextWaiting()),
      scroll: (direction) => this.pane.reader.scroll(Number(direction)),
      mark: () => this.pane.reader.nextMark(),
      cancel: () => this.go(this.pane.list.current),
      open: (dialog) => find(`#${dialog}`).showModal(),
      focus: () => this.focus(),
    };
  }

  #nextWaiting() {
    const others = this.panes.filter((pane) => pane !== this.pane).flatMap(({ list }) => list.shown);
    return [...this.pane.list.onward, ...others].find((row) => this.waits(row));
  }

  #label(value) {
    const { list } = this.pane;
    const rows = list.selection;
    if (!rows.length) return;
    const progress = rows.some((row) => this.waits(row));
    this.ledger.edit(rows.map((row) => ({ candidate: row.id, value })));
    this.#place(rows.at(-1));
    this.#tell(value ? "labelled" : "cleared", rows);
    if (!value) return this.go();
    // Someone who goes over labelled articles moves down the list, and is not sent off to the other language.
    const next = progress ? this.#nextWaiting() : (list.onward.find((row) => this.waits(row)) ?? list.neighbour(1));
    this.go(next);
    if (!next) this.finished();
  }

  #revisit(candidates, done, nothingLeft) {
    if (!candidates?.length) return announce(say(candidates ? "changed-elsewhere" : nothingLeft));
    const rows = candidates.map((candidate) => this.rows.get(candidate));
    this.go(rows[0]);
    this.#tell(done, rows);
  }

  #tell(what, rows) {
    const [first] = rows;
    const subject = rows.length > 1 ? say("articles", { count: rows.length }) : make("span", { lang: languageTag(first.lang) }, first.title);
    announce(say(what), " ", chip(this.ledger.state(first.id).value), " ", subject);
  }
}
