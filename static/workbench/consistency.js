// The supervisor's screen: one list of differences, with each annotator's label and note beside the article.

import { Bench } from "./bench.js";
import { chip, data, find, make, say, tag, update } from "./page.js";

const CATCH_UP_MS = 15_000;

const manyTopics = new Set(Object.values(data.rounds).map((round) => round.topic)).size > 1;

class Consistency extends Bench {
  #described;

  rowsOf() {
    return data.rows;
  }

  waits(row) {
    return (!row.unanimous || Boolean(this.ledger.state(row.id).stale)) && super.waits(row);
  }

  /** The server refuses a decision on labels that have changed since this page showed them. */
  extras(row) {
    return { seen: row.votes };
  }

  drawRow(row) {
    const { value, stale } = this.ledger.state(row.id);
    const final = chip(value || (stale ? "" : row.unanimous));
    final.classList.toggle("unanimous", !value);
    return [
      make("span", { className: "wb-pair" }, ...row.labels.map((label) => chip(label.value))),
      make("span", { className: "wb-arrow", ariaHidden: true }, "→"),
      final,
      this.title(row),
      this.ledger.refusals.has(row.id) && tag("badge error", say("refused-tag")),
      stale && tag("badge warning", say("stale-tag")),
      row.labels.some((label) => label.note) && tag("badge info", say("note-tag")),
      manyTopics && tag("wb-date wb-topic-name", data.rounds[row.round].name),
    ].filter(Boolean);
  }

  drawFrame() {
    const waiting = data.rows.filter((row) => this.waits(row)).length;
    find(".wb-read").textContent = say("left", { count: waiting, total: data.rows.length });
    Object.assign(find(".wb-head progress"), { value: data.rows.length - waiting, max: data.rows.length });

    const row = this.pane.list.current;
    const { value, stale, by } = this.ledger.state(row.id);
    const decided = stale ? say("stale", { value: stale }) : value && by ? say("decided-by", { name: by }) : "";
    update(find("#decided"), { textContent: decided });
    if (row === this.#described) return;
    this.#described = row;
    const { name, scope, keywords, number } = data.rounds[row.round];
    find("#topic-name").textContent = name;
    find("#round-number").textContent = say("round", { number });
    find("#scope").textContent = scope;
    find("#keywords").replaceChildren(...keywords.map((keyword) => tag("keyword", keyword)));
    find("#verdicts").replaceChildren(...row.labels.map(verdict));
  }

  finished() {
    find("#finished").showModal();
  }
}

function verdict({ letter, value, note }) {
  return make(
    "div",
    { className: "wb-opinion" },
    make("b", {}, letter),
    chip(value),
    tag("muted", say(`label-${value}`)),
    make("p", {}, note),
  );
}

const bench = new Consistency();

// A fresh list must not bring back what is still in the queue.
async function reload() {
  await bench.queue.drained();
  location.assign(data.urls.after);
}

bench.start({ reload });

// Pass over what other supervisors decide meanwhile. What is being read stays as it was: if it changed just before
// a key press, that key would overwrite their decision, where it should be refused.
const notInHand = (candidate) => !bench.pane.list.selection.some((row) => row.id === candidate);
setInterval(() => document.hidden || bench.refresh(notInHand), CATCH_UP_MS);
