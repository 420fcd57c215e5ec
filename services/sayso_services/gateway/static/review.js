// Shows a checked text with its terms marked, and takes the reviewer's decision on each.

import { Decisions, idOf } from "./decisions.js";
import { button, byId, counted, element } from "./dom.js";
import { clock } from "./player.js";

const STATES = { change: "a change", doubt: "a doubt", assumed: "not declared", accepted: "accepted", rejected: "left as written" };
const list = byId("blocks");
let decisions, language, editing;
let terms = [];
let uncheckedCount = 0;

const isOpen = (term) => ["change", "doubt"].includes(decisions.stateOf(term));

export function reset() {
  [decisions, terms, editing] = [new Decisions(), [], undefined];
}

// `hear` plays a stretch of the recording, if there is one.
export function show(blocks, code, hear) {
  const focused = editing?.row.contains(document.activeElement) && idOf(editing);
  [language, terms, editing] = [code, [], undefined];
  uncheckedCount = blocks.filter(({ warnings }) => warnings.length).length;
  const rows = document.createDocumentFragment();
  for (const block of blocks) rows.append(row(block, hear));
  list.replaceChildren(rows);
  terms.forEach(paint);
  count();
  edit(terms.find((term) => idOf(term) === focused));
}

// The new words for each term's key.
export function wordings() {
  const changed = terms.filter((term) => decisions.wordingOf(term) !== term.written);
  return Object.fromEntries(changed.map((term) => [term.key, decisions.wordingOf(term)]));
}

export const openDoubts = () => terms.filter((term) => decisions.stateOf(term) === "doubt").length;

function row({ start_seconds: start, end_seconds: end, voice, parts, source, warnings }, hear) {
  const made = element("li", { className: warnings.length ? "open warned" : "" });
  const time = start === null ? "" : clock(start).slice(0, 8).replace(/^00:/, "");
  const mark = (term) => {
    terms.push(Object.assign(term, { row: made, button: button("", () => (editing === term ? close() : edit(term))) }));
    return term.button;
  };
  const when = time && hear ? button(`▶ ${time}`, () => hear(start, end), { ariaLabel: `Play from ${time}` }) : time;
  if (when || voice) made.append(element("p", { className: "about" }, when, " ", voice && element("strong", {}, voice)));
  made.append(element("p", { className: "text", lang: language }, ...parts.map((part) => (part.key ? mark(part) : part))));
  if (source) made.append(element("p", { className: "source", lang: "en" }, source));
  made.append(...warnings.map((warning) => element("p", { className: "missing" }, warning)));
  return made;
}

function paint(term) {
  const [state, wording] = [decisions.stateOf(term), decisions.wordingOf(term)];
  const shown = wording === term.written ? [wording] : [element("del", {}, term.written), " ", element("ins", {}, wording)];
  const label = `${wording === term.written ? wording : `${term.written} ${wording}`}: ${STATES[state]}`;
  Object.assign(term.button, { className: `term ${state}`, title: term.reason, ariaLabel: label, ariaExpanded: term === editing });
  term.button.replaceChildren(...shown);
  term.row.classList.toggle("open", isOpen(term) || term.row.matches(".warned, :has(.change, .doubt)"));
}

function count() {
  const of = (state) => terms.filter((term) => decisions.stateOf(term) === state).length;
  const [changes, doubts, assumed, decided] = [of("change"), of("doubt"), of("assumed"), of("accepted") + of("rejected")];
  const open = [changes && counted(changes, "change"), doubts && counted(doubts, "doubt")].filter(Boolean).join(" and ");
  const sentences = [
    open && `${open} to review.`,
    decided && `${decided.toLocaleString("en")} decided.`,
    assumed && `${counted(assumed, "term")} with a gender that nobody declared: say who is who.`,
    uncheckedCount && `${counted(uncheckedCount, "passage")} with a warning.`,
  ];
  byId("counts").textContent = sentences.filter(Boolean).join(" ") || "Sayso found nothing to change.";
  byId("next").disabled = !open;
  byId("undo").disabled = !decisions.canUndo;
}

function close() {
  byId("editor")?.remove();
  const closed = editing;
  editing = undefined;
  if (closed) paint(closed);
}

function edit(term) {
  if (!term) return;
  close();
  (editing = term).button.ariaExpanded = true;
  const others = Object.entries(term.forms).filter(([, form]) => form && form !== term.written);
  const offers = term.proposed ? [["Accept", term.proposed]] : others.map(([gender, form]) => [`${gender}: ${form}`, form]);
  const input = element("input", { value: decisions.wordingOf(term), lang: language, required: true, maxLength: 1000, pattern: ".*\\S.*" });
  const onsubmit = (event) => {
    event.preventDefault();
    decide(term, input.value.trim().replaceAll("\t", " "));
  };
  const choices = offers.map(([label, form]) => button(label === "Accept" ? `Accept “${form}”` : label, () => decide(term, form)));
  term.row.querySelector(".text").after(
    element(
      "form",
      { id: "editor", onsubmit, ariaLabel: `Review “${term.written}”` },
      element("p", {}, term.reason),
      element("p", { className: "row" }, ...choices, button(term.proposed ? "Reject" : "Leave it", () => decide(term, term.written))),
      element("p", { className: "row" }, element("label", {}, "Reword", input), element("button", {}, "Use these words")),
    ),
  );
  term.row.classList.add("open");
  term.button.focus();
  byId("editor").scrollIntoView({ block: "nearest" });
}

function nextOpen(after) {
  const at = terms.indexOf(after) + 1;
  return terms.slice(at).find(isOpen) ?? terms.find(isOpen);
}

function decide(term, wording) {
  decisions.decide(term, wording);
  close();
  paint(term);
  count();
  const next = nextOpen(term);
  next ? edit(next) : byId("download").focus();
}

function undo() {
  const term = decisions.undo(terms);
  if (term) paint(term);
  count();
  edit(term);
}

byId("next").addEventListener("click", () => edit(nextOpen(editing)));
byId("undo").addEventListener("click", undo);
byId("filter").addEventListener("change", ({ target }) => list.classList.toggle("filtered", target.checked));
byId("review").addEventListener("keydown", (event) => {
  const [key, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
  const term = terms.find(({ button }) => button === event.target) ?? (event.target.closest("#editor") && editing);
  const actions = {
    a: () => term.proposed && decide(term, term.proposed),
    r: () => decide(term, term.written),
    e: () => (edit(term), byId("editor").querySelector("input").select()),
  };
  if (term && key === "escape") close(), term.button.focus();
  else if (event.target.matches("#editor input") || event.altKey) return;
  else if (isCommand && key === "z") undo();
  else if (term && !isCommand && Object.hasOwn(actions, key)) actions[key]();
  else return;
  event.preventDefault();
});
