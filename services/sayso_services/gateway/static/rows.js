// Draws one block of the text: its time, who speaks, and its lines with each term marked.

import { nameInCast } from "./cast.js";
import { element } from "./dom.js";
import { standing } from "./lines.js";
import { clock } from "./player.js";
import { idOf, placeOf, stateOf, work } from "./work.js";

const STATES = { change: "a change", doubt: "a doubt", assumed: "not declared", accepted: "accepted", rejected: "left as written" };

export const isOpen = (term) => ["change", "doubt"].includes(stateOf(term));

// The speaker and the addressee: as the reviewer gave them, or else as the file does.
export function namesOf(block) {
  const [speaker, listener] = work.assigned.get(placeOf(block)) ?? [];
  return [speaker || (block.voice && (nameInCast(block.voice) ?? block.voice)), listener];
}

// Each button's `name` says what it does. One listener serves them all.
const action = (name, label, properties) => element("button", { type: "button", name, ...properties }, ...[label].flat());

function mark({ term, text }) {
  const state = stateOf(term);
  const shown = text === term.written ? text : [element("del", {}, term.written), " ", element("ins", {}, text)];
  const label = `${text === term.written ? text : `${term.written} ${text}`}: ${STATES[state]}`;
  return action("term", shown, { className: `term ${state}`, value: idOf(term.key), title: term.reason, ariaLabel: label });
}

// It sets the block's `terms` and `notes`, and leaves an open editor where it is.
export function paint(block, language, canPlay) {
  const lines = block.lines.map(standing);
  const segments = lines.flatMap((line) => line.segments);
  block.terms = segments.map(({ term }) => term).filter(Boolean);
  const covered = lines.flatMap((line) => line.covered);
  block.notes = [...block.warnings, ...covered.map((term) => `Your words stay. For “${term.written}”, Sayso would now write “${term.forms[term.gender]}”.`)];
  const time = block.start_seconds === null ? "" : clock(block.start_seconds).slice(0, 8).replace(/^00:/, "");
  const [speaker, listener] = namesOf(block);
  const who = speaker || listener ? [element("strong", {}, speaker || "Someone"), listener && ` to ${listener}`] : "Who speaks?";
  const shown = (segment) => (segment.term ? mark(segment) : segment.isTyped ? element("span", { className: "typed", title: "Your words" }, segment.text) : segment.text);
  const editor = block.row.querySelector("#editor");
  for (const child of [...block.row.children]) if (child !== editor) child.remove();
  block.row.prepend(
    element("p", { className: "about row" }, time && canPlay ? action("play", `▶ ${time}`, { ariaLabel: `Play from ${time}` }) : time, action("who", who), action("edit", "Edit")),
    ...lines.map((line) => element("p", { className: "text", lang: language }, ...line.segments.map(shown))),
    ...(block.source ? [element("p", { className: "source", lang: "en" }, block.source)] : []),
    ...block.notes.map((note) => element("p", { className: "missing" }, note)),
  );
  const isTyped = segments.some((segment) => segment.isTyped);
  block.row.classList.toggle("open", block.notes.length > 0 || block.terms.some(isOpen));
  block.row.classList.toggle("stake", block.notes.length > 0 || block.terms.length > 0 || isTyped || work.stakes.has(placeOf(block)));
}
