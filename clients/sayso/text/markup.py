"""Inline markup, which is no part of what is said."""

from __future__ import annotations

import re

TAG = r"</?[A-Za-z0-9][^<>]{0,200}>|\{\\[^{}]{0,200}\}"
"""As in HTML, SRT and WebVTT; or an override of SubStation Alpha's: {\\i1}."""

STYLES = (
    "b|i|u|s|em|strong|span|font|color|colour|size|mark|small|big|sup|sub|a|url|cps|alpha|plain|shake|wave"
)
"""The names of tags that only style text, and so may stand inside a word."""
BLOCKS = "p|div|li|ul|ol|dd|dt|tr|td|th|h[1-6]|hr|table|blockquote|section|title|option|button|label"
"""The names of HTML's tags that no sentence runs across."""

_GAME_CODE = (
    rf"\{{/?(?:{STYLES}|w|p|nw|fast)(?:[=:][^{{}}]{{0,60}})?\}}"  # Ren'Py
    rf"|\[(?!a\])/?(?:{STYLES})(?:[= ][^\[\]]{{0,200}})?\]|<#\w{{3,8}}>|</>"  # BBCode, Unity and Unreal
    r"|\\[A-Za-z]{1,3}\[[^\[\]]{0,30}\]|\\[.|!^<>]"  # RPG Maker
    r"|§[\w!]|\^\d|~[a-z]~|\|c[0-9A-Fa-f]{8}|\|r"  # The colours of other engines
)
OBJECT = "\ufffc"
"""Stands for one of a file's own inline elements, such as XLIFF's `<ph/>`."""
PLACEHOLDER = (
    r"(?:(?<!\d)%(?:\d\$|\(\w{1,40}\))?[-+0#]?\d?(?:\.\d)?l{0,2}[sdifu@]|%\d{1,2}|%\w{1,40}%"
    r"|\{\{[^{}]{1,60}\}\}|[$%#]?\{[^{}\s]{0,60}\}|\$[A-Za-z_]\w{0,40}\$?|\ufffc)"
)
"""What a program fills in: %s, {0}, {{name}}, $name."""

MARKUP = re.compile(
    rf"{TAG}|{_GAME_CODE}|&nbsp;|\\[Nnhtr]|[♪♫\u200b\u200e\u200f\u2060\ufeff]"
    r"|(?<!\w)[*_]{1,3}|[*_]{1,3}(?!\w)"
)
"""Tags, games' codes, line breaks in escapes, notes of music, invisible marks, and Markdown's emphasis."""
_MARKUP_STARTS = re.compile(r"[<{\[&\\§^~|♪♫\u200b\u200e\u200f\u2060\ufeff*_]")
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
