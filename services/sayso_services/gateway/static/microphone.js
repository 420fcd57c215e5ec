// The Record button. The microphone is open only while the button says so.

// Returns a function that ends any take, and resolves once `onFile` has had it.
export function recordWith(button, onFile, onProblem) {
  let recorder, opening, taken;

  async function start() {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    const release = () => microphone.getTracks().forEach((track) => track.stop());
    try {
      recorder = new MediaRecorder(microphone);
      const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
      taken = recorded.then(({ data }) => {
        release();
        [recorder, button.textContent] = [undefined, "Record"];
        return onFile(new File([data], "recording", { type: data.type || "audio/webm" }));
      });
      recorder.start();
    } catch (error) {
      release();
      throw error;
    }
    button.textContent = "Stop recording";
  }

  async function finish() {
    await opening;
    if (recorder?.state === "recording") recorder.stop();
    await taken;
  }

  button.addEventListener("click", async ({ detail: clicks }) => {
    if (opening || clicks > 1) return;
    if (recorder) return finish();
    await (opening = start().catch(() => onProblem(new Error("The microphone can’t be used. It needs your permission, and HTTPS or localhost."))));
    opening = undefined;
  });
  return finish;
}
