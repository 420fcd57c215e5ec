// A line's text as it now stands: the file's words, with Sayso's changes and the reviewer's own.

import { idOf, save, wordingOf, work } from "./work.js";

const proposalOf = (term) => `${idOf(term.key)} ${term.gender}`;
export const writtenOf = (line) => line.parts.map((part) => part.written ?? part).join("");

function whereIs(id) {
  const [, passage, ...places] = id.split(" ");
  return { passage, start: Number(places[0].split("-")[0]), end: Number(places.at(-1).split("-")[1]) };
}

// Who speaks bears on whether a label or three dots count as part of a line, so its key may change.
// What was typed keeps the key and the text that it was typed on. `shift` leads from the line's offsets to those.
function typedOn(line) {
  if (!work.typed.size) return {};
  const [own, written] = [whereIs(idOf(line.key)), writtenOf(line)];
  for (const [id, typed] of work.typed) {
    const other = whereIs(id);
    if (other.passage !== own.passage || other.end <= own.start || own.end <= other.start) continue;
    if (typed.base.includes(written)) return { id, typed, shift: typed.base.indexOf(written) };
    if (written.includes(typed.base)) return { id, typed, shift: -written.indexOf(typed.base) };
  }
  return {};
}

// `segments` cover `base`, in order. `covered` are the changes that typed words stand over, and that came after them.
export function standing(line) {
  const { id = idOf(line.key), typed = { base: writtenOf(line), spans: [], seen: [] }, shift = 0 } = typedOn(line);
  const [marked, covered] = [typed.spans.map((span) => ({ ...span, isTyped: true })), []];
  let end = shift;
  for (const part of line.parts) {
    const start = end;
    end += (part.written ?? part).length;
    if (!part.key || start < 0 || end > typed.base.length) continue;
    const over = typed.spans.find((span) => span.start < end && start < span.end);
    if (!over) marked.push({ start, end, text: wordingOf(part), term: part });
    else if (part.gender && !typed.seen.includes(proposalOf(part)) && !over.text.includes(part.forms[part.gender])) covered.push(part);
  }
  const segments = [];
  let done = 0;
  for (const each of [...marked.sort((one, other) => one.start - other.start || one.end - other.end), { start: typed.base.length }]) {
    if (done < each.start) segments.push({ start: done, end: each.start, text: typed.base.slice(done, each.start), isPlain: true });
    if (each.end !== undefined) segments.push(each), (done = each.end);
  }
  return { id, base: typed.base, segments, covered, text: segments.map(({ text }) => text).join("") };
}

// Only the words that differ from `before` become the reviewer's, so that the other terms still follow the cast.
export function retype(line, before, text) {
  const [old, fresh] = [before.text, text].map((each) => each.match(/\s+|\S+/g) ?? []);
  const shared = (one, other) => one.findIndex((token, at) => token !== other[at]);
  const head = (shared(old, fresh) + 1 || old.length + 1) - 1;
  const [oldRest, freshRest] = [old, fresh].map((each) => each.slice(head).reverse());
  const tail = (shared(oldRest, freshRest) + 1 || oldRest.length + 1) - 1;
  let [first, last] = [old.slice(0, head).join("").length, old.slice(0, old.length - tail).join("").length];
  let at = 0;
  const placed = before.segments.map((segment) => ({ ...segment, from: at, to: (at += segment.text.length) }));
  // A term that is touched inside goes whole, and typed words that are touched at all join the new ones.
  const joins = (each) => (each.isTyped ? each.from <= last && first <= each.to : each.term && each.from < last && first < each.to);
  const isTaken = (each) => text !== before.text && joins(each);
  for (const each of [...placed, ...placed.toReversed()]) {
    if (isTaken(each)) [first, last] = [Math.min(first, each.from), Math.max(last, each.to)];
  }
  const [opening, closing] = [placed.find((each) => first <= each.to), placed.findLast((each) => each.from <= last)];
  const start = first === opening.from ? opening.start : opening.end - (opening.to - first);
  const end = last === closing.to ? closing.end : closing.start + (last - closing.from);
  const spans = placed.filter((each) => each.isTyped && !isTaken(each)).map(({ start, end, text }) => ({ start, end, text }));
  if (text !== before.text) spans.push({ start, end, text: text.slice(first, text.length - (before.text.length - last)) });
  const seen = line.parts.filter((part) => part.key).map(proposalOf);
  spans.length ? work.typed.set(before.id, { base: before.base, spans, seen }) : work.typed.delete(before.id);
  save();
}

export function restore(line) {
  work.typed.delete(standing(line).id);
  save();
}
