// Joins the page's parts: from what was brought, through its review, to the corrected file.

import { post, readBlob, readJson } from "./api.js";
import { audit } from "./audit.js";
import * as declarations from "./declarations.js";
import { button, byId, counted, element } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import * as inputs from "./inputs.js";
import { recordWith } from "./microphone.js";
import { pause, play } from "./player.js";
import * as review from "./review.js";

const form = byId("input");
const fields = form.elements;
const [status, problem, desk, stop] = ["status", "problem", "desk", "stop"].map(byId);
const [bar, heading] = [document.querySelector("progress"), document.querySelector("#review h2")];
const audio = new Audio();
let subject, running, checking, preset;

function report(error) {
  problem.textContent = error.message;
  problem.scrollIntoView({ block: "nearest" });
}

// Shows what a listener throws, and clears the problem before it.
const reporting = (listener) => async (event) => {
  problem.textContent = "";
  try {
    await listener(event);
  } catch (error) {
    report(error);
  }
};

function showProgress(label, share) {
  status.textContent = label;
  share === undefined ? bar.removeAttribute("value") : (bar.value = share);
}

const languageName = (code) => [...(fields.language.options ?? [])].find(({ value }) => value === code)?.text ?? code;

function begin(given) {
  const language = fields.language.value;
  if (preset || given.identity !== subject?.identity) declarations.reset(preset);
  if (preset || given.identity !== subject?.identity || !given.file) review.reset();
  if (language !== subject?.language) {
    declarations.listStyles(JSON.parse(fields.language.selectedOptions?.[0].dataset.styles ?? "[]"));
  }
  [subject, preset, desk.hidden] = [{ ...given, language }, undefined, true];
  checking?.abort();
  pause();
  URL.revokeObjectURL(audio.src);
  if (given.recording) audio.src = URL.createObjectURL(given.recording);
  byId("results").replaceChildren();
}

function hear(start, end) {
  play(audio, start, end).catch(({ name }) => {
    if (name !== "AbortError") report(new Error("This browser can’t play the recording. Try it as MP3 or WAV."));
  });
}

// Until the answer comes, the text on show is for other declarations, and can't be taken away.
async function check() {
  checking?.abort();
  const { signal } = (checking = new AbortController());
  const { file, english, encoding, language, recording } = subject;
  if (!file) return;
  byId("download").disabled = byId("copy").disabled = true;
  let answer;
  try {
    const request = { file, source_file: english, encoding, language, ...declarations.declared() };
    answer = await readJson(await post("page/review", request, signal));
  } catch (error) {
    if (signal.aborted) return;
    throw error;
  }
  const wasHidden = desk.hidden;
  desk.hidden = byId("download").disabled = byId("copy").disabled = false;
  byId("copy").hidden = !answer.is_text;
  declarations.listVoices(answer.voices);
  showNotices(answer);
  review.show(answer.blocks, language, recording && hear);
  if (wasHidden) {
    desk.scrollIntoView();
    heading.focus();
  }
}

function showNotices({ warnings, likely_language: likely }) {
  const notice = (...parts) => element("p", { className: "missing" }, ...parts);
  const notices = warnings.slice(0, 20).map((warning) => notice(`Note: ${warning.replace(/\.$/, "")}.`));
  if (warnings.length > 20) notices.push(notice(`There are ${counted(warnings.length - 20, "more note")}.`));
  if (likely && subject.transcript === undefined) {
    const switchOver = () => ((fields.language.value = likely), form.requestSubmit());
    const [found, chosen] = [languageName(likely), languageName(subject.language)];
    notices.unshift(notice(`This looks like ${found}, not ${chosen}. `, button(`Check it as ${found}`, switchOver)));
  }
  byId("notices").replaceChildren(...notices);
}

async function run(event) {
  event.preventDefault();
  const given = inputs.current();
  running?.abort();
  const own = (running = new AbortController());
  if (given.file) own.signal.onabort = () => checking.abort();
  begin(given);
  [bar.hidden, stop.hidden] = [false, false];
  showProgress(given.file ? "Checking…" : "Sending the recording…");
  bar.scrollIntoView({ block: "nearest" });
  let outcome = "";
  try {
    const onText = (subtitles) => (Object.assign(subject, subtitles), check().catch(report));
    await (given.file ? check() : audit(given, subject.language, own.signal, showProgress, onText));
    outcome = "Done.";
    if (desk.hidden) byId("results").scrollIntoView();
  } catch (error) {
    if (!own.signal.aborted) throw error;
  } finally {
    if (running === own) {
      if (document.activeElement === stop) form.querySelector("[type=submit]").focus();
      [status.textContent, bar.hidden, stop.hidden] = [own.signal.aborted ? "Stopped." : outcome, true, true];
    }
  }
}

async function corrected(asText) {
  const wordings = new File([JSON.stringify(review.wordings())], "wordings.json");
  return readBlob(await post("page/apply", { file: subject.file, encoding: subject.encoding, wordings, as_text: `${asText}` }));
}

function announce(done) {
  const doubts = review.openDoubts();
  const text = `${done}${doubts ? ` It still has ${counted(doubts, "doubt")}, left as written.` : ""}`;
  byId("counts").textContent = text;
}

async function download() {
  const href = URL.createObjectURL(await corrected(false));
  element("a", { href, download: subject.file.name.replace(/(\.\w+)?$/, ".corrected$1") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  announce("Downloaded.");
}

async function copy() {
  const value = await (await corrected(true)).text();
  try {
    await navigator.clipboard.writeText(value);
    announce("Copied.");
  } catch {
    // Browsers have no clipboard for a page on plain HTTP.
    const box = element("textarea", { id: "copied", value, readOnly: true, ariaLabel: "The corrected text" });
    byId("copied")?.remove();
    byId("notices").append(box);
    box.focus();
    box.select();
    announce("The text is selected: press Ctrl+C.");
  }
}

function take(files) {
  inputs.add(files);
  form.querySelector("[type=submit]").focus();
}

form.addEventListener("submit", reporting(run));
stop.addEventListener("click", () => running.abort());
declarations.onChange(reporting(check));
byId("download").addEventListener("click", reporting(download));
byId("copy").addEventListener("click", reporting(copy));
recordWith(byId("record"), (file) => take([file]), report);
fields.file.addEventListener(
  "change",
  reporting(() => {
    const files = [...fields.file.files];
    fields.file.value = "";
    take(files);
  }),
);

for (const offer of document.querySelectorAll("[data-example]")) {
  const tryIt = async () => {
    const example = await EXAMPLES[offer.dataset.example]().catch(() => {
      throw new Error("The example can’t be fetched. Check your connection, and try again.");
    });
    inputs.replace(example);
    preset = example.declared;
    form.requestSubmit();
  };
  offer.addEventListener("click", reporting(tryIt));
}

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", kind === "dragover");
    if (kind === "drop") reporting(() => take([...event.dataTransfer.files]))();
  });
}
