// Plots: bars with their figures written beside them, or a line through time.

import { html, svg } from "./dom.js";
import { figure } from "./words.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 230, 48, 12, 12, 26];

function bars({ points }) {
  const most = Math.max(...points.map(({ value }) => value)) || 1;
  const bar = ({ label, value, note }) => {
    const shape = { class: "bar", "--share": Math.max(0, value) / most };
    return html("li", {}, html("bdi", {}, label), html("span", shape), html("b", {}, note ?? figure(value)));
  };
  return html("ol", {}, points.map(bar));
}

// Round values, from at or below the least to at or above the greatest.
function ticks(least, most) {
  const rough = Math.max(most - least, 4) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].find((factor) => factor * power >= rough) * power;
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, n) => (first + n) * step);
}

function line({ points }) {
  const values = points.map(({ value }) => value);
  const levels = ticks(Math.min(...values), Math.max(...values));
  const x = (n) => LEFT + (WIDTH - LEFT - RIGHT) * (points.length > 1 ? n / (points.length - 1) : 0.5);
  const y = (value) => TOP + ((HEIGHT - TOP - BOTTOM) * (levels.at(-1) - value)) / (levels.at(-1) - levels[0]);
  const level = (value) => [
    svg("line", { x1: LEFT, x2: WIDTH - RIGHT, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 8, y: y(value), "text-anchor": "end" }, figure(value)),
  ];
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": values.map(figure).join(", ") },
    levels.map(level),
    svg("polyline", { points: values.map((value, n) => `${x(n)},${y(value)}`).join(" ") }),
    values.map((value, n) => svg("circle", { cx: x(n), cy: y(value), r: 4 })),
    svg("text", { x: LEFT, y: HEIGHT - 8 }, points[0].label),
    svg("text", { x: WIDTH - RIGHT, y: HEIGHT - 8, "text-anchor": "end" }, points.at(-1).label),
  );
}

export function chart(plot) {
  const drawn = plot.points.length > 0 && { bars, line }[plot.shape](plot);
  return html("figure", { class: "chart paper" }, html("figcaption", {}, plot.title), drawn, plot.caption && html("p", {}, plot.caption));
}
