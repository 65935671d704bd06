// Elements are built from nodes and never from markup, so that players' text stays text.

const SVG = "http://www.w3.org/2000/svg";

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export const html = (tag, attributes, ...children) =>
  dress(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  dress(document.createElementNS(SVG, tag), attributes, children);

export const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

// What has not changed stays in place: replacing it would lose a touch under way.
export function fill(id, ...children) {
  const target = document.getElementById(id);
  const fresh = dress(target.cloneNode(false), {}, children);
  if (!fresh.isEqualNode(target)) target.replaceChildren(...fresh.childNodes);
}

export function itemButton(screen, item, style, ...children) {
  const attributes = {
    type: "button",
    class: style,
    "data-item": item.id,
    "aria-current": item.id === screen.highlighted && "true",
    "aria-label": item.place !== "list" && item.label,
  };
  return html("button", attributes, ...children);
}
