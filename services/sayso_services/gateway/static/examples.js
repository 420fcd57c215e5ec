// What the page offers to try. Each has its own declarations.

const cues = (...texts) =>
  `WEBVTT\n${texts.map((text, at) => `\n00:${10 + 3 * at}.000 --> 00:${12 + 3 * at}.500\n${text}\n`).join("")}`;

const asFile = (role, parts, name) => ({ [role]: { file: new File(parts, name) } });

export const EXAMPLES = {
  sentence: async () => ({
    translation: "Estaba perdido, pero ahora estoy listo para empezar.",
    source: "I was lost, but now I am ready to start.",
    language: "es",
    declared: { speaker: { "*": "feminine" } },
  }),
  subtitles: async () => ({
    files: asFile(
      "translation",
      [
        cues(
          "<v Guide>Bonjour, je suis ravi de vous accueillir.",
          "<v Visitor>Merci. Je suis arrivée hier soir,",
          "<v Visitor>et je suis encore un peu fatiguée.",
          "<v Guide>Le musée ouvre à neuf heures.",
          "<v Guide>Fatigué, ce matin.",
        ),
      ],
      "tour.vtt",
    ),
    language: "fr",
    declared: { speaker: { Guide: "feminine", Visitor: "masculine" } },
  }),
  recording: async () => ({
    files: asFile("recording", [await (await fetch("page/example.flac")).blob()], "synthetic-voice.flac"),
    source: "I am very happy to be here with you today.",
    language: "fr",
    declared: { speaker: { "*": "neutral" } },
  }),
};
