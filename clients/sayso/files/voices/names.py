"""How the names of voices are compared, and what is known of them before a file is read."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from sayso.files.voices.timeline import Diarization

_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")


def name_key(name: str) -> str:
    """The same for "Ana Pérez" and "ANA  PÉREZ", and for "1" and a spreadsheet's "1.0"."""
    key = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(key)) else key


def numbered_voice(number: int) -> str:
    """For a voice that is known only by its sound. They count from 0."""
    return f"Voice {number + 1}"


@dataclass(frozen=True)
class VoiceHints:
    names: Collection[str] = ()
    """The keys of those who have a declaration."""
    diarization: Diarization | None = None
    matters: bool = True
    """Whether a result depends on who speaks. If not, what may be no label is left in the text."""

    def declared_name(self, label: str) -> str:
        """Without a remark, as in "ANA (V.O.)", unless it was declared with it."""
        bare = label.partition("(")[0].strip()
        return label if name_key(label) in self.names or not bare else bare
