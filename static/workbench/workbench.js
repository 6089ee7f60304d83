// The annotator's screen: a Chinese and an English list, with filters, search, counts and submitting.

import { Bench } from "./bench.js";
import { composing } from "./keys.js";
import { announce, chip, data, find, findAll, say, tag, update } from "./page.js";
import { copiesOf } from "./reader.js";
import { get } from "./server.js";
import { offerSubmit } from "./submit.js";

const TYPING_MS = 180;

const filter = find("#filter");
const search = find("#search");

class Workbench extends Bench {
  rowsOf(pane) {
    return data.rows.filter((row) => row.lang === pane.dataset.lang);
  }

  drawRow(row) {
    const { value, note } = this.ledger.state(row.id);
    return [
      chip(value),
      this.title(row),
      this.ledger.refusals.has(row.id) && tag("badge error", say("refused-tag")),
      note && tag("badge info", say("note-tag")),
      row.copies && tag("badge", copiesOf(row)),
      row.date && tag("wb-date", row.date),
    ].filter(Boolean);
  }

  /** How many of the rows there are, how many are read, and how many have each label. */
  count(rows) {
    const counts = { total: rows.length, read: 0, Y: 0, N: 0, U: 0, I: 0 };
    for (const row of rows) {
      const { value } = this.ledger.state(row.id);
      if (!value) continue;
      counts.read++;
      counts[value]++;
    }
    return counts;
  }

  drawFrame() {
    const progress = (element, { read, total }, text) => {
      update(find(".wb-read", element), { textContent: text });
      update(find("progress", element), { value: read, max: total || 1 });
    };
    for (const { element, list } of this.panes) {
      const counts = this.count(list.rows);
      const hidden = list.shown.length < list.rows.length;
      progress(element, counts, say("read", counts));
      for (const cell of findAll("[data-count]", element)) update(cell, { textContent: counts[cell.dataset.count] });
      update(find(".wb-shown", element), { textContent: hidden ? say("shown", { count: list.shown.length }) : "" });
    }
    const all = this.count(data.rows);
    const link = find(".wb-topics [aria-current]:has(progress)");
    if (link) progress(link, all, `${all.read}/${all.total}`);
    find("#open-submit").classList.toggle("primary", all.read === all.total);
  }

  finished() {
    const { read, total } = this.count(data.rows);
    if (read === total) openSubmit();
    else announce(say("filter-finished"));
  }

  applyFilter() {
    const wanted = filter.value;
    const passes = ({ value, note }) => ({ all: true, unlabelled: !value, noted: Boolean(note) })[wanted] ?? value === wanted;
    for (const { list } of this.panes) {
      list.filter((row) => passes(this.ledger.state(row.id)) && (!this.hits || row.id in this.hits));
    }
    if (!this.pane.list.current) this.pane = this.panes.find(({ list }) => list.current) ?? this.pane;
    filter.classList.toggle("on", wanted !== "all");
    this.draw();
  }

  async applySearch() {
    const query = search.value.trim();
    let hits = null;
    try {
      if (query) ({ hits } = await get(data.urls.search, { q: query }));
    } catch (trouble) {
      return announce(trouble.message || say("search-offline"));
    }
    if (query !== search.value.trim()) return;
    this.hits = hits;
    this.applyFilter();
    announce(hits ? say("found", { count: Object.keys(hits).length }) : "");
  }

  /** Show it in the other list, and leave the keys where they are: the point is to compare. */
  showSimilar() {
    const similar = this.rows.get(this.pane.list.current?.similar);
    if (!similar) return announce(say("no-similar"));
    this.paneOf(similar).list.go(similar);
    // A narrow screen shows one language at a time.
    this.go(this.paneOf(similar).list.box.clientHeight ? undefined : similar);
    announce(say("similar"), " ", this.title(similar));
  }

  /** The first unlabelled article after the one that was labelled last, on whichever device. */
  whereLeftOff() {
    const last = this.rows.get(this.queue.waiting.findLast((write) => this.rows.has(write.candidate))?.candidate ?? data.last);
    if (!last) return this.pane.list.current;
    const { list } = this.paneOf(last);
    list.go(last);
    return [last, ...list.onward, ...data.rows].find((row) => this.waits(row)) ?? last;
  }
}

const bench = new Workbench();
const openSubmit = offerSubmit(bench);

function openTopic(distance) {
  const links = findAll(".wb-topics a");
  links[links.findIndex((link) => link.hasAttribute("aria-current")) + Number(distance)]?.click();
}

function cycleFilter(distance) {
  filter.selectedIndex = (filter.selectedIndex + Number(distance) + filter.length) % filter.length;
  bench.applyFilter();
  bench.focus();
  announce(filter.selectedOptions[0].textContent);
}

/** Drop the range, or with none, the search and the filter. */
function cancel() {
  if (bench.pane.list.anchor) return bench.go(bench.pane.list.current);
  search.value = "";
  filter.value = "all";
  bench.applySearch();
  bench.focus();
}

let typing;
function searchSoon(event) {
  clearTimeout(typing);
  if (!event.isComposing) typing = setTimeout(() => bench.applySearch(), TYPING_MS);
}

search.addEventListener("input", searchSoon);
search.addEventListener("compositionend", searchSoon);
search.addEventListener("keydown", async (event) => {
  if (composing(event) || !["Enter", "Escape"].includes(event.key)) return;
  if (event.key === "Escape") search.value = "";
  clearTimeout(typing);
  // The keys stay in the field until the list is the one that they would act on.
  await bench.applySearch();
  bench.focus();
});
// Chosen by mouse, the filter hands the keys back; chosen by arrow keys, it keeps them for the next arrow.
let byPointer = false;
filter.addEventListener("pointerdown", () => (byPointer = true));
filter.addEventListener("blur", () => (byPointer = false));
filter.addEventListener("change", () => {
  bench.applyFilter();
  if (byPointer) bench.focus();
});

bench.start(
  {
    language: (index) => bench.activate(bench.panes[index]),
    similar: () => bench.showSimilar(),
    search: () => search.select(),
    filter: cycleFilter,
    topic: openTopic,
    submit: openSubmit,
    cancel,
  },
  () => bench.whereLeftOff(),
);
find(".wb-topics [aria-current]").scrollIntoView({ block: "nearest" });
if (location.hash === "#submitted") {
  announce(say("submitted"));
  history.replaceState(null, "", location.pathname);
}
