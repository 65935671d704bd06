// A game's drawing: lines, and numbered cells that are marked or hold tokens.

import { classes, html, svg } from "./dom.js";

function cell({ label, x, y, tokens, marked }) {
  const disc = (r, text) => [svg("circle", { r }), svg("text", {}, text)];
  const pile = tokens > 0 && svg("g", { class: "pile", transform: "translate(13 0)" }, disc(6.5, tokens));
  return svg("g", { class: classes({ cell: true, marked }), transform: `translate(${x} ${y})` }, disc(marked ? 8 : 6.5, label), pile);
}

export function drawing({ figures }, { match }) {
  const figure = ({ lines, faint, cells, player, width }) =>
    html(
      "div",
      {},
      svg(
        "svg",
        { viewBox: `0 0 ${width} 100` },
        faint.map((d) => svg("path", { d, class: "faint" })),
        lines.map((d) => svg("path", { d })),
        cells.map(cell),
      ),
      player !== null && html("bdi", {}, match.players[player].name),
    );
  return html("div", { class: "drawing" }, figures.map(figure));
}
