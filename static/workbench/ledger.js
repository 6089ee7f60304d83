// Each candidate's label as the user should see it: the server's last word, under the writes still on their way.

const BLANK = { value: "", note: "", version: null };

const same = (a, b) => a.value === b.value && a.note === b.note;

/** Emits "change" when a state or a refusal may have changed. */
export class Ledger extends EventTarget {
  /** By candidate, the last refused write, until a later one is applied. */
  refusals = new Map();
  #confirmed = new Map();
  #pending = new Map();
  #outdated = new Set();
  #done = [];
  #undone = [];

  /** `extras(candidate)` gives any further fields that its writes must carry. */
  constructor(queue, extras = () => ({})) {
    super();
    this.queue = queue;
    this.extras = extras;
    queue.addEventListener("queued", () => this.#changed());
    queue.addEventListener("answered", ({ detail }) => this.#hear(detail));
  }

  state(candidate) {
    return this.#pending.get(candidate) ?? this.#confirmed.get(candidate) ?? BLANK;
  }

  /** The refusals that the user has not yet answered with another write. */
  get unanswered() {
    return [...this.refusals.values()].filter(({ candidate }) => !this.#pending.has(candidate));
  }

  /** Take in the server's states and refusals, which may be older than answers that overtook them. */
  load({ states, refusals }) {
    for (const state of states) if (!this.#outdated.has(state.version)) this.#confirm(state);
    const open = refusals.filter((refusal) => refusal.met === (this.#confirmed.get(refusal.candidate)?.version ?? null));
    for (const refusal of open) this.refusals.set(refusal.candidate, refusal);
    this.#changed();
  }

  /** Change the value, the note or both of each candidate, as one step to undo. */
  edit(edits, { evenIfSame = false } = {}) {
    const step = edits
      .map(({ candidate, ...change }) => {
        const { value, note } = this.state(candidate);
        return { candidate, before: { value, note }, after: { value, note, ...change } };
      })
      .filter(({ before, after }) => evenIfSame || !same(before, after));
    if (!step.length) return;
    this.#done.push(step);
    this.#undone = [];
    this.#write(step, "after");
  }

  /** Both return the candidates that they changed, or null when no step is left. */
  undo() {
    return this.#travel(this.#done, this.#undone, "after", "before");
  }

  redo() {
    return this.#travel(this.#undone, this.#done, "before", "after");
  }

  #travel(from, to, expected, wanted) {
    const step = from.pop();
    if (!step) return null;
    // What another tab, device or supervisor has changed since is not ours to take back.
    const ours = step.filter((change) => same(this.state(change.candidate), change[expected]));
    if (ours.length) to.push(ours);
    this.#write(ours, wanted);
    return ours.map((change) => change.candidate);
  }

  #write(step, side) {
    this.queue.add(
      step.map(({ candidate, [side]: wanted }) => ({
        candidate,
        ...wanted,
        replaces: this.state(candidate).version,
        ...this.extras(candidate),
      })),
    );
  }

  #hear(answered) {
    for (const [write, { outcome, reason, state }] of answered) {
      if (outcome === "saved") {
        this.refusals.delete(write.candidate);
        const saved = state ?? { ...write, version: write.id };
        if (!this.#outdated.has(saved.version)) this.#confirm(saved);
      } else {
        if (state) this.#confirm(state);
        // Two devices that gave the same label have nothing to settle.
        if (state && same(state, write)) this.refusals.delete(write.candidate);
        else this.refusals.set(write.candidate, { ...write, reason });
      }
    }
    this.#changed();
  }

  #confirm(state) {
    const old = this.#confirmed.get(state.candidate);
    if (old?.version !== state.version) {
      if (old?.version) this.#outdated.add(old.version);
      this.refusals.delete(state.candidate);
    }
    this.#confirmed.set(state.candidate, state);
  }

  #changed() {
    this.#pending = new Map(this.queue.waiting.map((write) => [write.candidate, { ...write, version: write.id }]));
    this.dispatchEvent(new Event("change"));
  }
}
