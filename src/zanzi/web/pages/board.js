// The paper: arranges the generic parts from which a game builds its board.

import { html } from "./dom.js";
import { drawnFigure } from "./drawing.js";
import { players, tokens } from "./players.js";
import { sheet } from "./sheet.js";

const MOST_BESIDE_NAMES = 3; // rows of a sheet that become columns beside the players' names

function logLines(step) {
  const said = step.type === "choice" && step.notes.length ? [] : [html("li", {}, step.summary)];
  return [...said, ...step.notes.map((note) => html("li", { class: "note" }, note))];
}

export function pad(screen) {
  const { match } = screen;
  const parts = (...types) => match.view.parts.filter((part) => types.includes(part.type));
  const isOwn = (pile) => match.players.some(({ name }) => name === pile.label) && parts("tokens").length >= match.players.length;
  const rows = parts("sheet").flatMap((part) => part.rows);
  const figures = parts("drawing").flatMap((part) => part.figures);
  const common = figures.filter((figure) => figure.player === null);
  const own = { rows, figures, lanes: parts("track", "marks"), piles: parts("tokens").filter(isOwn) };
  const shape = common.length ? "chips" : figures.length ? "cards" : "lines";
  const long = rows.length > MOST_BESIDE_NAMES;
  const alone = long && !figures.length && !own.lanes.length && !own.piles.length;
  return html(
    "div",
    { class: "pad paper" },
    parts("tokens").filter((pile) => !isOwn(pile)).map((pile) => tokens(pile)),
    alone ? sheet(screen, rows) : players(screen, shape, own),
    common.map((figure) => html("div", { class: "drawing" }, drawnFigure(figure))),
    screen.scene !== "sheet" && html("ol", { class: "log" }, match.log.flatMap(logLines).reverse()),
  );
}
