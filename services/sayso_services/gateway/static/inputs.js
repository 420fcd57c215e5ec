// What the person has brought. The translation, its English and the recording each have a place of their own.

import { KNOWN, button, byId, element } from "./dom.js";
import { BOM, inUtf8, menu, needsEncoding } from "./encodings.js";

const form = byId("input");
const fields = form.elements;
const ROLES = ["translation", "english", "recording"];
const NAMED_ENGLISH = /[._-](en|eng|english)([-_][a-z]{2})?\.\w+$/i;
const PICTURE = /\.(png|jpe?g|gif|webp|bmp|tiff?|heic|svg)$/i;
// By role: the `file`, and for text its `bytes` and any `encoding`.
const chosen = {};

const placeOf = (role) => form.querySelector(`[data-role=${role}]`);

function isRecording({ name, type }) {
  return /^(audio|video)\//.test(type) || KNOWN.recordingSuffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
}

export async function put(role, file) {
  if (!file.size) throw new Error(`${file.name} is empty. Choose a file that has something in it.`);
  if (file.type.startsWith("image/") || PICTURE.test(file.name)) {
    throw new Error(`${file.name} is a picture, and Sayso can’t read text in one. Bring subtitles, a transcript or a table.`);
  }
  if (role === "recording" || isRecording(file)) {
    chosen.recording = { file };
  } else {
    const bytes = await within(file, KNOWN.mostTextBytes).arrayBuffer();
    chosen[role] = { file: new File([bytes], file.name), bytes, needsEncoding: needsEncoding(bytes) };
  }
  show();
}

// For files that were dropped on no place in particular. None replaces another unasked.
export async function sort(files) {
  const roleOf = (file) => (isRecording(file) ? "recording" : NAMED_ENGLISH.test(file.name) ? "english" : "translation");
  const roles = files.map(roleOf);
  if (new Set(roles).size < roles.length || roles.some((role) => chosen[role])) {
    throw new Error("It is not clear which file is which. Drop each on its own place: the translation, its English or the recording.");
  }
  for (const file of files) await put(roleOf(file), file);
}

// `given` is what `kept` gives, or an example.
export function replace({ files = {}, translation = "", source = "", language }) {
  for (const role of ROLES) chosen[role] = files[role];
  [fields.translation.value, fields.source.value, fields.language.value] = [translation, source, language];
  show();
}

// All but the recording, which may be a whole film.
export function kept() {
  const files = { ...chosen, recording: undefined };
  return { files, translation: fields.translation.value, source: fields.source.value, language: fields.language.value };
}

export function swap() {
  [chosen.translation, chosen.english] = [chosen.english, chosen.translation];
  if (!chosen.english) [fields.translation.value, fields.source.value] = [fields.source.value, fields.translation.value];
  show();
}

function show() {
  for (const role of ROLES) {
    const [place, own] = [placeOf(role), chosen[role]];
    const remove = () => (delete chosen[role], show(), place.querySelector("[type=file]").focus());
    const row = own && element("p", { className: "row" }, element("strong", {}, own.file.name), button("Remove", remove, { ariaLabel: `Remove ${own.file.name}` }));
    place.querySelector(".chosen").replaceChildren(...[row, own?.needsEncoding && menu(own, announce)].filter(Boolean));
  }
  const translates = !chosen.translation && chosen.recording && !fields.translation.value.trim();
  for (const [role, box] of Object.entries({ translation: fields.translation, english: fields.source })) {
    box.disabled = Boolean(chosen[role]) && !translates;
    placeOf(role).querySelector(".unused").hidden = !box.disabled || !box.value.trim();
  }
  byId("plan").textContent = plan(translates);
  announce();
}

const announce = () => form.dispatchEvent(new Event("brought"));

function plan(translates) {
  if (!translates) return chosen.recording ? "The recording only plays its lines, and is not sent." : "";
  return `The recording will be sent to the server and translated, which can take minutes.${chosen.english ? " The English file is not used for that." : ""}`;
}

export const recording = () => chosen.recording?.file;

// Equal, item by item, for as long as a check of these inputs is not out of date.
export function identity() {
  const { translation, english } = chosen;
  const text = translation?.file ?? (fields.translation.value.trim() ? fields.translation.value : recording());
  return [text, translation?.encoding, english?.file ?? fields.source.value, english?.encoding, fields.language.value];
}

// There is no `file` if a recording must be translated first.
export function current() {
  const { translation, english } = chosen;
  const [pasted, source, language] = [fields.translation.value, fields.source.value, fields.language.value];
  if (!translation && !pasted.trim()) {
    if (!recording()) throw new Error("Paste a translation, or choose a file, and then press Check.");
    return { recording: within(recording(), KNOWN.mostRecordingBytes), transcript: source, language };
  }
  const unread = [translation, english].find((each) => each?.needsEncoding && !each.encoding);
  if (unread) throw new Error(`${unread.file.name} is not UTF-8. In the menu under it, choose the line that reads right.`);
  return {
    file: translation?.file ?? within(new File([BOM, pasted], "translation.txt"), KNOWN.mostTextBytes),
    english: english ? inUtf8(english) : source.trim() ? new File([BOM, source], "english.txt") : undefined,
    encoding: translation?.encoding,
    language,
  };
}

export function within(file, limit, advice = "Split it, or bring a smaller one.") {
  const megabytes = (bytes) => `${Number((bytes / 2 ** 20).toPrecision(3))} MB`;
  if (file.size <= limit) return file;
  throw new Error(`${file.name} has ${megabytes(file.size)}, and this server takes ${megabytes(limit)}. ${advice}`);
}

for (const box of [fields.translation, fields.source, fields.language]) box.addEventListener("input", show);
