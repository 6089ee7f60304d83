// Writes that the server has not answered yet. Each is stored in the browser before the screen moves, and removed
// only on the server's answer. The server answers a repeated id as it did the first time, so sending twice is safe.

import { post, Trouble } from "./server.js";

const BATCH = 200;
// Long enough for the next article to be drawn before the request takes its share of the processor.
const AFTER_FRAME_MS = 30;
const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 4000;

// crypto.randomUUID is missing on plain http, which a team server on a local network may well use.
function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4}).(.{3}).(.{3})(.{12})/, "$1-$2-4$3-8$4-$5");
}

/** Events: "queued", "answered" (pairs of write and answer), and "change" after anything at all. */
export class Queue extends EventTarget {
  /** Why the last attempt failed, as a Trouble, or null. */
  trouble = null;
  #entries = [];
  #sending = false;
  #retryMs = FIRST_RETRY_MS;
  #timer;

  constructor(url, owner) {
    super();
    this.url = url;
    // One key for each write, so that tabs never overwrite each other's. The owner keeps users apart.
    this.prefix = `cltc.queue ${owner} ${url} `;
    addEventListener("storage", ({ key, newValue }) => {
      // Every tab sends every write: it learns the answer, and takes over if the writing tab closes.
      if (newValue && key.startsWith(this.prefix)) this.#take([JSON.parse(newValue)]);
    });
    addEventListener("online", () => this.send());
    addEventListener("focus", () => this.send());
    addEventListener("beforeunload", (event) => this.fragile && event.preventDefault());
  }

  /** Take up what an earlier visit left unsent. */
  resume() {
    let stored = [];
    try {
      stored = Object.entries(localStorage).filter(([key]) => key.startsWith(this.prefix));
    } catch {
      // Storage is blocked: `add` will find that out and say so.
    }
    this.#take(stored.map(([, entry]) => JSON.parse(entry)));
  }

  get waiting() {
    return this.#entries.map((entry) => entry.write);
  }

  /** Whether some write exists only in this page's memory, because the browser would not store it. */
  get fragile() {
    return this.#entries.some((entry) => entry.unstored);
  }

  add(writes) {
    let order = Math.max(Date.now(), this.#entries.at(-1)?.order ?? 0);
    const entries = writes.map((write) => ({ order: ++order, write: { ...write, id: newId() } }));
    for (const entry of entries) {
      try {
        localStorage.setItem(this.prefix + entry.write.id, JSON.stringify(entry));
      } catch {
        entry.unstored = true;
      }
    }
    this.#take(entries);
  }

  /** Resolves once every write has its answer. */
  async drained() {
    this.send();
    while (this.#entries.length) await new Promise((go) => this.addEventListener("change", go, { once: true }));
  }

  async send() {
    if (this.#sending || !this.#entries.length) return;
    clearTimeout(this.#timer);
    this.#sending = true;
    const batch = this.#entries.slice(0, BATCH);
    let answers;
    try {
      ({ answers } = await post(this.url, { writes: batch.map((entry) => entry.write) }));
      if (answers?.length !== batch.length) throw new Trouble("offline");
    } catch (trouble) {
      this.trouble = trouble;
      this.#timer = setTimeout(() => this.send(), this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, SLOWEST_RETRY_MS);
      return this.#emit("change");
    } finally {
      this.#sending = false;
    }
    this.#settle(batch, answers);
    this.send();
  }

  #take(entries) {
    const known = new Set(this.waiting.map((write) => write.id));
    const fresh = entries.filter((entry) => !known.has(entry.write.id));
    this.#entries = [...this.#entries, ...fresh].sort((a, b) => a.order - b.order);
    this.#emit("queued");
    this.#emit("change");
    setTimeout(() => this.send(), AFTER_FRAME_MS);
  }

  #settle(batch, answers) {
    const answered = new Set(batch);
    this.#entries = this.#entries.filter((entry) => !answered.has(entry));
    for (const { write, unstored } of batch) if (!unstored) localStorage.removeItem(this.prefix + write.id);
    this.trouble = null;
    this.#retryMs = FIRST_RETRY_MS;
    this.#emit("answered", batch.map(({ write }, index) => [write, answers[index]]));
    this.#emit("change");
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
