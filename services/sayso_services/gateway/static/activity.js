// What the page is busy with, and what went wrong. One piece of work runs at a time.

import { byId } from "./dom.js";

const [status, elapsed, problem, stop] = ["status", "elapsed", "problem", "stop"].map(byId);
const bar = document.querySelector("progress");
let running;

export function report(error) {
  problem.textContent = error.message;
  problem.scrollIntoView({ block: "nearest" });
}

// Shows what a listener throws, and clears the problem before it.
export const reporting = (listener) => async (event) => {
  problem.textContent = "";
  try {
    await listener(event);
  } catch (error) {
    report(error);
  }
};

// A bar with no share to show moves by itself.
export function showProgress(label, share) {
  status.textContent = label;
  share ? (bar.value = share) : bar.removeAttribute("value");
}

// `work` gets a signal, which fires at Stop and when other work begins.
export async function busyWith(label, work) {
  running?.abort();
  const [own, began] = [(running = new AbortController()), Date.now()];
  const tick = () => running === own && (elapsed.textContent = `${Math.round((Date.now() - began) / 1000)} s`);
  const timer = setInterval(tick, 1000);
  [bar.hidden, stop.hidden] = [false, false];
  showProgress(label);
  bar.scrollIntoView({ block: "nearest" });
  let outcome = "";
  try {
    await work(own.signal);
    outcome = "Done.";
  } catch (error) {
    if (!own.signal.aborted) throw error;
  } finally {
    clearInterval(timer);
    if (running === own) {
      if (document.activeElement === stop) document.querySelector("[type=submit]").focus();
      [status.textContent, elapsed.textContent, bar.hidden, stop.hidden] = [own.signal.aborted ? "Stopped." : outcome, "", true, true];
    }
  }
}

stop.addEventListener("click", () => running.abort());
