// Plays one stretch of a recording at a time.

let playing, timer;

export async function play(audio, start, end) {
  pause();
  (playing = audio).currentTime = start;
  await audio.play();
  timer = setTimeout(pause, 1000 * (end - start) + 60);
}

export function pause() {
  clearTimeout(timer);
  playing?.pause();
}

export function clock(seconds) {
  return new Date(Math.round(1000 * seconds)).toISOString().slice(11, 23);
}
