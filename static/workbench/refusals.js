// Writes that the server could not apply: what was wanted, what stands, and a choice between the two.

import { chip, find, make, say, tag, update } from "./page.js";
import { languageTag } from "./reader.js";

// Every other reason names a state in which the round takes no writes.
const EXPLAINED = ["overtaken", "relabelled", "unknown"];

const version = ({ value, note }) => make("td", {}, chip(value), " ", tag("muted small", note));

export function showRefusals(bench) {
  const { ledger } = bench;
  const dialog = find("#refusals");
  let listed = [];
  const here = () => ledger.unanswered.filter(({ candidate }) => bench.rows.has(candidate));

  // Keeping what stands is a write too, so that the history shows the choice and no other device asks again.
  function settle(refusals, mine) {
    const edits = refusals.map(({ candidate, value, note }) => (mine ? { candidate, value, note } : { candidate }));
    ledger.edit(edits, { evenIfSame: true });
  }

  function tableRow(refusal) {
    const row = bench.rows.get(refusal.candidate);
    const choice = (name, mine) =>
      make("button", { type: "button", className: "small", disabled: bench.frozen, onclick: () => settle([refusal], mine) }, say(name));
    const title = make("div", { lang: languageTag(row.lang) }, row.title);
    return make(
      "tr",
      {},
      make("td", {}, title, make("div", { className: "muted small" }, say(`refused-${EXPLAINED.includes(refusal.reason) ? refusal.reason : "closed"}`))),
      version(refusal),
      version(ledger.state(refusal.candidate)),
      make("td", { className: "wb-choices" }, choice("use-refused", true), choice("keep-stored", false)),
    );
  }

  function draw() {
    const refusals = here();
    const elsewhere = ledger.unanswered.length - refusals.length;
    update(find("#refused-notice"), { hidden: !ledger.unanswered.length });
    if (!dialog.open) return;
    find("#refused-elsewhere").hidden = !elsewhere;
    find("#use-all-refused").disabled = bench.frozen || !refusals.length;
    if (!ledger.unanswered.length) return dialog.close();
    const now = [bench.frozen, ...refusals];
    if (now.length === listed.length && now.every((item, index) => item === listed[index])) return;
    listed = now;
    find("tbody", dialog).replaceChildren(...refusals.map(tableRow));
    if (!dialog.contains(document.activeElement)) find("tbody button", dialog)?.focus();
  }

  find("#use-all-refused").addEventListener("click", () => settle(here(), true));
  ledger.addEventListener("change", draw);
  return () => {
    if (!ledger.unanswered.length) return;
    dialog.showModal();
    draw();
  };
}
