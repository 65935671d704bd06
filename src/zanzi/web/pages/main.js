// Listens to the tower, and sends it touches and keys. The page holds no state of its own.

import { draw, showNotice } from "./screen.js";
import { language, words } from "./words.js";

const TURNS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function listen() {
  const stream = new EventSource(`/api/v1/screen/events?lang=${language}`);
  stream.onmessage = (event) => draw(JSON.parse(event.data));
  stream.onerror = () => {
    stream.close();
    document.body.dataset.state = "offline";
    showNotice(words.offline);
    setTimeout(listen, 1000);
  };
}

// In order, so that a turn of the knob lands before the press that follows it. No answer waits
// for a throw, so a press during one is refused, not queued. Refusals come back on the stream.
let sent = Promise.resolve();
function send(route, body) {
  const post = () => fetch(`/api/v1/${route}?lang=${language}`, { method: "POST", body: JSON.stringify(body) });
  sent = sent.then(post).catch(() => showNotice(words.offline));
}

const select = (item) => send("screen/select", { item });

document.addEventListener("click", ({ target }) => {
  const touched = target.closest("[data-item], #button");
  if (touched) select(touched.dataset.item ?? null);
});

document.addEventListener("focusin", ({ target }) => target.matches("input") && target.select());

document.addEventListener("input", ({ target }) => {
  send("screen/name", { seat: Number(target.dataset.seat), name: target.value });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.matches("input")) {
    if (key === "Enter" || key === "Escape") target.blur();
    return;
  }
  if (key in TURNS) send("tower/knob", { turn: TURNS[key] });
  else if (key === "Escape") send("tower/knob", { push: true });
  else if (key === " " || (key === "Enter" && !target.matches("button"))) event.repeat || select(null);
  else if (key === "Backspace") select("erase");
  else if (/^\d$/.test(key)) select(`face:${Number(key) || 10}`);
  else return;
  event.preventDefault();
});

// Some browsers click the focused button when the space bar comes up.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && !event.target.matches("input")) event.preventDefault();
});

document.documentElement.lang = language;
document.body.classList.toggle("controller", location.pathname === "/play");
if (location.pathname === "/calibrate") {
  history.replaceState(null, "", `/${location.search}`);
  send("screen/calibrate", {});
}
listen();
