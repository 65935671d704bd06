// The scores, and the generic parts from which a game builds its board.

import { classes, fill, html, itemButton } from "./dom.js";
import { drawing } from "./drawing.js";
import { language } from "./words.js";

const TALL_SHEET = 10; // rows; such a sheet is cut in two if the players are few
const FEW_PLAYERS = 3;

export function drawBoard(screen) {
  const { match } = screen;
  const parts = match?.view.parts ?? [];
  const facts = parts.filter((part) => part.type === "fact");
  const drawers = { sheet, track, marks, drawing, tokens, fact: () => null };
  fill("facts", facts.map((fact) => html("span", {}, `${fact.label} `, html("b", {}, fact.value))));
  fill("players", match?.players.map((_, seat) => player(match, seat)) ?? []);
  fill("parts", parts.map((part) => drawers[part.type](part, screen)));
  fill("log", (match?.log ?? []).flatMap(logLines).reverse());
}

function player(match, seat) {
  const { name, score } = match.players[seat];
  const active = match.waiting?.player === seat;
  const winner = match.winners.includes(seat);
  return html(
    "div",
    { class: classes({ player: true, active, winner }) },
    html("bdi", {}, name),
    html("b", {}, score.toLocaleString(language, { maximumFractionDigits: 2, useGrouping: false })),
  );
}

function logLines(step) {
  const said = step.type === "choice" && step.notes.length ? [] : [html("li", {}, step.summary)];
  return [...said, ...step.notes.map((note) => html("li", { class: "note" }, note))];
}

// After a subtotal if one lies near the middle.
function cutAt(rows) {
  const middle = Math.ceil(rows.length / 2);
  return rows.slice(0, middle + 1).findLastIndex((row, n) => row.total && n >= middle - 2) + 1 || middle;
}

function sheet({ rows }, screen) {
  if (!rows.length) return null;
  const halved = rows.length > TALL_SHEET && screen.match.players.length <= FEW_PLAYERS;
  const middle = halved ? cutAt(rows) : rows.length;
  const halves = [rows.slice(0, middle), rows.slice(middle)].filter((half) => half.length);
  const style = classes({ sheet: true, halved, tall: rows.length > TALL_SHEET });
  return html("div", { class: style }, halves.map((half) => sheetTable(half, screen)));
}

// Names that start alike, such as "Player 1", are told apart by their ends.
function shortNames(names) {
  const starts = names.map((name) => [...name].slice(0, 4).join(""));
  const initials = (name) => [...name][0] + [...name].at(-1);
  return new Set(starts).size === names.length ? names : names.map(initials);
}

function sheetTable(rows, screen) {
  const { match } = screen;
  const turn = match.waiting?.player;
  const names = match.players.map((each) => each.name);
  const heads = rows.length > 4 || names.length > FEW_PLAYERS ? shortNames(names) : names;
  const column = (seat) => classes({ active: seat === turn });
  const line = (row) => {
    const item = screen.items.find((each) => each.row === row.id);
    const cell = (value, seat) => {
      const offer = item && seat === turn && itemButton(screen, item, "offer", item.preview);
      const wordy = String(value ?? "").length > 5;
      return html("td", { class: classes({ active: seat === turn, wordy }) }, offer || value);
    };
    const style = classes({ total: row.total, chosen: item?.id === screen.highlighted });
    const attributes = { class: style, "data-item": item?.id };
    return html("tr", attributes, html("th", { scope: "row" }, row.label), row.cells.map(cell));
  };
  const head = heads.map((name, seat) => html("th", { scope: "col", class: column(seat) }, name));
  return html("table", {}, html("thead", {}, html("tr", {}, html("td", {}), head)), html("tbody", {}, rows.map(line)));
}

function lanes(steps, match, flags) {
  const step = (seat) => (label, n) => html("span", { class: classes(flags(seat, n)) }, label);
  const lane = ({ name }, seat) => html("div", { class: "lane" }, html("bdi", {}, name), steps.map(step(seat)));
  return html("div", { class: "track" }, match.players.map(lane));
}

function track({ steps, done }, { match }) {
  return lanes(steps, match, (seat, n) => ({ done: n < done[seat], next: n === done[seat] }));
}

function marks({ steps, done }, { match }) {
  return lanes(steps, match, (seat, n) => ({ done: done[seat][n] }));
}

function tokens({ label, count }) {
  const pile = Array.from({ length: Math.max(0, Math.min(count, 24)) }, () => html("i", {}));
  return html("div", { class: "tokens" }, `${label} `, html("b", {}, count), pile);
}
