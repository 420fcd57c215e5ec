// What the person has brought: pasted text or files, and which of them will be used.

import { KNOWN, button, byId, element } from "./dom.js";

const form = byId("input");
const fields = form.elements;
const ROLES = { translation: "The translation", english: "The English", recording: "The recording" };
const NAMED_ENGLISH = /(^|[._ -])(en|eng|english)([._ -]|$)/i;
// It marks typed text as UTF-8, whatever encoding is chosen for the files beside it.
export const BOM = "\ufeff";
const chosen = {};
// The English box belongs to what it was typed for: a file, or else the pasted text.
const englishOf = new Map();
let subject;

function isRecording({ name, type }) {
  return /^(audio|video)\//.test(type) || KNOWN.recordingSuffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
}

export function add(files) {
  const texts = files.filter((file) => !isRecording(file));
  const recordings = files.filter(isRecording);
  if (texts.length > 2 || recordings.length > 1) {
    throw new Error("Those are too many files. Bring one translation at a time, with its English and its recording.");
  }
  if (recordings.length) chosen.recording = recordings[0];
  texts.sort((one, other) => NAMED_ENGLISH.test(one.name) - NAMED_ENGLISH.test(other.name));
  if (texts.length === 1 && NAMED_ENGLISH.test(texts[0].name)) chosen.english = texts[0];
  else if (texts.length === 1 && !chosen.translation) chosen.translation = texts[0];
  else if (texts.length) [chosen.translation, chosen.english] = texts;
  show();
}

export function replace({ file, translation = "", source = "", language }) {
  for (const role in ROLES) delete chosen[role];
  add(file ? [file] : []);
  if (!file) fields.translation.value = translation;
  [fields.source.value, fields.language.value, fields.encoding.value] = [source, language, ""];
}

function show() {
  const rows = Object.keys(ROLES).filter((role) => chosen[role]);
  byId("chosen").replaceChildren(...rows.map(row));
  const now = chosen.translation ?? chosen.recording;
  englishOf.set(subject, fields.source.value);
  fields.source.value = englishOf.get((subject = now)) ?? "";
  fields.translation.disabled = Boolean(now);
  byId("unused").hidden = !now;
  byId("english").hidden = Boolean(chosen.english) && Boolean(chosen.translation || !chosen.recording);
  byId("plan").textContent = plan();
}

function row(role) {
  const after = (change) => () => {
    change();
    show();
    fields.file.focus();
  };
  const swap = after(() => ([chosen.translation, chosen.english] = [chosen.english, chosen.translation]));
  const { name } = chosen[role];
  return element(
    "li",
    { className: "row" },
    element("span", {}, `${ROLES[role]}: `, element("strong", {}, name)),
    role !== "recording" && button(role === "english" ? "This is the translation" : "This is the English", swap),
    button("Remove", after(() => delete chosen[role]), { ariaLabel: `Remove ${name}` }),
  );
}

function plan() {
  if (chosen.translation) return chosen.recording ? "The recording only plays its lines, and is not sent." : "";
  if (!chosen.recording) return "";
  return `The recording will be translated, which can take minutes.${chosen.english ? " The English file is not used for that." : ""}`;
}

// `identity` is equal for the same input. There is no `file` if a recording must be translated first.
export function current() {
  const { translation, english, recording } = chosen;
  const [pasted, source] = [fields.translation.value, fields.source.value];
  if (!translation && recording) {
    return { identity: recording, recording: within(recording, KNOWN.mostRecordingBytes), transcript: source };
  }
  if (!translation && !pasted.trim()) throw new Error("Paste a translation, or choose a file, and then press Check.");
  const file = translation ?? new File([BOM, pasted], "translation.txt");
  const typed = source.trim() ? new File([BOM, source], "english.txt") : undefined;
  return {
    identity: translation ?? pasted,
    file: within(file, KNOWN.mostTextBytes),
    english: english ? within(english, KNOWN.mostTextBytes) : typed,
    encoding: fields.encoding.value,
    recording,
  };
}

function within(file, limit) {
  const megabytes = (bytes) => `${Number((bytes / 2 ** 20).toPrecision(3))} MB`;
  if (file.size <= limit) return file;
  throw new Error(`${file.name} has ${megabytes(file.size)}, and this server takes ${megabytes(limit)}. Split it, or bring a smaller one.`);
}
