// Submitting a round: show what is unread, wait for the queue, then hand it in.

import { composing } from "./keys.js";
import { data, find, findAll, say } from "./page.js";
import { post } from "./server.js";

const dialog = find("#submit");
const form = find("form", dialog);
const confirmButton = find("#confirm-submit");

function submission() {
  const { keywords_zh = "", keywords_en = "", leave_unread, ...names } = Object.fromEntries(new FormData(form));
  return { ...names, keywords_zh: [keywords_zh], keywords_en: [keywords_en], leave_unread: Boolean(leave_unread) };
}

export function offerSubmit(bench) {
  let attempt = 0;

  function tell(message, tone = "error") {
    Object.assign(find("#submit-message"), { textContent: message, hidden: !message, className: `message ${tone}` });
  }

  function draw() {
    for (const { element, list } of bench.panes) {
      const counts = bench.count(list.rows);
      counts.unread = counts.total - counts.read;
      for (const cell of findAll(`[data-lang=${element.dataset.lang}] [data-count]`, dialog)) {
        cell.textContent = counts[cell.dataset.count];
      }
    }
    const { read, total } = bench.count(data.rows);
    find("#unread").hidden = read === total;
    form.elements.leave_unread.required = read < total;
    find("#unread-count").textContent = say("leave-unread", { count: total - read });
  }

  async function submit() {
    const mine = ++attempt;
    if (bench.queue.waiting.length) tell(say("submit-waits"), "warning");
    await bench.queue.drained();
    // Closing the dialog meanwhile takes the request back.
    if (mine !== attempt) return;
    if (data.rows.some((row) => bench.ledger.refusals.has(row.id))) return tell(say("submit-refusals"));
    try {
      await post(data.urls.submit, submission());
      location.assign(`${data.urls.after}#submitted`);
    } catch (trouble) {
      tell(trouble.message || say("submit-failed"));
      await bench.refresh();
      draw();
    }
  }

  form.addEventListener("keydown", (event) => event.key === "Enter" && (composing(event) || event.repeat) && event.preventDefault());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    confirmButton.disabled = true;
    await submit();
    confirmButton.disabled = false;
  });
  dialog.addEventListener("close", () => {
    attempt++;
    confirmButton.disabled = false;
    bench.focus();
  });
  find("#keep-reading").addEventListener("click", () => dialog.close());

  return () => {
    if (bench.frozen) return;
    tell("");
    form.elements.leave_unread.checked = false;
    draw();
    dialog.showModal();
  };
}
