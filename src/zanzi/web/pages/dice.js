// The dice as read, and the camera's picture of them.

import { classes, fill, html, itemButton, svg } from "./dom.js";
import { words } from "./words.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

function face(kind, value) {
  const body =
    kind === "d10"
      ? svg("path", { class: "body", d: "M50 1 98 40 94 68 50 99 6 68 2 40Z" })
      : svg("rect", { class: "body", x: 2, y: 2, width: 96, height: 96, rx: 17 });
  const pip = (n) => svg("circle", { cx: 26 + 24 * (n % 3), cy: 26 + 24 * Math.floor(n / 3), r: 9.5 });
  const marks = kind === "d6" && PIPS[value] ? PIPS[value].map(pip) : svg("text", { x: 50, y: 69 }, value || "?");
  return svg("svg", { viewBox: "0 0 100 100", role: "img", "aria-label": value || "?" }, body, marks);
}

const keptMark = (kept) => html("small", {}, kept ? words.kept : "");

export function drawDice(screen) {
  const { match } = screen;
  const kind = (!match && screen.scene !== "teach" && screen.throw?.dice[0]?.kind) || screen.kind;
  const shown = (kept) => (value) =>
    html("span", { class: classes({ die: true, kept }), "data-value": value }, face(kind, value), keptMark(kept));
  const pressable = (item) =>
    itemButton(screen, item, classes({ die: true, kept: item.marked }), face(kind, item.preview), keptMark(item.marked));
  const placed = (place) => screen.items.filter((item) => item.place === place).map(pressable);

  const kept = match?.waiting?.kept ?? [];
  if (placed("die").length) fill("dice", placed("die"));
  else if (screen.typed) fill("dice", kept.map(shown(true)), screen.typed.map(shown(false)));
  else if (screen.busy || kept.length) fill("dice", kept.map(shown(true)));
  else if (match) fill("dice", match.view.kept.map(shown(true)), match.view.thrown.map(shown(false)));
  else fill("dice", screen.scene !== "calibrate" && screen.throw?.status === "ok" ? screen.throw.values.map(shown(false)) : []);

  const keys = placed("face");
  if (screen.scene === "calibrate") return showLivePicture();
  if (screen.scene === "teach" && placed("die").length) return fill("camera", closeUps(screen.throw));
  fill("camera", keys.length ? html("div", { class: "keys" }, keys) : camera(screen));
}

// Each picture asks for the next, until the figure leaves the page.
function showLivePicture() {
  if (document.getElementById("live")) return;
  const picture = html("img", { id: "live", alt: words.live });
  const next = () => picture.isConnected && (picture.src = `/api/v1/screen/picture?at=${Date.now()}`);
  picture.onload = picture.onerror = () => setTimeout(next, 200);
  const card = html("a", { href: "/api/v1/screen/card.svg", download: "zanzi-card.svg" }, words.card);
  fill("camera", html("figure", {}, picture, html("figcaption", {}, card)));
  next();
}

// Each above the face that it was read as.
function closeUps({ id, dice, photo_size: [width, height] }) {
  const closeUp = ({ x, y, size }) =>
    svg(
      "svg",
      { viewBox: `${x - size} ${y - size} ${2 * size} ${2 * size}`, role: "img", "aria-label": words.picture },
      svg("image", { href: `/api/v1/throws/${id}/photo`, width, height }),
    );
  return html("div", { class: "close-ups" }, dice.map(closeUp));
}

// Dice gather along the wall, so a label goes on the side of the middle.
const ringsIn = (width, height) => (die, style, mark) => {
  const radius = die.size * 0.85;
  const inward = Math.atan2(height / 2 - die.y, width / 2 - die.x);
  const [x, y] = [die.x + 1.7 * radius * Math.cos(inward), die.y + 1.7 * radius * Math.sin(inward)];
  const label = { x, y, "font-size": Math.max(die.size, 14) };
  return svg("g", { class: style }, svg("circle", { cx: die.x, cy: die.y, r: radius }), svg("text", label, mark));
};

function camera({ throw: last, match, tower, busy }) {
  if (match?.dice === "typed") return null;
  const note = (text, style) => html("figcaption", { class: style }, text);
  if (!last?.photo_size || last.hidden) {
    const text = busy ? words[tower.state] : last?.hidden ? words.hidden : words.noPicture;
    return html("figure", {}, note(text, "alone"));
  }
  const [width, height] = last.photo_size;
  const ring = ringsIn(width, height);
  const judged = (die, style, mark) => (die.flat ? ring(die, style, mark) : ring(die, "cocked", "!"));
  const scored = last.status === "ok";
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": words.picture },
    svg("image", { href: `/api/v1/throws/${last.id}/photo`, width, height }),
    last.spare_dice.map((die) => judged(die, "spare", "")),
    last.dice.map((die) => (scored ? ring(die, "counted", die.value) : judged(die, "doubted", `${die.value}?`))),
  );
  const remark = busy ? words[tower.state] : scored ? last.attempts > 1 && words.rethrown : last.reason;
  return html("figure", { class: classes({ busy }) }, picture, remark && note(remark));
}
