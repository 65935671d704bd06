// The report on fairness, and the controls of an unattended run.

import { fill, html } from "./dom.js";
import { card, chance, whole } from "./fairness.report.js";
import { language, words } from "./fairness.words.js";

const POLL_MS = 2000;
const REPORT_MS = 15000; // it reads every stored throw, so it is asked for less often

const element = (id) => document.getElementById(id);
const [form, bar] = ["form", "progress"].map((tag) => document.querySelector(tag));
const asked = new URLSearchParams(location.search);
let reported = { at: 0, run: null };

async function call(route, options) {
  const query = new URLSearchParams([...asked].filter(([name]) => ["level", "last"].includes(name)));
  query.set("lang", language);
  const answer = await fetch(`/api/v1/fairness${route}?${query}`, options);
  if (answer.status === 401) location.reload();
  const document = await answer.json();
  if (!answer.ok) throw { detail: document.detail };
  return document;
}

function showReport(report) {
  const opened = [...document.querySelectorAll("details")].map((each) => each.open);
  fill("verdict", report.says);
  fill("dice", report.dice.map((dice, n) => card(dice, report.level, opened[n])));
  const notes = report.dice.length ? [words.bar(chance(report.bar)), ...report.notes] : [];
  fill("notes", notes.map((note) => html("p", {}, note)));
}

async function showRun(run) {
  const running = run.state === "running";
  const [shown, other] = (running ? ["stop", "start"] : ["start", "stop"]).map(element);
  const hadFocus = document.activeElement === other;
  [shown.hidden, other.hidden, bar.hidden] = [false, true, !running];
  if (hadFocus) shown.focus();
  Object.assign(bar, { max: run.wanted || 1, value: run.thrown });
  const state = words[run.state === "failed" ? "stopped" : run.state];
  const progress = state && words.progress(state, whole(run.thrown), whole(run.wanted));
  fill("progress", progress, run.reason && ` ${run.reason}`);

  const moment = JSON.stringify(run);
  if (moment !== reported.run && (!running || performance.now() - reported.at > REPORT_MS || !reported.run)) {
    showReport(await call(""));
    reported = { at: performance.now(), run: moment };
  }
}

async function attempt(complaintId, options) {
  try {
    await showRun(await call("/run", options));
    fill(complaintId);
  } catch (error) {
    fill(complaintId, error.detail ?? words.offline);
  }
}

async function follow() {
  if (document.hidden) reported.run = null; // games may be played meanwhile
  else await attempt("stale");
  setTimeout(follow, POLL_MS);
}

document.documentElement.lang = language;
document.title = `Zanzi · ${words.title}`;
for (const each of document.querySelectorAll("[data-word]")) each.textContent = words[each.dataset.word];
if (asked.has("lang")) element("back").search = `lang=${language}`;
if (document.referrer.startsWith(`${location.origin}/play`)) element("back").pathname = "/play";

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const run = { throws: form.throws.valueAsNumber, name: form.dice.value.trim() || null };
  attempt("refusal", { method: "POST", body: JSON.stringify(run) });
});
element("stop").addEventListener("click", () => attempt("refusal", { method: "DELETE" }));
follow();
