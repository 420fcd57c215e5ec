// Brings in who speaks: from a cast's files, from a diarizer's turns, or from the recording.

import { busyWith } from "./activity.js";
import { post, readJson } from "./api.js";
import * as cast from "./cast.js";
import { ask, check, findStakes, subject } from "./checking.js";
import { KNOWN, byId, counted } from "./dom.js";
import * as inputs from "./inputs.js";
import { castOf, placeOf, remember, save, work } from "./work.js";

export const isCastFile = ({ name }) => /(\.toml|\.rttm|\.voices\.(csv|tsv|xlsx))$/i.test(name);

// Who was given a line by hand keeps it.
function adopt(lines) {
  remember();
  for (const line of lines) {
    const own = work.assigned.get(placeOf(line)) ?? [];
    const names = [line.voice, line.listener].map((name, role) => own[role] || (name && cast.join(name)) || "");
    if (names.some(Boolean)) work.assigned.set(placeOf(line), names);
  }
}

async function finish() {
  save();
  await check();
  cast.show(true);
  findStakes();
}

export async function load(files) {
  if (!subject?.fingerprint) throw new Error("Check a translation first, and then bring its cast.");
  for (const file of files.toSorted((one, other) => other.name.endsWith(".toml") - one.name.endsWith(".toml"))) {
    if (!file.name.endsWith(".toml")) {
      adopt((await ask({ voices: file })).blocks);
      continue;
    }
    const values = await readJson(await post("page/project", { file }));
    const [earlier, given] = [work.cast, castOf(values)];
    const renamed = [...given.speaker].map(([name, gender]) => [cast.nameInCast(name) ?? name, gender]);
    work.cast = { ...given, speaker: new Map([...earlier.speaker, ...renamed]) };
  }
  await finish();
}

export function showGrouping() {
  byId("grouping").hidden = !(KNOWN.groupsVoices && inputs.recording() && subject?.isTimed && !subject.recording);
}

export async function group() {
  const advice = "Bring its sound alone, as MP3 or Opus.";
  const request = { file: subject.file, encoding: subject.encoding, recording: inputs.within(inputs.recording(), KNOWN.mostRecordingBytes, advice) };
  await busyWith("Sending the recording, and telling its voices apart…", async (signal) => {
    const lines = await readJson(await post("page/voices", request, signal));
    adopt(lines);
    await finish();
    const [voices, unsure] = [new Set(lines.map(({ voice }) => voice).filter(Boolean)), lines.filter(({ voice }) => !voice)];
    byId("grouped").textContent = `Sayso heard ${counted(voices.size, "voice")}, and is unsure of ${counted(unsure.length, "line")}. Hear each voice, name it, and declare its gender.`;
  });
}
