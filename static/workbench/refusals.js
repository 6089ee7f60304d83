// Writes that the server could not apply: what was wanted, what stands, and a choice between the two.

import { chip, find, make, say, update } from "./page.js";
import { languageTag } from "./reader.js";

// Every other reason names a state in which the round takes no writes.
const EXPLAINED = ["overtaken", "relabelled", "unknown"];

const version = ({ value, note }) => make("td", {}, chip(value), " ", make("span", { className: "muted small" }, note));

export function showRefusals(bench) {
  const { ledger } = bench;
  const dialog = find("#refusals");
  const here = () => [...ledger.refusals.values()].filter(({ candidate }) => bench.rows.has(candidate));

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
    const elsewhere = ledger.refusals.size - refusals.length;
    update(find("#refused-notice"), { hidden: !ledger.refusals.size });
    if (!dialog.open) return;
    find("#refused-elsewhere").hidden = !elsewhere;
    find("#use-all-refused").disabled = bench.frozen || !refusals.length;
    if (!ledger.refusals.size) return dialog.close();
    find("tbody", dialog).replaceChildren(...refusals.map(tableRow));
  }

  find("#use-all-refused").addEventListener("click", () => settle(here(), true));
  ledger.addEventListener("change", draw);
  return () => {
    if (!ledger.refusals.size) return;
    dialog.showModal();
    draw();
  };
}
