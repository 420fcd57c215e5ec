// Checks the text under the reviewer's cast, and says when what is shown is out of date.

import { report } from "./activity.js";
import { post, readJson } from "./api.js";
import * as cast from "./cast.js";
import { button, byId, counted, element } from "./dom.js";
import * as inputs from "./inputs.js";
import * as review from "./review.js";
import { placeOf, save, work } from "./work.js";

const form = byId("input");
const MOST_NOTES = 20;
const SETTLING_MS = 400;
let checking, timer, probed;

// What was brought: its `file`, `english`, `encoding`, `language` and `identity`; and once checked, its `fingerprint`.
export let subject;
let isCurrent = false;

const languageName = (code) => [...(form.elements.language.options ?? [])].find(({ value }) => value === code)?.text ?? code;

export function begin(given) {
  stop();
  [subject, byId("desk").hidden] = [given, true];
  review.reset();
}

export function stop() {
  clearTimeout(timer);
  checking?.abort();
  isCurrent = false;
  showWhetherCurrent();
}

export function showWhetherCurrent() {
  const isStale = Boolean(subject) && inputs.identity().some((each, at) => each !== subject.identity[at]);
  byId("stale").hidden = !isStale;
  byId("download").disabled = byId("copy").disabled = isStale || !isCurrent;
  byId("blocks").ariaBusy = !isCurrent;
}

export async function ask(fields, signal) {
  const { file, english, encoding, language } = subject;
  const request = { file, source_file: english, encoding, language, project: cast.projectFile(), voices: cast.voicesFile(), ...fields };
  return readJson(await post("page/review", request, signal));
}

// Until the answer comes, the text on show is for another cast, and can't be taken away.
export async function check() {
  stop();
  const { signal } = (checking = new AbortController());
  if (!subject.file) return;
  let answer;
  try {
    answer = await ask({}, signal);
  } catch (error) {
    if (signal.aborted) return;
    throw error;
  }
  // The gender for any other speaker is not that of a voice which turns out to have a name.
  if (cast.meet(answer.voices) && cast.declaresOthers()) return check();
  const wasHidden = byId("desk").hidden;
  [subject.fingerprint, isCurrent, byId("desk").hidden, byId("copy").hidden] = [answer.fingerprint, true, false, !answer.is_text];
  subject.isTimed = answer.blocks.some((block) => block.start_seconds !== null);
  showWhetherCurrent();
  showNotices(answer);
  review.show(answer.blocks, subject.language);
  form.dispatchEvent(new Event("checked"));
  if (wasHidden) {
    cast.show(true);
    byId("desk").scrollIntoView();
    document.querySelector("#review h2").focus();
  }
}

// Several keys in a row make one check.
export function checkSoon() {
  stop();
  timer = setTimeout(() => check().catch(report), SETTLING_MS);
}

// The grammar looks hardest for "you" and "we" where they are declared, so one check declares everyone.
export async function findStakes() {
  if (probed === work) return;
  const own = (probed = work);
  byId("probing").hidden = false;
  try {
    const { blocks } = await ask({ project: undefined, speaker: "*=neutral", addressee: "*=neutral", we: "*=neutral", voices: emptyTable() });
    for (const block of blocks) if (block.is_at_stake) own.stakes.add(placeOf(block));
    if (own === work) save(), review.refresh();
  } catch (error) {
    probed = undefined;
    report(error);
  } finally {
    byId("probing").hidden = true;
  }
}

const emptyTable = () => new File(["cue,part,speaker\n"], "voices.csv");

function showNotices({ warnings, likely_language: likely }) {
  const notice = (...parts) => element("p", { className: "missing" }, ...parts);
  const notices = warnings.slice(0, MOST_NOTES).map((warning) => notice(`Note: ${warning.replace(/\.$/, "")}.`));
  if (warnings.length > MOST_NOTES) notices.push(notice(`There are ${counted(warnings.length - MOST_NOTES, "more note")}.`));
  const [found, chosen] = [languageName(likely), languageName(subject.language)];
  if (likely === "en" && !subject.recording) {
    const move = button("Use it as the English", () => (inputs.swap(), form.scrollIntoView()));
    notices.unshift(notice(`This is English, so nothing was checked. Sayso checks its translation into ${chosen}. `, move));
  } else if (likely && !subject.recording) {
    const switchOver = () => ((form.elements.language.value = likely), form.requestSubmit());
    notices.unshift(notice(`This looks like ${found}, not ${chosen}. `, button(`Check it as ${found}`, switchOver)));
  }
  byId("notices").replaceChildren(...notices);
}
