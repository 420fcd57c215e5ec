"""What a speech LLM is asked to do, whether Sayso runs it or calls it."""

from __future__ import annotations

from sayso.text.language_tags import LANGUAGE_NAMES

TRANSLATE = "Translate this English speech into {language}. Answer with the translation alone."
_TRANSCRIBE = "Transcribe this English speech. Answer with the transcript alone."


def instruction_for(language: str, instruction: str | None = None) -> str:
    """`{language}` in an instruction stands for the language's English name."""
    name = LANGUAGE_NAMES.get(language, f"the language whose code is {language}")
    return (instruction or (_TRANSCRIBE if language == "en" else TRANSLATE)).replace("{language}", name)
