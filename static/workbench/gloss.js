// The card that explains what is pointed at or selected: a Chinese word's pinyin and glosses, a link's English page.

import { find, make } from "./page.js";
import { get } from "./server.js";

const HAN = /\p{Script=Han}/u;
const CLAUSE = /[\p{L}\p{N}·]{1,60}/gu;
const GLOSSED = ".wb-article h2, .wb-text p, .wb-glossed";
const LONGEST_SELECTION = 60;
const MOST_WORDS = 6;
const REST_MS = 160;

const card = find("#gloss");
const clauses = new Map();
let turn = 0;
let timer;

function wordsOf(url, text) {
  if (!clauses.has(text)) {
    const forget = () => (clauses.delete(text), []);
    clauses.set(text, get(url, { text }).then((reply) => reply.words, forget));
  }
  return clauses.get(text);
}

/** The range between two UTF-16 offsets of a block's text, across any marks in it. */
function rangeIn(block, start, end) {
  const range = new Range();
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let passed = 0; passed < end && walker.nextNode(); passed += walker.currentNode.length) {
    const node = walker.currentNode;
    if (start >= passed) range.setStart(node, Math.min(start - passed, node.length));
    range.setEnd(node, Math.min(end - passed, node.length));
  }
  return range;
}

const touches = (range, x, y) => [...range.getClientRects()].find((r) => r.left <= x && x <= r.right && r.top <= y && y <= r.bottom);

/** The word under the pointer, with its range on screen. */
async function wordAt(url, block, x, y) {
  for (const { 0: clause, index } of block.textContent.matchAll(CLAUSE)) {
    if (!HAN.test(clause) || !touches(rangeIn(block, index, index + clause.length), x, y)) continue;
    const units = (offset) => index + Array.from(clause).slice(0, offset).join("").length;
    for (const word of await wordsOf(url, clause)) {
      const range = rangeIn(block, units(word.start), units(word.end));
      if (touches(range, x, y)) return { word, range };
    }
  }
  return {};
}

function entry({ word, readings }) {
  const lines = readings.map(({ pinyin, glosses }) =>
    make("p", { lang: "en" }, make("i", { lang: "zh-Latn-pinyin" }, pinyin), " ", glosses.join("; ")),
  );
  return make("div", { className: "wb-entry" }, make("b", { lang: "zh-Hans" }, word), make("div", {}, ...lines));
}

const page = ({ title, summary }) => make("div", { className: "wb-page", lang: "en" }, make("b", {}, title), make("p", {}, summary));

function show(parts, box) {
  card.hidden = !parts.length;
  if (card.hidden) return;
  card.replaceChildren(...parts);
  const below = box.bottom + 6;
  card.style.left = `${Math.max(8, Math.min(box.left, innerWidth - card.offsetWidth - 8))}px`;
  card.style.top = `${below + card.offsetHeight < innerHeight ? below : Math.max(8, box.top - card.offsetHeight - 6)}px`;
}

export function hideGloss() {
  turn++;
  clearTimeout(timer);
  if (card.hidden) return;
  card.hidden = true;
  CSS.highlights?.delete("gloss");
}

function selectedChinese() {
  const selection = getSelection();
  const text = selection.toString().trim();
  if (!HAN.test(text) || text.length > LONGEST_SELECTION) return "";
  const { anchorNode: node } = selection;
  return (node instanceof Element ? node : node.parentElement).closest(GLOSSED) ? text : "";
}

export function explainWords(url) {
  async function point({ target, clientX: x, clientY: y }) {
    const mine = ++turn;
    const block = target.closest(GLOSSED);
    const { word, range } = block ? await wordAt(url, block, x, y) : {};
    if (mine !== turn) return;
    const { link } = target.closest(".wb-link") ?? {};
    if (!word && !link) return hideGloss();
    if (word) CSS.highlights?.set("gloss", new Highlight(range));
    show([link && page(link), word && entry(word)].filter(Boolean), touches(range ?? target, x, y) ?? target.getBoundingClientRect());
  }

  async function select(text) {
    const mine = ++turn;
    const words = await wordsOf(url, text);
    if (mine === turn) show(words.slice(0, MOST_WORDS).map(entry), getSelection().getRangeAt(0).getBoundingClientRect());
  }

  function afterRest(explain, delay = REST_MS) {
    clearTimeout(timer);
    timer = setTimeout(explain, delay);
  }

  addEventListener("pointermove", (event) => {
    // Once a card is open, it follows the pointer along the line without waiting.
    if (!event.buttons && !selectedChinese()) afterRest(() => point(event), card.hidden ? REST_MS : 0);
  });
  addEventListener("click", (event) => event.detail && !selectedChinese() && afterRest(() => point(event), 0));
  document.addEventListener("selectionchange", () => {
    const text = selectedChinese();
    if (!text) return;
    hideGloss();
    afterRest(() => selectedChinese() && select(text));
  });
  addEventListener("focusin", ({ target }) => {
    if (target.link) show([page(target.link)], target.getBoundingClientRect());
    else hideGloss();
  });
  addEventListener("scroll", () => document.activeElement.link || hideGloss(), { capture: true, passive: true });
}
