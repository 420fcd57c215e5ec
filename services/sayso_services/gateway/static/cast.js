// Who is who. The cast and each line's speaker are the two files that `sayso check` takes.

import { button, byId, counted, element } from "./dom.js";
import { BOM } from "./encodings.js";
import { save, work } from "./work.js";

const form = byId("declarations");
const fields = form.elements;
const [OTHERS, UNDECLARED] = ["*", "undeclared"];
const MOST_VOICES = 500;
let labelled = new Map();
let listeners, listed;

const keyOf = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
export const characters = () => [...work.cast.speaker.keys()].filter((name) => name !== OTHERS);
export const nameInCast = (name) => characters().find((each) => keyOf(each) === keyOf(name));
export const declaresOthers = () => work.cast.speaker.has(OTHERS);

// `onChange` checks the text again, `onAdd` follows a new character, and `hear` gives a way to play one.
export const listen = (given) => (listeners = given);

export function join(name) {
  if (!nameInCast(name) && name !== OTHERS && characters().length < MOST_VOICES) work.cast.speaker.set(name, UNDECLARED);
  return nameInCast(name);
}

export function listStyles(styles) {
  fields.neutral_style.replaceChildren(...styles.map((style) => new Option(style)));
  fields.neutral_style.parentElement.hidden = styles.length < 2;
  if (!styles.some((style) => [style, style.replace(/^-/, "")].includes(work.cast.neutral_style))) delete work.cast.neutral_style;
}

// Returns whether the file names a voice that the cast lacked.
export function meet(voices) {
  const [named, before] = [voices.filter(({ name }) => name), characters().length];
  labelled = new Map(named.map((voice) => [keyOf(voice.name), voice]));
  named.forEach(({ name }) => join(name));
  show();
  return characters().length > before;
}

// The lists are left alone while the names are the same, so that a menu keeps the focus.
export function show(anew = false) {
  const { speaker, addressee, we, people, neutral_style: style } = work.cast;
  const names = JSON.stringify([characters(), [...people.keys()]]);
  if (anew || names !== listed) {
    byId("voices").replaceChildren(...characters().map(character));
    byId("people").replaceChildren(...[...people.keys()].map((name) => entry(people, name, element("strong", {}, name), removal(name, people))));
  }
  listed = names;
  for (const about of form.querySelectorAll("#voices small")) {
    const voice = labelled.get(about.dataset.key);
    about.textContent = voice ? `${counted(voice.words, "word")}: ${voice.first_words}` : "No lines yet";
  }
  for (const [name, role] of Object.entries({ speaker, addressee, we })) fields[name].value = role.get(OTHERS) ?? "";
  fields.neutral_style.value = [...fields.neutral_style.options].find(({ value }) => value.endsWith(style))?.value ?? fields.neutral_style.options[0]?.value;
  fields.speaker.parentElement.firstChild.data = characters().length ? "Any other speaker " : "The speaker ";
}

function entry(role, name, ...children) {
  const select = Object.assign(fields.speaker.cloneNode(true), { ariaLabel: name, value: role.get(name).replace(UNDECLARED, "") });
  select.removeAttribute("name");
  select.onchange = () => (role.set(name, select.value || UNDECLARED), changed());
  return element("li", {}, element("p", { className: "row" }, ...children), select);
}

function character(name, number) {
  const isAssigned = [...work.assigned.values()].some((names) => names.includes(name));
  const isOwn = isAssigned || !labelled.has(keyOf(name));
  const input = element("input", { value: name, ariaLabel: `Name of character ${number + 1}`, maxLength: 100, onchange: () => rename(name, input.value.trim()) });
  const hear = listeners.hear(name);
  const made = entry(
    work.cast.speaker,
    name,
    number < 9 && element("kbd", {}, `${number + 1}`),
    isOwn ? input : element("strong", {}, name),
    hear && button("▶", hear, { ariaLabel: `Hear ${name}` }),
    isOwn && removal(name, work.cast.speaker),
  );
  made.lastChild.before(element("small"));
  made.querySelector("small").dataset.key = keyOf(name);
  return made;
}

function removal(name, role) {
  const remove = () => {
    if (role === work.cast.speaker) reassign(name, "");
    role.delete(name);
    changed();
    fields.character.focus();
  };
  return button("×", remove, { ariaLabel: `Remove ${name}` });
}

// To give a voice the name of another joins the two.
function rename(name, given) {
  if (!given || given === OTHERS) return show(true);
  const other = keyOf(given) !== keyOf(name) && nameInCast(given);
  const entries = [...work.cast.speaker].filter(([each]) => !other || each !== name);
  work.cast.speaker = new Map(entries.map(([each, gender]) => [each === name ? given : each, gender]));
  reassign(name, other || given);
  // The focus is on its way to the next field, which the new list replaces.
  setTimeout(() => {
    const at = [...form.elements].indexOf(document.activeElement);
    changed();
    form.elements[at]?.focus();
  });
}

function reassign(name, other) {
  for (const [place, names] of work.assigned) {
    const now = names.map((each) => (each === name ? other : each));
    now.some(Boolean) ? work.assigned.set(place, now) : work.assigned.delete(place);
  }
}

function changed() {
  save();
  show();
  listeners.onChange();
}

export function projectFile() {
  const quoted = (text) => JSON.stringify(text).replaceAll("\x7f", "");
  const values = Object.entries({ ...work.cast, version: 1 });
  const plain = values.filter(([, value]) => !(value instanceof Map)).map(([name, value]) => `${name} = ${quoted(value)}\n`);
  const tables = values.filter(([, value]) => value.size).map(([name, role]) => [`\n[${name}]\n`, ...[...role].map(([who, gender]) => `${quoted(who)} = "${gender}"\n`)]);
  return new File([...plain, ...tables.flat()], "sayso.toml");
}

export function voicesFile(stem = "cast") {
  const cell = (name) => `"${name.replace(/^[=+@-]/, "'$&").replaceAll('"', '""')}"`;
  const rows = [...work.assigned].map(([place, names]) => [...place.split(" ").map(Number), ...names.map(cell)]);
  rows.sort((one, other) => one[0] - other[0] || one[1] - other[1]);
  return new File([BOM, "cue,part,speaker,addressee\r\n", ...rows.map((row) => `${row.join(",")}\r\n`)], `${stem}.voices.csv`);
}

for (const name of ["speaker", "addressee", "we"]) {
  fields[name].onchange = ({ target: { value } }) => {
    value ? work.cast[name].set(OTHERS, value) : work.cast[name].delete(OTHERS);
    changed();
  };
}
fields.neutral_style.onchange = ({ target }) => ((work.cast.neutral_style = target.value), changed());

for (const [field, add] of [
  [fields.character, (name) => (join(name), listeners.onAdd())],
  [fields.person, (name) => work.cast.people.set(name, work.cast.people.get(name) ?? UNDECLARED)],
]) {
  const take = () => {
    if (field.value.trim()) add(field.value.trim()), changed();
    field.value = "";
    field.focus();
  };
  field.closest(".row").querySelector("button").onclick = take;
  field.addEventListener("keydown", ({ key, isComposing }) => key === "Enter" && !isComposing && take());
}
form.onsubmit = () => false;
