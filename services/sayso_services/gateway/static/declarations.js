// Who is who: a gender for each voice, and for anyone else, "you" and "we".

import { byId, counted, element } from "./dom.js";

const form = byId("declarations");
const fields = form.elements;
const MOST_VOICES = 500;
let byVoice = new Map();
let listed;

export function reset({ voices = {}, speaker = "" } = {}) {
  [byVoice, listed] = [new Map(Object.entries(voices)), undefined];
  [fields.speaker.value, fields.addressee.value, fields.we.value] = [speaker, "", ""];
}

export function listStyles(styles) {
  fields.neutral_style.replaceChildren(...styles.map((style) => new Option(style)));
  fields.neutral_style.parentElement.hidden = styles.length < 2;
}

// The list is left alone while the names are the same, so that a menu keeps the focus.
export function listVoices(voices) {
  const named = voices.filter(({ name }) => name).slice(0, MOST_VOICES);
  const names = JSON.stringify(named.map(({ name }) => name));
  if (names === listed) return;
  listed = names;
  byId("voices").replaceChildren(...named.map(menu));
  fields.speaker.parentElement.firstChild.data = named.length ? "Any other speaker " : "The speaker ";
}

function menu({ name, words, first_words: firstWords }) {
  const select = fields.speaker.cloneNode(true);
  select.removeAttribute("name");
  select.value = byVoice.get(name) ?? "";
  select.onchange = () => byVoice.set(name, select.value);
  return element("label", {}, element("strong", {}, name), element("small", {}, `${counted(words, "word")}: ${firstWords}`), select);
}

export function declared() {
  const voices = [...byVoice].filter(([, gender]) => gender).map(([name, gender]) => `${name}=${gender}`);
  const { speaker, addressee, we, neutral_style: style } = fields;
  const undeclared = speaker.value ? JSON.parse(listed ?? "[]").filter((name) => !byVoice.get(name)) : [];
  // The user sees the voices beside these menus, so "you" and "we" are declared for all of them.
  const forAll = ({ value }) => value && `*=${value}`;
  return { speaker: [...voices, speaker.value], undeclared, addressee: forAll(addressee), we: forAll(we), neutral_style: style.value };
}

export const onChange = (listener) => form.addEventListener("change", listener);
