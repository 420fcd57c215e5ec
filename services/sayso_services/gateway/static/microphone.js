// The Record button. The microphone is open only while the button says so.

export function recordWith(button, onFile, onProblem) {
  let recorder;
  let isOpening = false;

  async function start() {
    const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
    const release = () => microphone.getTracks().forEach((track) => track.stop());
    try {
      recorder = new MediaRecorder(microphone);
      recorder.ondataavailable = ({ data }) => {
        release();
        [recorder, button.textContent] = [undefined, "Record"];
        onFile(new File([data], "recording", { type: data.type || "audio/webm" }));
      };
      recorder.start();
    } catch (error) {
      release();
      throw error;
    }
    button.textContent = "Stop recording";
  }

  button.addEventListener("click", async ({ detail: clicks }) => {
    if (isOpening || clicks > 1) return;
    if (recorder?.state === "recording") return recorder.stop();
    isOpening = true;
    await start().catch(() => onProblem(new Error("The microphone can’t be used. It needs your permission, and HTTPS or localhost.")));
    isOpening = false;
  });
}
