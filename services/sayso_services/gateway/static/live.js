// Joins the page's parts: from what was brought, through its review, to the corrected file.

import { busyWith, report, reporting, showProgress } from "./activity.js";
import { audit } from "./audit.js";
import * as cast from "./cast.js";
import * as checking from "./checking.js";
import { byId } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import * as inputs from "./inputs.js";
import { recordWith } from "./microphone.js";
import * as player from "./player.js";
import * as review from "./review.js";
import * as saving from "./saving.js";
import * as store from "./store.js";
import * as voices from "./voices.js";
import * as work from "./work.js";

const form = byId("input");
const LATEST = "latest";
const finishTake = recordWith(byId("record"), (file) => reporting(() => bring("recording", file))(), report);

// `declared` is an example's cast. `key` is that of a review to go on with.
async function run({ declared, key } = {}) {
  await finishTake();
  const given = { ...inputs.current(), identity: inputs.identity() };
  const { file, recording, encoding, language } = given;
  const kept = inputs.kept();
  await busyWith(file ? "Checking…" : "Sending the recording…", async (signal) => {
    signal.onabort = () => file && checking.subject === given && !given.fingerprint && checking.stop();
    checking.begin(given);
    byId("results").replaceChildren();
    byId("grouped").textContent = "";
    key ??= [await store.digest(file ?? recording), encoding, given.transcript, !file && language].join(" ");
    await work.open(key, declared);
    signal.throwIfAborted();
    cast.listStyles(JSON.parse(form.elements.language.selectedOptions?.[0].dataset.styles ?? "[]"));
    const keep = (files) => store.save(LATEST, { ...kept, ...files, key });
    if (file) return checking.check().then(() => given.fingerprint && Promise.all([keep(), work.save()]));
    await audit(given, signal, showProgress, (subtitles) => {
      Object.assign(given, subtitles);
      keep({ files: { translation: subtitles.file && { file: subtitles.file }, english: subtitles.english && { file: subtitles.english } } });
      return checking.check().catch(report);
    });
    if (byId("desk").hidden) byId("results").scrollIntoView();
  });
}

async function bring(role, file) {
  await inputs.put(role, file);
  form.querySelector("[type=submit]").focus();
}

function whenChosen(input, take) {
  const listener = () => {
    const files = [...input.files];
    input.value = "";
    return files.length && take(files);
  };
  input.addEventListener("change", reporting(listener));
}

form.addEventListener("submit", (event) => (event.preventDefault(), reporting(() => run())()));
form.addEventListener("checked", voices.showGrouping);
form.addEventListener("brought", () => {
  checking.showWhetherCurrent();
  voices.showGrouping();
  if (player.load(inputs.recording()) && checking.subject?.fingerprint) review.refresh(), cast.show(true);
});
cast.listen({ onChange: reporting(checking.check), onAdd: checking.findStakes, hear: review.hearing });
review.listen(checking.checkSoon);
for (const place of form.querySelectorAll("fieldset")) whenChosen(place.querySelector("[type=file]"), ([file]) => bring(place.dataset.role, file));
whenChosen(byId("cast-files"), voices.load);

const buttons = {
  download: saving.download,
  copy: saving.copy,
  "save-project": saving.downloadProject,
  "save-voices": saving.downloadVoices,
  group: voices.group,
  recheck: () => run(),
  forget: () => store.clear().then(() => location.reload()),
};
for (const [id, listener] of Object.entries(buttons)) byId(id).addEventListener("click", reporting(listener));

for (const offer of document.querySelectorAll("[data-example]")) {
  const tryIt = async () => {
    const example = await EXAMPLES[offer.dataset.example]().catch(() => {
      throw new Error("The example can’t be fetched. Check your connection, and try again.");
    });
    inputs.replace(example);
    await run(example);
  };
  offer.addEventListener("click", reporting(tryIt));
}

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", kind === "dragover");
    const [files, place] = [[...event.dataTransfer.files], event.target.closest?.("fieldset")];
    const take = () => (files.every(voices.isCastFile) ? voices.load(files) : place && files.length === 1 ? bring(place.dataset.role, files[0]) : inputs.sort(files));
    if (kind === "drop") reporting(take)();
  });
}

const latest = await store.load(LATEST);
if (latest && !checking.subject && !inputs.recording()) {
  inputs.replace(latest);
  await reporting(() => run(latest))();
}
