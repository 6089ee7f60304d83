// Tells whether all is saved, and if not, why and what to do.

import { find, say, update } from "./page.js";

// A save on a good connection is over before it is worth a flicker; the count and the colour follow after this long.
const SLOW_MS = 600;

export class SavingStatus {
  /** The trouble met by a request other than a save. */
  #trouble = null;
  #slow = false;
  #timer;

  constructor(queue, ledger) {
    this.queue = queue;
    this.ledger = ledger;
    queue.addEventListener("answered", () => {
      this.#trouble = null;
      this.#restClock();
    });
    queue.addEventListener("change", () => this.#show());
    ledger.addEventListener("change", () => this.#show());
  }

  report(trouble) {
    this.#trouble = trouble;
    this.#show();
  }

  #restClock() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#slow = false;
  }

  #cover() {
    find("#bench").classList.add("covered");
    find("dialog[open]")?.close();
  }

  #show() {
    const count = this.queue.waiting.length;
    const refused = this.ledger.refusals.size;
    const trouble = count ? (this.queue.trouble ?? this.#trouble) : this.#trouble;
    if (count) {
      this.#timer ??= setTimeout(() => {
        this.#slow = true;
        this.#show();
      }, SLOW_MS);
    }
    const state = count ? (trouble || this.#slow ? "waiting" : "saving") : refused ? "refused" : "saved";
    const status = find("#saving");
    update(status.dataset, { state });
    update(status, { textContent: say(state, { count: count || refused }) });

    const fragile = this.queue.fragile && state === "waiting";
    for (const notice of find("#notices").children) {
      const kind = notice.dataset.trouble;
      if (kind) update(notice, { hidden: kind !== (fragile ? "fragile" : trouble?.kind) });
    }
    update(find("#rejection"), { textContent: trouble?.message ?? "" });
    // Whoever has signed in since must not read this user's labels.
    if (trouble?.kind === "other-user") this.#cover();
    else if (!trouble) find("#bench").classList.remove("covered");
  }
}
