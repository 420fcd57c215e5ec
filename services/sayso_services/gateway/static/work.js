// All that the reviewer has done to one text: the cast, who speaks each line, decisions and typed words.

import * as store from "./store.js";

const MOST_UNDONE = 200;
const ROLES = ["speaker", "addressee", "we", "people"];
let key, history;

// `cast` has the keys of sayso.toml. `assigned` and `stakes` are by a block's place.
export let work;

export const placeOf = ({ cue, part }) => `${cue} ${part}`;

// A key starts with its version and the file's fingerprint, which changes as a recording's translation grows.
export const idOf = (key) => key.split(" ").slice(2).join(" ");

export function castOf(values = {}) {
  return { ...values, ...Object.fromEntries(ROLES.map((role) => [role, new Map(Object.entries(values[role] ?? {}))])) };
}

export async function open(given, cast) {
  const kept = cast ? undefined : await store.load(given);
  [key, history] = [given, []];
  work = kept ?? { cast: castOf(cast), assigned: new Map(), stakes: new Set(), decided: new Map(), typed: new Map() };
}

export const save = () => store.save(key, work);
export const canUndo = () => history.length > 0;

// Call it before a change. `place` is where undoing it leads back to.
export function remember(place) {
  const { assigned, decided, typed } = work;
  history = [...history.slice(-MOST_UNDONE), [place, structuredClone({ assigned, decided, typed })]];
}

export function undo() {
  const [place, earlier] = history.pop();
  Object.assign(work, earlier);
  save();
  return place;
}

// An accepted form holds for the gender that it was accepted for. A rejection holds for any.
const acceptance = (term) => `${idOf(term.key)} ${term.gender}`;
const rejection = (term) => `${idOf(term.key)} ${term.gender ? "rejected" : "left"}`;

// `gender` is the form to write, or nothing to leave the term as it is.
export function decide(term, gender) {
  work.decided.delete(gender ? rejection(term) : acceptance(term));
  work.decided.set(gender ? acceptance(term) : rejection(term), gender);
  save();
}

export function stateOf(term) {
  return work.decided.has(acceptance(term)) ? "accepted" : work.decided.has(rejection(term)) ? "rejected" : term.kind;
}

// A change stands until it is rejected. A doubt is left until it is accepted.
export function wordingOf(term) {
  const gender = work.decided.get(acceptance(term)) ?? (stateOf(term) === "change" && term.gender);
  return gender ? term.forms[gender] : term.written;
}
