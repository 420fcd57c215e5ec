// The page's behaviour. All HTML comes from the gateway, already escaped; nothing here builds any.

const form = document.querySelector("form");
const fields = form.elements;
const [status, problem, results, record, stop] = ["status", "problem", "results", "record", "stop"].map((id) =>
  document.getElementById(id),
);
const STAGES = JSON.parse(status.dataset.stages);
const CHOICES = ["language", "speaker", "neutral_style"];
let running, recorder, pauseTimer;

function listStyles() {
  const styles = JSON.parse(fields.language.selectedOptions?.[0].dataset.styles ?? "[]");
  fields.neutral_style.replaceChildren(...styles.map((style) => new Option(style)));
  fields.neutral_style.disabled = styles.length < 2;
}
fields.language.addEventListener("change", listStyles);
listStyles();

async function post(path, body, headers, signal) {
  if (fields.key) headers.Authorization = `Bearer ${fields.key.value}`;
  const response = await fetch(path, { method: "POST", body, headers, signal });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

async function check(signal) {
  const request = Object.fromEntries(["translation", "source", ...CHOICES].map((name) => [name, fields[name].value]));
  const response = await post("page/check", JSON.stringify(request), { "Content-Type": "application/json" }, signal);
  results.innerHTML = await response.text();
}

async function audit(signal) {
  const body = new FormData();
  body.set("file", fields.file.files[0]);
  body.set("transcript", fields.source.value);
  body.set("stream", "true");
  for (const name of CHOICES) body.set(name, fields[name].value);
  for await (const event of events(await post("page/audit", body, {}, signal))) {
    if (event.event === "done") return;
    if (event.event === "error") throw new Error(event.detail);
    if (event.event === "progress") status.textContent = `${STAGES[event.stage] ?? event.stage}…`;
    else show(event.audit);
  }
  throw new Error("The connection closed early.");
}

async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

// A segment's later drafts take the place of its earlier ones. Its player stays, as it may be playing.
function show({ start_seconds: start, html }) {
  const fresh = document.createRange().createContextualFragment(html).firstElementChild;
  const shown = results.lastElementChild;
  fresh.dataset.start = start;
  if (shown?.dataset.start !== fresh.dataset.start) return results.append(fresh);
  const player = shown.querySelector("audio");
  while (player.nextSibling) player.nextSibling.remove();
  shown.append(...fresh.querySelectorAll("audio ~ *"));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  running?.abort();
  const own = (running = new AbortController());
  const hasAudio = fields.file.files.length > 0;
  results.replaceChildren();
  [problem.textContent, status.textContent, stop.hidden] = ["", "Sending…", !hasAudio];
  let outcome = "Done.";
  try {
    if (!hasAudio && !fields.translation.value.trim()) throw new Error("Give a recording or a translation.");
    await (hasAudio ? audit : check)(own.signal);
  } catch (error) {
    outcome = own.signal.aborted ? "Stopped." : "";
    if (!own.signal.aborted) problem.textContent = error.message;
  }
  if (running !== own) return;
  if (document.activeElement === stop) form.querySelector("[type=submit]").focus();
  [status.textContent, stop.hidden] = [outcome, true];
});
stop.addEventListener("click", () => running.abort());

// One of the two is sent: whichever was given last.
fields.translation.addEventListener("input", () => (fields.file.value = ""));

function take(file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  fields.file.files = transfer.files;
  form.requestSubmit();
}

for (const kind of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(kind, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", kind === "dragover");
    if (kind === "drop") take(event.dataTransfer.files[0]);
  });
}

record.addEventListener("click", async () => {
  if (recorder?.state === "recording") return recorder.stop();
  try {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    recorder = new MediaRecorder(microphone);
    recorder.ondataavailable = ({ data }) => {
      for (const track of microphone.getTracks()) track.stop();
      record.textContent = "Record";
      take(new File([data], "recording", { type: data.type }));
    };
    recorder.start();
    record.textContent = "Stop recording";
  } catch {
    problem.textContent = "The microphone can't be used. It needs your permission, and HTTPS or localhost.";
  }
});

results.addEventListener("click", async ({ target }) => {
  if (!target.matches("button[data-end]")) return;
  const player = target.closest("article").querySelector("audio");
  const [start, end] = [Number(target.dataset.start), Number(target.dataset.end)];
  clearTimeout(pauseTimer);
  player.currentTime = start;
  await player.play();
  pauseTimer = setTimeout(() => player.pause(), 1000 * (end - start) + 60);
});
