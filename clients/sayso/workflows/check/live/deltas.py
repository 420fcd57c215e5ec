"""Decides how much of a text that only ever grows at its end can be sent on."""

from __future__ import annotations

import re

from sayso.text.sentences import ends_sentence, split_sentences
from sayso.workflows.check.live.context import LONGEST_UNFINISHED

_MAY_GO_ON = re.compile(r"(?:\d\.|\.\.|…)\s*\Z")
"""A number or a hesitation: "3." before "5", and "Estoy..." before "cansada"."""
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n\Z")


def end_of_first_sentence(text: str, language: str) -> int:
    """0 if it has not ended within `LONGEST_UNFINISHED`. White space after the last sentence goes with it."""
    opening = text[: LONGEST_UNFINISHED + 1]
    spans = split_sentences(opening, language)
    if len(spans) > 1:
        return spans[0][1]
    if len(opening) < len(text) or not spans:
        return 0
    has_ended = ends_sentence(text) and not _MAY_GO_ON.search(text)
    return len(text) if has_ended or _BLANK_LINE.search(text) else 0
