// Shows a checked text, and takes the reviewer's decisions, words and choices of who speaks.

import { characters } from "./cast.js";
import { byId, counted, element } from "./dom.js";
import { lineEditor, termEditor, whoEditor } from "./editors.js";
import { restore, standing } from "./lines.js";
import * as player from "./player.js";
import { isOpen, namesOf, paint } from "./rows.js";
import { canUndo, decide, idOf, placeOf, remember, save, stateOf, undo, work } from "./work.js";

const list = byId("blocks");
const FEW_BLOCKS = 12;
const LONGEST_SENTENCE = 4;
let blocks = [];
let language, onAssign, waiting;
// The open editor's `block`, and its `term`, or whether it `isTyping`.
let editing;

const repaint = (block) => paint(block, language, player.hasRecording());
const blockAt = (node) => blocks[node.closest("#blocks > li")?.value];
const termOf = (block, id) => block?.terms.find((term) => idOf(term.key) === id);
const allTerms = () => [...new Map(blocks.flatMap((block) => block.terms.map((term) => [term.key, term]))).values()];
const buttonOf = (block, name, value = "") => [...block.row.querySelectorAll(`[name=${name}]`)].find((each) => each.value === value);

export const listen = (listener) => (onAssign = listener);
export const openDoubts = () => allTerms().filter((term) => stateOf(term) === "doubt").length;

export function reset() {
  [blocks, editing, waiting] = [[], undefined, undefined];
  list.replaceChildren();
}

// While a line is being typed in, a new result waits.
export function show(given, code) {
  if (editing?.isTyping) return (waiting = [given, code]);
  const [focused, open, isFirst] = [document.activeElement, editing, !blocks.length];
  const place = blockAt(focused) && placeOf(blockAt(focused));
  [blocks, language, editing, waiting] = [given, code, undefined, undefined];
  const rows = document.createDocumentFragment();
  blocks.forEach((block, value) => {
    if (block.is_at_stake) work.stakes.add(placeOf(block));
    rows.append((block.row = element("li", { value })));
    repaint(block);
  });
  if (isFirst) byId("filter").value = list.className = blocks.length > FEW_BLOCKS && work.stakes.size ? "stake" : "all";
  list.replaceChildren(rows);
  count();
  const find = (wanted) => blocks.find((block) => placeOf(block) === wanted);
  const [same, reopened] = [find(place), open && find(placeOf(open.block))];
  if (reopened && !open.term) chooseWho(reopened);
  else if (termOf(reopened, open?.term && idOf(open.term.key))) review(reopened, termOf(reopened, idOf(open.term.key)), false);
  if (!same) return;
  const role = [...(focused.form?.querySelectorAll("select") ?? [])].indexOf(focused);
  const target = same.row.querySelectorAll("#editor select")[role] ?? (focused.name && buttonOf(same, focused.name, focused.value));
  (target || buttonOf(same, "who")).focus({ preventScroll: true });
}

export const refresh = () => blocks.length && show(blocks, language);

// Plays the longest line of a character, if there is one to play.
export function hearing(name) {
  const own = blocks.filter((block) => block.start_seconds !== null && namesOf(block)[0] === name);
  const [longest] = own.sort((one, other) => other.end_seconds - other.start_seconds - (one.end_seconds - one.start_seconds));
  return longest && player.hasRecording() && (() => player.hear(longest.start_seconds, longest.end_seconds));
}

// The new text of each line that differs from the file's, by its key.
export function wordings(fingerprint) {
  close();
  const changed = blocks.flatMap((block) => block.lines.map(standing)).filter(({ text, base }) => text !== base);
  return Object.fromEntries(changed.map(({ id, text }) => [`v1 ${fingerprint} ${id}`, text]));
}

function count() {
  const terms = allTerms();
  const of = (state) => terms.filter((term) => stateOf(term) === state).length;
  const [changes, doubts, assumed, decided] = [of("change"), of("doubt"), of("assumed"), of("accepted") + of("rejected")];
  const open = [changes && counted(changes, "change"), doubts && counted(doubts, "doubt")].filter(Boolean).join(" and ");
  const warned = blocks.filter((block) => block.notes.length).length;
  const sentences = [
    open && `${open} to review.`,
    decided && `${decided.toLocaleString("en")} decided.`,
    work.typed.size && `${counted(work.typed.size, "line")} edited.`,
    assumed && `${counted(assumed, "term")} with a gender that nobody declared: say who is who.`,
    warned && `${counted(warned, "passage")} with a warning.`,
  ];
  byId("counts").textContent = sentences.filter(Boolean).join(" ") || (blocks.length ? "Sayso found nothing to change." : "Nothing was checked.");
  byId("filter").options[0].text = `Lines in which a gender is at stake (${list.querySelectorAll(".stake").length})`;
  byId("filter").options[2].text = `All lines (${blocks.length})`;
  [byId("next").disabled, byId("undo").disabled] = [!open, !canUndo()];
}

function close() {
  byId("editor")?.remove();
  editing = undefined;
  if (waiting) show(...waiting);
}

// A waiting result may replace the block as the last editor closes, so it is looked up again.
function openUnder(given, makeEditor, about = {}) {
  close();
  const block = blocks.find((each) => placeOf(each) === placeOf(given)) ?? given;
  editing = { block, ...about };
  block.row.append(makeEditor(block));
  return block;
}

function leave(name) {
  const { block } = editing;
  close();
  buttonOf(blocks.find((each) => placeOf(each) === placeOf(block)) ?? block, name).focus();
}

function review(given, term, takesFocus = true) {
  const pieces = blocks.flatMap((each) => each.terms).filter((each) => each.key === term.key);
  // After a click the place is kept. After a key, the review goes on.
  const editor = (block) => termEditor(pieces, (gender, { detail }) => settle(term, gender, !detail), () => type(block, term));
  const block = openUnder(given, editor, { term });
  if (!takesFocus) return;
  buttonOf(block, "term", idOf(term.key))?.focus();
  byId("editor").scrollIntoView({ block: "nearest" });
}

function reviewNext(after) {
  const all = blocks.flatMap((block) => block.terms.map((term) => [block, term]));
  const at = all.findIndex(([, term]) => term.key === after?.key) + 1;
  const next = [...all.slice(at), ...all].find(([, term]) => isOpen(term));
  if (next) review(...next);
  return next;
}

function settle(term, gender, goesOn) {
  close();
  const own = blocks.filter((block) => block.terms.some((each) => each.key === term.key));
  remember(placeOf(own[0]));
  decide(term, gender);
  own.forEach(repaint);
  count();
  if (!goesOn || !reviewNext(term)) buttonOf(own[0], "term", idOf(term.key)).focus({ preventScroll: true });
}

function type(given, term) {
  let isRemembered = false;
  const editor = (block) => {
    const before = () => (isRemembered ||= !remember(placeOf(block)));
    const onInput = () => (repaint(block), count());
    const onRestore = () => (before(), block.lines.forEach(restore), onInput(), leave("edit"));
    const made = lineEditor(block, language, { onInput, onRestore, onDone: () => leave("edit") });
    made.addEventListener("input", before, { capture: true });
    return made;
  };
  const block = openUnder(given, editor, { isTyping: true });
  const lines = block.lines.map(standing);
  const at = Math.max(lines.findIndex(({ segments }) => segments.some((each) => each.term && each.term.key === term?.key)), 0);
  const [box, { segments }] = [byId("editor").elements[at], lines[at]];
  const index = segments.findIndex((each) => each.term && each.term.key === term?.key);
  const length = (stop) => segments.slice(0, stop).reduce((sum, { text }) => sum + text.length, 0);
  box.focus();
  if (index >= 0) box.setSelectionRange(length(index), length(index + 1));
}

function chooseWho(given) {
  openUnder(given, (block) => whoEditor(namesOf(block), (role, name) => assign(block, role, name), () => leave("who")));
}

// The rest of a short sentence goes along, where it had the same name before.
function assign(block, role, name) {
  remember(placeOf(block));
  let [first, stop] = [block.row.value, block.row.value + 1];
  while (blocks[first].goes_on && first) first--;
  while (blocks[stop]?.goes_on) stop++;
  const nameOf = (each) => work.assigned.get(placeOf(each))?.[role] ?? "";
  const sentence = stop - first <= LONGEST_SENTENCE && !nameOf(block) ? blocks.slice(first, stop).filter((each) => !nameOf(each)) : [block];
  const { name: focused, value } = document.activeElement;
  for (const each of sentence) {
    const names = Object.assign(["", ""], work.assigned.get(placeOf(each)), { [role]: name });
    names.some(Boolean) ? work.assigned.set(placeOf(each), names) : work.assigned.delete(placeOf(each));
    if (role === 0 && !name) each.voice = null;
    repaint(each);
  }
  if (focused) buttonOf(block, focused, value)?.focus();
  save();
  count();
  onAssign();
}

function move(block, step) {
  let next = blocks[block.row.value + step];
  while (next && getComputedStyle(next.row).display === "none") next = blocks[next.row.value + step];
  if (!next) return;
  buttonOf(next, "who").focus();
  if (next.start_seconds !== null && player.hasRecording()) player.hear(next.start_seconds, next.end_seconds);
}

function takeBack() {
  if (!canUndo()) return;
  close();
  const before = JSON.stringify([...work.assigned]);
  const place = undo();
  refresh();
  const block = blocks.find((each) => placeOf(each) === place);
  const term = block?.terms.find(isOpen);
  if (before !== JSON.stringify([...work.assigned])) onAssign();
  else if (term) return review(block, term);
  if (block) buttonOf(block, "who").focus();
}

// The second half of a double click would land on whatever has moved under the pointer.
byId("review").addEventListener("click", (event) => event.detail > 1 && event.target.closest("#blocks button") && event.stopPropagation(), true);
list.addEventListener("click", ({ target }) => {
  const pressed = target.closest("button[name]");
  const block = pressed && blockAt(pressed);
  const actions = {
    term: (term = termOf(block, pressed.value)) => (editing?.term === term ? close() : review(block, term)),
    play: () => player.toggle(block.start_seconds, block.end_seconds),
    who: () => (chooseWho(block), byId("editor").elements[0].focus()),
    edit: () => type(block),
  };
  if (block) actions[pressed.name]();
  // A click on a line's text lets the keys act on that line, unless it selected some words.
  else if (!target.closest("#editor") && blockAt(target) && getSelection().isCollapsed) buttonOf(blockAt(target), "who").focus();
});
byId("next").addEventListener("click", () => reviewNext(editing?.term));
byId("undo").addEventListener("click", takeBack);
byId("filter").addEventListener("change", ({ target }) => (list.className = target.value));
byId("review").addEventListener("keydown", (event) => {
  const [key, block, digit] = [event.key.toLowerCase(), blockAt(event.target), /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1]];
  const term = event.target.name === "term" ? termOf(block, event.target.value) : event.target.closest("#editor") && editing?.term;
  const actions = {
    a: () => term?.gender && !event.repeat && settle(term, term.gender, true),
    r: () => term && !event.repeat && settle(term, undefined, true),
    e: () => type(block, term),
    p: () => block.start_seconds !== null && player.hasRecording() && player.toggle(block.start_seconds, block.end_seconds),
    arrowdown: () => move(block, 1),
    arrowup: () => move(block, -1),
  };
  if (key === "escape" && editing) editing.term ? (buttonOf(editing.block, "term", idOf(editing.term.key)).focus(), close()) : leave(editing.isTyping ? "edit" : "who");
  else if (event.target.matches("textarea, select") || event.altKey) return;
  else if (event.ctrlKey || event.metaKey) return key === "z" && (event.preventDefault(), takeBack());
  else if (block && digit && (digit === "0" || characters()[digit - 1])) assign(block, Number(event.shiftKey), characters()[digit - 1] ?? "");
  else if (block && Object.hasOwn(actions, key)) actions[key]();
  else return;
  event.preventDefault();
});
