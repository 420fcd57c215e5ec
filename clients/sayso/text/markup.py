"""Inline markup, which is no part of what is said."""

from __future__ import annotations

import re

TAG = r"</?[A-Za-z0-9][^<>]{0,200}>|\{\\[^{}]{0,200}\}"
"""As in HTML, SRT and WebVTT; or an override of SubStation Alpha's: {\\i1}."""

MARKUP = re.compile(
    rf"{TAG}|&nbsp;|\\[Nnh]|[♪♫\u200b\u200e\u200f\u2060\ufeff]|(?<!\w)[*_]{{1,3}}|[*_]{{1,3}}(?!\w)"
)
"""Tags, line breaks in escapes, notes of music, invisible marks, and Markdown's emphasis."""
_MARKUP_STARTS = re.compile(r"[<{&\\♪♫\u200b\u200e\u200f\u2060\ufeff*_]")
_BRACKETS = re.compile(r"(?<!\w)\([^()]{0,300}\)|\[[^\[\]]{0,300}\]")
"""But not the ending in "prêt(e)"."""


def blank_brackets(text: str) -> str:
    """`text` with spaces in place of sound labels and other bracketed asides."""
    return _BRACKETS.sub(_spaces, text)


def blank_markup(text: str) -> str:
    """`text` with spaces in place of its markup, so that every offset still holds."""
    return MARKUP.sub(_spaces, text) if _MARKUP_STARTS.search(text) else text


def _spaces(match: re.Match[str]) -> str:
    return " " * len(match[0])
