// The players, each with the score and with whatever parts of the board are theirs.

import { box, classes, html, itemButton, lengthOf } from "./dom.js";
import { drawnFigure } from "./drawing.js";
import { figure, words } from "./words.js";

const COLOURS = 8;
const MOST_TOKENS = 24; // drawn

const letters = (word) => [...new Intl.Segmenter().segment(word)].map(({ segment }) => segment);

// "Anne-Charlotte" is AC, and "Bob" is Bo. Names that would share one get their seat's number.
function monogram(names, seat) {
  const short = names.map((name) => {
    const [first = name, ...others] = name.split(/[\s-]+/).filter(Boolean);
    return others.length ? letters(first)[0] + letters(others[0])[0].toUpperCase() : letters(first).slice(0, 2).join("");
  });
  return short.filter((each) => each === short[seat]).length > 1 ? letters(short[seat])[0] + (seat + 1) : short[seat];
}

export const jeton = (names, seat) => html("span", { class: `jeton seat-${seat % COLOURS}`, "aria-hidden": "true" }, monogram(names, seat));

export const scoreOf = ({ score }) => html("b", { class: "score" }, figure(score));

// The count is left out where the score beside it says the same.
export function tokens({ label, count }, owner) {
  const pile = Array.from({ length: Math.max(0, Math.min(count, MOST_TOKENS)) }, () => html("i", {}));
  return html("div", { class: "tokens" }, !owner && html("span", {}, label), owner?.score !== count && html("b", {}, count), html("span", { class: "pile" }, pile));
}

// A row's value for one player, or what the highlighted choice would write there.
export function cellContent(screen, row, seat) {
  const item = seat === screen.match.waiting?.player && screen.items.find((each) => each.row === row.id);
  return item ? itemButton(screen, item, "offer", item.preview) : row.cells[seat];
}

export const isWordy = (value) => String(value ?? "").length > 5;

function lane({ type, steps, done }, seat) {
  const step = (label, n) => {
    const flags = type === "track" ? { done: n < done[seat], next: n === done[seat] } : { done: done[seat][n] };
    return html("span", { class: classes(flags) }, label, flags.done && html("i", { class: "unseen" }, ` ${words.done}`));
  };
  return html("div", { class: "lane" }, steps.map(step));
}

// `shape` is "lines", "chips" or "cards".
export function players(screen, shape, { rows = [], lanes = [], piles = [], figures = [] } = {}) {
  const { match } = screen;
  const names = match.players.map(({ name }) => name);
  const count = names.length;

  function player(each, seat) {
    function cell(row) {
      const content = cellContent(screen, row, seat);
      return html("span", { class: classes({ cell: true, blank: content === null, wordy: isWordy(row.cells[seat]) }) }, html("small", {}, row.label), content);
    }
    return html(
      "div",
      { class: classes({ player: true, active: match.waiting?.player === seat, winner: match.winners.includes(seat) }) },
      jeton(names, seat),
      html("bdi", { class: lengthOf(each.name) }, each.name),
      piles.filter(({ label }) => label === each.name).map((pile) => tokens(pile, each)),
      lanes.map((part) => lane(part, seat)),
      box("cells", rows.map(cell)),
      scoreOf(each),
      figures.filter((drawn) => drawn.player === seat).map(drawnFigure),
    );
  }

  const narrow = innerHeight > innerWidth;
  const across = narrow ? Math.min(count, 2) : count <= (shape === "cards" ? 3 : 4) ? count : Math.min(4, Math.ceil(count / 2));
  const stacked = shape === "lines" && (narrow || (rows.length > 1 && count <= 4));
  const attributes = {
    class: classes({ players: true, [shape]: true, stacked, several: count > 2, crowd: count > 4 }),
    tabindex: 0,
    role: "group",
    "aria-label": words.scores,
    "--across": across,
    "--digits": Math.max(2, ...match.players.map(({ score }) => figure(score).length)),
    "--cell": rows.length > 1 ? "3.7rem" : "5.5rem",
  };
  const heads = shape === "lines" && !stacked && rows.length > 0 && html("div", { class: "heads" }, rows.map((row) => html("span", {}, row.label)), html("b", {}));
  return html("div", attributes, heads, match.players.map(player));
}
