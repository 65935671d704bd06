// Draws the whole screen from the server's document.

import { drawBoard } from "./board.js";
import { drawDice } from "./dice.js";
import { fill, html, itemButton } from "./dom.js";
import { words } from "./words.js";

export function draw(screen) {
  const { tower, match } = screen;
  const playing = screen.scene === "match";
  screen.busy = tower.state === "shaking" || tower.state === "reading";
  Object.assign(document.body.dataset, {
    scene: screen.scene,
    state: tower.state,
    status: match?.status ?? "",
    version: match?.version ?? "",
  });

  const badges = [tower.simulated && words[tower.mode], tower.door_open && words.door];
  const placed = (place) => screen.items.filter((item) => item.place === place);
  const entry = (item) =>
    itemButton(screen, item, "entry", html("span", {}, item.label), item.detail && html("small", {}, item.detail));
  const who = playing && match.waiting && match.players[match.waiting.player].name;
  const next = screen.items.find((item) => item.id === screen.highlighted);

  fill("title", screen.title);
  fill("badges", badges.filter(Boolean).map((badge) => html("span", {}, badge)));
  fill("corner", placed("corner").map(entry));
  fill("turn", html("h2", {}, who || screen.prompt || screen.title), who && html("p", {}, screen.prompt));
  fill("prose", screen.prose.map((paragraph) => html("p", {}, paragraph)));
  fill("choices", playing ? placed("list").map(entry) : []);
  fill("entries", playing ? [] : placed("list").map(entry));
  fill("button", screen.busy ? words[tower.state] : next.label);
  showNotice(tower.fault ? `${tower.fault.message} ${tower.fault.remedy}` : screen.notice);
  drawNames(screen.names);
  drawDice(screen);
  drawBoard(screen);
  document.querySelector("main [aria-current]")?.scrollIntoView({ block: "nearest" });
}

export function showNotice(text) {
  fill("notice", text);
}

function drawNames(names) {
  const field = (_, seat) =>
    html("input", { "data-seat": seat, maxlength: 40, "aria-label": `${words.name} ${seat + 1}` });
  fill("names", names.map(field));
  document.querySelectorAll("#names input").forEach((input, seat) => {
    if (input !== document.activeElement) input.value = names[seat];
  });
}
