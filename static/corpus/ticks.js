// Keep the ticked hits across pages and queries, so that one round can gather the finds of several searches.

const form = document.querySelector("[data-ticks]");
if (form) keepTicks(`ticks-${form.dataset.ticks}`);

function keepTicks(key) {
  // Ticks that were sent are done with, unless the server has just sent us back with a refusal.
  const sent = `${key}-sent`;
  if (sessionStorage.getItem(sent) && !document.querySelector("main > .message.error")) sessionStorage.removeItem(key);
  sessionStorage.removeItem(sent);
  form.addEventListener("submit", () => sessionStorage.setItem(sent, "yes"));

  const ticked = new Set(sessionStorage.getItem(key)?.match(/\d+/g));
  const boxes = form.querySelectorAll("tbody [type=checkbox]");

  function show() {
    const all = [...ticked].join(" ");
    sessionStorage.setItem(key, all);
    for (const box of boxes) box.checked = ticked.has(box.value);
    form.querySelector("[data-ticked-elsewhere]").value = all;
    form.querySelector("[data-tick-count]").value = ticked.size;
    form.querySelector("[data-add-ticks]").disabled = ticked.size === 0;
  }

  form.addEventListener("change", ({ target }) => {
    if (target.type !== "checkbox") return;
    for (const box of target.matches("[data-check-all]") ? boxes : [target]) {
      if (target.checked) ticked.add(box.value);
      else ticked.delete(box.value);
    }
    show();
  });
  form.querySelector("[data-clear-ticks]").addEventListener("click", () => {
    ticked.clear();
    form.querySelector("[data-check-all]").checked = false;
    show();
  });
  show();
}
