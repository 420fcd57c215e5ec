"""What a reader knows of a file before it reads it."""

from __future__ import annotations

from dataclasses import dataclass

from sayso.files.voices.names import VoiceHints
from sayso.text.language_tags import language_of, primary_language


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    """The default follows the file's suffix, or its first lines."""
    encoding: str | None = None
    voices: VoiceHints = VoiceHints(matters=False)  # noqa: RUF009  It is immutable.
    to: str = ""
    """The tag of the language to read. If it is empty, the text of every language is read."""
    track: int | None = None
    """Which of a video's subtitle tracks, counting from 1."""
    joins_lines: bool = False
    """Whether plain text is running text, and not one translation a line."""

    @property
    def language(self) -> str:
        return self.to and primary_language(self.to)

    def excludes(self, label: str) -> bool:
        """Whether text that a file says is in this language is not the one to read.

        English excludes nothing, since a translation often keeps the label of the file that it was made from.
        """
        return bool(self.to) and language_of(label) not in (None, "en", self.language)
