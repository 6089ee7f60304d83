// The articles' texts, fetched before they are needed: first those just ahead, then the whole list, so that no key
// waits for the network and work can go on without one.

import { get } from "./server.js";

const BATCH = 30;
const PAUSE_MS = 250;
const RETRY_MS = 2000;

/** Emits "change" when texts arrive or the connection fails. */
export class Texts extends EventTarget {
  failing = false;
  #texts = new Map();
  #soon = [];
  #fetching = false;
  #timer;

  /** `all()` gives every candidate, in the order in which they are likely to be read. */
  constructor(url, all) {
    super();
    this.url = url;
    this.all = all;
    addEventListener("online", () => this.#fetch());
  }

  /** Undefined until it arrives; null if the server no longer gives it. */
  get(candidate) {
    return this.#texts.get(candidate);
  }

  expect(candidates) {
    this.#soon = candidates;
    if (this.#missing(candidates).length) this.#fetch();
    else if (this.#timer === undefined) this.#later(PAUSE_MS);
  }

  #missing(candidates) {
    return candidates.filter((candidate) => !this.#texts.has(candidate));
  }

  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fetch(), delay);
  }

  async #fetch() {
    if (this.#fetching) return;
    const wanted = [...new Set(this.#missing([...this.#soon, ...this.all()]))].slice(0, BATCH);
    if (!wanted.length) return;
    this.#fetching = true;
    try {
      const { texts } = await get(this.url, { candidates: wanted.join(",") });
      for (const candidate of wanted) this.#texts.set(candidate, null);
      for (const text of texts) this.#texts.set(text.id, text);
      this.failing = false;
    } catch {
      this.failing = true;
    }
    this.#fetching = false;
    this.#later(this.failing ? RETRY_MS : this.#missing(this.#soon).length ? 0 : PAUSE_MS);
    this.dispatchEvent(new Event("change"));
  }
}
