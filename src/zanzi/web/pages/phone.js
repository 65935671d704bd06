// A phone's seat. The tower keeps it while it runs; the phone asks for it again after a restart.

import { html } from "./dom.js";
import { identify } from "./link.js";
import { entryParts } from "./menus.js";
import { words } from "./words.js";

const KEY = "zanzi.phone.1";

// Storage may be forbidden or damaged: the phone then only forgets its seat sooner.
function recall() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

const turnOf = (screen) => screen?.scene === "match" && screen.match.players[screen.match.waiting?.player]?.name;

export class Phone {
  #memory = { id: Math.random().toString(36).slice(2), seat: null, everyone: false, boot: null, ...recall() };
  #changing = false;

  constructor(redraw, command) {
    identify(this.#memory.id);
    const sit = async (name) => {
      if (await command("screen/seat", { name })) return;
      this.#remember({ seat: name, everyone: name === null });
      this.#changing = false;
      redraw();
    };
    this.reclaim = (name) => command("screen/seat", { name });
    document.addEventListener("click", ({ target }) => {
      const chosen = target.closest("[data-seat]");
      if (chosen) sit(chosen.dataset.seat || null);
      if (target.closest("#seat")) {
        this.#changing = !this.#changing;
        redraw();
      }
    });
    document.addEventListener("submit", (event) => {
      event.preventDefault();
      sit(event.target.elements.name.value);
    });
  }

  #remember(changes) {
    Object.assign(this.#memory, changes);
    try {
      localStorage.setItem(KEY, JSON.stringify(this.#memory));
    } catch {
      // see recall
    }
  }

  follow(before, screen, boot) {
    const { seat, boot: known } = this.#memory;
    if (boot !== known && seat && !screen.seat) this.reclaim(seat);
    else this.#remember({ seat: screen.seat });
    this.#remember({ boot });
    if (screen.seat && turnOf(screen) === screen.seat && turnOf(before) !== screen.seat) {
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
    }
  }

  mustChoose({ seat, seats, seats_open: open }) {
    const seated = seat && (open || seats.some(({ name }) => name === seat));
    return this.#changing || !(seated || this.#memory.everyone);
  }

  badge({ seat }) {
    const name = seat ?? (this.#memory.everyone && words.everyone);
    return name && html("button", { type: "button", id: "seat", class: "pill", "aria-label": `${words.seat}: ${name}` }, name);
  }

  picker({ seat, seats, seats_open: open }) {
    const offer = (value, label, detail, disabled) =>
      html("button", { type: "button", class: "entry", "data-seat": value, disabled: disabled && "" }, entryParts(label, detail));
    const named = ({ name, taken }) => offer(name, name, name === seat ? words.yours : taken && words.taken, taken && name !== seat);
    const field = { name: "name", required: "", maxlength: 40, autocomplete: "given-name", placeholder: words.yourName, "aria-label": words.yourName };
    return html(
      "div",
      { class: "picker" },
      html("h2", {}, words.who),
      open && html("form", {}, html("input", field), html("button", { class: "pill first" }, words.sit)),
      html("div", { class: "slate" }, seats.map(named), offer("", words.everyone, words.shared)),
    );
  }
}
