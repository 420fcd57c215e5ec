// Hands over the corrected text, and the cast.

import { post, readBlob } from "./api.js";
import * as cast from "./cast.js";
import { subject } from "./checking.js";
import { byId, counted, element } from "./dom.js";
import * as review from "./review.js";

async function corrected(asText) {
  const wordings = new File([JSON.stringify(review.wordings(subject.fingerprint))], "wordings.json");
  return readBlob(await post("page/apply", { file: subject.file, encoding: subject.encoding, wordings, as_text: `${asText}` }));
}

function announce(done) {
  const doubts = review.openDoubts();
  byId("counts").textContent = `${done}${doubts ? ` It still has ${counted(doubts, "doubt")}, left as written.` : ""}`;
}

function offer(file, name = file.name) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const downloadProject = () => offer(cast.projectFile());
export const downloadVoices = () => offer(cast.voicesFile(subject.file.name.replace(/\.\w+$/, "")));

export async function download() {
  offer(await corrected(false), subject.file.name.replace(/(\.\w+)?$/, ".corrected$1"));
  announce("Downloaded.");
}

export async function copy() {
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
