// Streams a recording's audit into cards. Their HTML comes from the gateway, already escaped.

import { events, post } from "./api.js";
import { KNOWN, byId, element } from "./dom.js";
import { BOM } from "./encodings.js";
import { clock, play } from "./player.js";

const results = byId("results");

// `onText` gets the translation so far and its English, as subtitles, whenever they grow.
export async function audit({ recording, transcript, language }, signal, onProgress, onText) {
  // The cards have a holder of their own, so that a later audit never gets this one's.
  const [segments, cards] = [new Map(), results.appendChild(element("div"))];
  try {
    const response = await post("page/audit", { file: recording, transcript, language, stream: "true" }, signal);
    for await (const event of events(response)) {
      if (event.event === "progress") {
        onProgress(`${KNOWN.stages[event.stage] ?? event.stage}…`, event.done < event.total ? event.done / event.total : undefined);
        continue;
      }
      const isNew = !segments.has(event.audit.start_seconds);
      segments.set(event.audit.start_seconds, event.audit);
      show(cards, event.audit, event.event === "draft");
      if (isNew) await onText(asSubtitles([...segments.values()], recording.name));
    }
  } catch (error) {
    for (const card of cards.querySelectorAll("article.draft")) {
      card.querySelector("h2").after(element("p", { className: "missing" }, "Unfinished: it stopped before finding out what decided the gender."));
    }
    if (segments.size) {
      const end = clock([...segments.values()].at(-1).end_seconds).slice(0, 8);
      cards.append(element("p", { className: "missing" }, `Anything after ${end} in the recording was not translated.`));
    }
    throw error;
  }
}

function asSubtitles(segments, name) {
  const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replace(/\s+/g, " ");
  const file = (field) => {
    const cues = segments.filter((each) => each[field]?.trim());
    const texts = cues.map((each) => `\n${clock(each.start_seconds)} --> ${clock(each.end_seconds)}\n${each.voice ? `<v ${each.voice}>` : ""}${escaped(each[field])}\n`);
    return cues.length ? new File([BOM, "WEBVTT\n", ...texts], `${name.replace(/\.\w+$/, "")}.vtt`) : undefined;
  };
  return { file: file("translation"), english: file("source") };
}

// A segment's later drafts take the place of its earlier ones. Its player stays, as it may be playing.
function show(cards, { start_seconds: start, html }, isDraft) {
  const fresh = document.createRange().createContextualFragment(html).firstElementChild;
  const shown = [...cards.children].find((card) => card.dataset.start === String(start));
  fresh.dataset.start = start;
  (shown ?? fresh).classList.toggle("draft", isDraft);
  if (!shown) return cards.append(fresh);
  const [player, placeholder] = [shown.querySelector("audio"), fresh.querySelector("audio")];
  for (const child of [...shown.children]) if (child !== player) child.remove();
  const children = [...fresh.children];
  player.before(...children.slice(0, children.indexOf(placeholder)));
  player.after(...children.slice(children.indexOf(placeholder) + 1));
}

results.addEventListener("click", ({ target }) => {
  if (target.matches("button[data-end]")) {
    play(target.closest("article").querySelector("audio"), Number(target.dataset.start), Number(target.dataset.end));
  } else if (target.matches(".enlarge")) {
    const isEnlarged = target.closest("section").querySelector("figure").classList.toggle("enlarged");
    target.ariaPressed = isEnlarged;
    target.textContent = isEnlarged ? "Enlarged: scroll it sideways" : "Enlarge the map";
  }
});
