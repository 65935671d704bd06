// A game's drawing: lines, and numbered spots that are marked or hold tokens.

import { classes, html, svg } from "./dom.js";
import { words } from "./words.js";

function spot({ label, x, y, tokens, marked }) {
  const disc = (r, text) => [svg("circle", { r }), svg("text", {}, text)];
  const stack = tokens > 0 && svg("g", { class: "stack", transform: "translate(13 0)" }, disc(6.5, tokens));
  return svg("g", { class: classes({ spot: true, marked }), transform: `translate(${x} ${y})` }, disc(marked ? 8 : 6.5, label), stack);
}

export function drawnFigure({ lines, faint, cells, width }) {
  const paths = [faint.map((d) => svg("path", { d, class: "faint" })), lines.map((d) => svg("path", { d }))];
  return html("div", { class: "figure" }, svg("svg", { viewBox: `0 0 ${width} 100`, role: "img", "aria-label": words.drawing }, paths, cells.map(spot)));
}
