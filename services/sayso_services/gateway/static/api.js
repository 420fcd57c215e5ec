// Calls the gateway. Every failure becomes an error that says what happened and what to do.

import { byId } from "./dom.js";

const UNREACHABLE = "Sayso’s server can’t be reached. Check your connection, and try again.";
const BROKEN_OFF = "The connection broke before the answer was complete. Try again.";

export async function post(path, fields, signal) {
  const [body, key] = [new FormData(), byId("input").elements.key];
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat().filter(Boolean)) body.append(name, value);
  }
  const headers = key ? { Authorization: `Bearer ${key.value.trim().replace(/[^ -~]/g, "?")}` } : {};
  const response = await fetch(path, { method: "POST", body, headers, signal }).catch(failing(UNREACHABLE));
  if (response.ok) return response;
  throw new Error(describe({ ...(await response.json().catch(() => ({}))), status: response.status }, path));
}

export const readJson = (response) => response.json().catch(failing(BROKEN_OFF));
export const readBlob = (response) => response.blob().catch(failing(BROKEN_OFF));

// The lines of a streamed audit, up to its `done`.
export async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read().catch(failing(BROKEN_OFF))).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.event === "done") return;
      if (event.event === "error") throw new Error(describe(event, "page/audit"));
      yield event;
    }
  }
  throw new Error(BROKEN_OFF);
}

const failing = (message) => () => Promise.reject(new Error(message));

function describe({ status, detail, field }, path) {
  if (status === 401) return "The API key is missing or wrong. Type the one that you were given, and try again.";
  if (status === 413 && !detail) return "The file is too large for this server. Split it, and try again.";
  if (status === 429) return "The server is busy. Try again in a moment.";
  if (typeof detail !== "string") return `The server is not answering properly (error ${status}). Try again in a moment.`;
  if (status >= 500 && path === "page/audit") {
    return `This server can’t translate recordings just now. Try again, or bring the translation as text or subtitles. The cause: ${detail}.`;
  }
  if (status >= 500) return `The server failed. Try again in a moment. The cause: ${detail}.`;
  const advice = field && detail.startsWith(`${field}: `) ? detail.slice(field.length + 2) : detail;
  return `That could not be used: ${advice}.`;
}
