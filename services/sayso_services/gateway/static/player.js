// Plays one stretch of a recording at a time. The film stands beside the lines, with the browser's own controls.

import { byId } from "./dom.js";

const film = byId("film");
let playing, timer, loaded, stretch;

export const hasRecording = () => Boolean(loaded);

// Returns whether it is another recording than before.
export function load(file) {
  if (file === loaded) return false;
  pause();
  URL.revokeObjectURL(film.src);
  file ? (film.src = URL.createObjectURL(file)) : film.removeAttribute("src");
  [loaded, byId("screen").hidden, byId("unplayable").hidden] = [file, !file, true];
  return true;
}

export async function play(media, start, end) {
  pause();
  (playing = media).currentTime = start;
  await media.play();
  timer = setTimeout(pause, (1000 * (end - start)) / media.playbackRate + 60);
}

export function hear(start, end) {
  stretch = start;
  play(film, start, end).catch(({ name }) => (byId("unplayable").hidden = name === "AbortError"));
}

export const toggle = (start, end) => (!film.paused && stretch === start ? pause() : hear(start, end));

export function pause() {
  clearTimeout(timer);
  playing?.pause();
}

export function clock(seconds) {
  return new Date(Math.round(1000 * seconds)).toISOString().slice(11, 23);
}

// Once the viewer has paused it, it plays on from there until they stop it.
film.addEventListener("pause", () => film.paused && clearTimeout(timer));
film.addEventListener("loadedmetadata", () => film.classList.toggle("sound", !film.videoWidth));
