"""Finds where the voice changes in a line of text: "ANA:", "[SPEAKER_00]:", "(speaker 1)", a dash.

A declaration must never spread to another voice. So whatever may be a label changes the voice, though it is
taken out of the text only if it surely is one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.files.voices.label_words import GREETINGS, HEADINGS, NAME_PARTICLES, OPENERS, SOUNDS
from sayso.files.voices.names import VoiceHints, name_key
from sayso.text.sentences import split_sentences

_DASH = r"(?:[-–—]|>>+)"
_TIME_STAMP = r"(?:[\[(]?\d[\d:.,]{3,12}(?: *--> *[\d:.,]{4,13})?[\])]?\s+)?"
_NAME = r"[^\W_][^:\[\]()!?¿¡\"“”«»]{0,300}?(?: ?\([^()]{1,100}\)[^:()!?]{0,100})?"
_COLON = r"[ \u00a0\u202f]?[:：](?=\s|$|[^\W\d]|[¿¡])"
_LABEL = re.compile(
    rf"{_TIME_STAMP}(?:[\[(](?P<bracketed>[^\[\]()]{{1,300}})[\])](?P<colon>{_COLON})?|(?P<plain>{_NAME}){_COLON})"
)
_PLACES = re.compile(
    rf"(?P<turn>\[SPEAKER[_ ]TURN\]\s*|>>+\s*)"
    rf"|(?:^\s*|(?<=[.!?…।])[\"”»]?\s+|(?<=[\])])\s+)(?P<dash>{_DASH}(?!\d)\s*)?"
    r"|(?P<inside>(?<=\s)(?=[\[(]|[A-ZÀ-ÞĆŁŚŹŻА-Я][A-ZÀ-ÞĄĆĘŁŃŚŹŻА-ЯЁ\d_ ]{1,80}:))"
)
_NUMBERED = re.compile(
    r"(?:speaker|spk|hablante|locuteur|sprecher|parlante)[ _-]?(?:\d+|[a-z?])", re.IGNORECASE
)
_MAY_CHANGE = re.compile(r"[-–—>:：\[(]")
_FEW_WORDS = 3


class Change(NamedTuple):
    """`text[start:end]` passes the turn to `voice`, and is no part of what is said."""

    start: int
    end: int
    voice: str | None
    """None for a dash, which names nobody."""
    is_sure: bool = True


def may_change_voice(text: str) -> bool:
    """A quick test, which most text fails."""
    return bool(_MAY_CHANGE.search(text))


def find_changes(text: str, hints: VoiceHints, expects_label: bool) -> Iterator[Change]:
    """`expects_label` says that the cue before this one opened with a label, as all of Zoom's do."""
    done = 0
    for place in _PLACES.finditer(text) if may_change_voice(text) else ():
        if place.end() < done:
            continue
        mark = _turn_mark(place)
        start, label = place.end() if mark is None else mark, _LABEL.match(text, place.end())
        is_expected, is_inside = expects_label and not place.start(), place["inside"] is not None
        if label and (found := _read(label, hints, is_expected, is_inside)):
            voice, is_sure = found
            done = label.end()
            yield Change(start, done if is_sure else place.end(), voice, is_sure)
        elif mark is not None:
            yield Change(start, place.end(), None)


def _turn_mark(place: re.Match[str]) -> int | None:
    """Where a dash or ">>" passes the turn. Inside a line, a dash on a lower-case word opens an aside."""
    if place["turn"]:
        return place.start("turn")
    dash, following = place["dash"], place.string[place.end() : place.end() + 1]
    if not dash or (place.start() and not dash[-1].isspace() and following.islower()):
        return None
    return place.start("dash")


def _read(
    label: re.Match[str], hints: VoiceHints, is_expected: bool, is_inside: bool
) -> tuple[str | None, bool] | None:
    """The voice that a label names, and whether it surely is a label. None if it surely is not."""
    name = hints.declared_name((label["bracketed"] or label["plain"]).strip())
    said, is_declared = label.string[label.end() :], name_key(name) in hints.names
    if _NUMBERED.fullmatch(name):
        return None if name.endswith("?") else name, True
    may_be_sound = label["bracketed"] and not label["colon"]
    if may_be_sound and is_inside:
        return None
    if is_declared:
        return name, True
    words = name.replace(",", " ").split()
    if _is_no_name(name) or (said.isupper() and len(words) > 2 * _FEW_WORDS and not is_expected):
        return None
    is_name = _is_capitalised(words)
    if may_be_sound:
        may_be_label = is_name and hints.matters and said.strip() and not SOUNDS.match(name)
        return (name, False) if may_be_label else None
    is_shouted = name.isupper() and not said.isupper()
    is_full_name = (
        len(words) > 1 and not name.isupper() and "," not in name and words[0].lower() not in OPENERS
    )
    if label["bracketed"] or (is_name and not is_inside and (is_shouted or is_full_name)):
        return name, True
    opens_sentence = said.lstrip(" ¿¡")[:1].isupper()
    is_handle = not label.start() and len(words) == 1 and (opens_sentence or not name.isalpha())
    may_be_label = is_name or is_handle or (is_expected and (len(words) <= _FEW_WORDS or opens_sentence))
    return (name, False) if hints.matters and may_be_label else None


def _is_no_name(label: str) -> bool:
    key = name_key(label)
    return (
        key in OPENERS
        or key.rstrip("0123456789. ") in HEADINGS
        or not any(map(str.isalpha, key))
        or bool(GREETINGS.match(key))
        or len(split_sentences(label)) > 1
        or "…" in label
        or ".." in label
    )


def _is_capitalised(words: Sequence[str]) -> bool:
    """As a name is: "Ana de la Cruz"."""
    if not words or not words[0][0].isupper() or words[-1].islower():
        return False
    return all(not word.islower() or word in NAME_PARTICLES for word in words)
