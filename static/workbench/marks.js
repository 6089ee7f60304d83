// Text with keywords, search hits and links marked. The server counts offsets in code points.

import { make } from "./page.js";

/** The stretches of `text`, each with the layers that cover it. Layers may overlap in any way. */
function stretches(text, layers) {
  const points = Array.from(text);
  const edges = [...new Set([0, points.length, ...layers.flatMap(({ start, end }) => [start, end])])];
  const coming = layers.toSorted((a, b) => b.start - a.start);
  let covering = [];
  return edges
    .filter((edge) => edge <= points.length)
    .sort((a, b) => a - b)
    .flatMap((start, index, sorted) => {
      while (coming.at(-1)?.start <= start) covering = [...covering, coming.pop()];
      covering = covering.filter((layer) => layer.end > start);
      return start < points.length ? [[points.slice(start, sorted[index + 1]).join(""), covering]] : [];
    });
}

function wrap(piece, layers) {
  let node = piece;
  const mark = layers.find((layer) => layer.kind === "hit") ?? layers.find((layer) => layer.kind === "keyword");
  if (mark) node = make("mark", { className: `wb-${mark.kind}` }, node);
  const link = layers.find((layer) => layer.kind === "link");
  return link ? make("span", { className: "wb-link", tabIndex: 0, link }, node) : node;
}

/** One list of nodes for each paragraph. `keywords` and `hits` are pairs of offsets. */
export function paragraphs(text, { keywords = [], hits = [], links = [] }) {
  const layers = [
    ...keywords.map(([start, end]) => ({ kind: "keyword", start, end })),
    ...hits.map(([start, end]) => ({ kind: "hit", start, end })),
    ...links.map((link) => ({ kind: "link", ...link })),
  ];
  const result = [[]];
  for (const [stretch, covering] of stretches(text, layers)) {
    stretch.split("\n").forEach((piece, index) => {
      if (index) result.push([]);
      if (piece) result.at(-1).push(wrap(piece, covering));
    });
  }
  return result.filter((nodes) => nodes.some((node) => (node.textContent ?? node).trim()));
}

export const line = (text, marks) => paragraphs(text, marks).flatMap((nodes, index) => (index ? [" ", ...nodes] : nodes));
