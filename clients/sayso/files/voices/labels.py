"""Finds where the voice changes in a line of text: "ANA:", "[SPEAKER_00]:", "(speaker 1)", a dash.

A declaration must never spread to another voice. So whatever may be a label changes the voice, though it is
taken out of the text only if it surely is one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sayso.files.voices.names import VoiceHints, name_key

_DASH = r"(?:[-–—]|>>+)"
_TIME_STAMP = r"(?:[\[(]?\d[\d:.,]{3,12}(?: *--> *[\d:.,]{4,13})?[\])]?\s+)?"
_NAME = r"[^\W_][^:\[\]()!?¿¡\"“”«»]{0,60}?(?: ?\([^()]{1,30}\))?"
_COLON = r"[ \u00a0\u202f]?[:：](?=\s|$|[^\W\d]|[¿¡])"
_LABEL = re.compile(
    rf"{_TIME_STAMP}(?:[\[(](?P<bracketed>[^\[\]()]{{1,60}})[\])](?P<colon>{_COLON})?|(?P<plain>{_NAME}){_COLON})"
)
_PLACES = re.compile(
    rf"(?P<turn>\[SPEAKER[_ ]TURN\]\s*|>>+\s*)"
    rf"|(?:^\s*|(?<=[.!?…])[\"”»]?\s+|(?<=[\])])\s+)(?P<dash>{_DASH}(?!\d)\s*)?"
    r"|(?P<inside>(?<=\s)(?=[\[(]|[A-ZÀ-Þ][A-ZÀ-Þ\d_ ]{1,40}:))"
)
_SENTENCE_STOP = re.compile(r"(?<![A-ZÀ-Þ])(?<![A-Z][a-z])(?<![A-Z]r[as])\.\s|\.\.|…")
"""A full stop, but not that of "Dr.", "Sra." or an initial."""
_NUMBERED = re.compile(
    r"(?:speaker|spk|hablante|locuteur|sprecher|parlante)[ _-]?(?:\d+|[a-z?])", re.IGNORECASE
)
_PARTICLES = frozenset(
    [
        "de",
        "del",
        "la",
        "las",
        "los",
        "y",
        "da",
        "di",
        "du",
        "le",
        "van",
        "von",
        "der",
        "den",
        "ter",
        "bin",
        "al",
        "dos",
        "do",
    ]
)
_OPENERS = frozenset(
    [
        "mira",
        "mire",
        "miren",
        "oye",
        "oiga",
        "escucha",
        "bueno",
        "dijo",
        "dije",
        "digo",
        "pensé",
        "nota",
        "ojo",
        "imagina",
        "ejemplo",
        "pregunta",
        "respuesta",
        "primero",
        "segundo",
        "resultado",
        "problema",
        "verás",
        "recuerda",
        "regarde",
        "regardez",
        "écoute",
        "écoutez",
        "bon",
        "voilà",
        "bref",
        "note",
        "attention",
        "exemple",
        "question",
        "réponse",
        "résultat",
        "imaginez",
        "guarda",
        "guardi",
        "senti",
        "senta",
        "ascolta",
        "allora",
        "ecco",
        "disse",
        "dissi",
        "attenzione",
        "esempio",
        "domanda",
        "risposta",
        "risultato",
        "schau",
        "also",
        "kurz",
        "achtung",
        "beispiel",
        "frage",
        "antwort",
        "ergebnis",
        "hinweis",
        "erstens",
        "zweitens",
        "look",
        "listen",
        "well",
        "example",
        "answer",
    ]
)
"""Words before a colon that are no names."""
_SOUNDS = re.compile(
    r"m[uú]si|ris[ae]|r[ií]e|rire|rit\b|ride|lach|gelächter|laugh|ap+la[uo]|beifall|s[ou]s?pir|seufz|sigh|silen|stille"
    r"|in[ai]u?d|unverständ|tos\b|tose|toux|tousse|hust|cough|llor|pleur|piang|susurr|chuchot|flüster|whisper|grit"
    r"|paus|ruido|bruit|rumor|noise|sonido|v[ií]d[eé]o|blank_audio|en \w+s\b",
    re.IGNORECASE,
)
_MOST_WORDS = 5


class Change(NamedTuple):
    """`text[start:end]` passes the turn to `voice`, and is no part of what is said."""

    start: int
    end: int
    voice: str | None
    """None for a dash, which names nobody."""
    is_sure: bool = True


def find_changes(text: str, hints: VoiceHints, expects_label: bool) -> Iterator[Change]:
    """`expects_label` says that the cue before this one opened with a label, as all of Zoom's do."""
    done = 0
    for place in _PLACES.finditer(text):
        if place.end() < done:
            continue
        mark = "turn" if place["turn"] else "dash"
        is_dash = bool(place[mark]) and (
            mark == "turn"
            or not place.start()
            or text[place.end() - 1].isspace()
            or not text[place.end() :][:1].islower()
        )
        start = place.start(mark) if is_dash else place.end()
        label = _LABEL.match(text, place.end())
        found = label and _read(
            label, hints, expects_label and not place.start(), place["inside"] is not None
        )
        if label and found:
            voice, is_sure = found
            done = label.end()
            yield Change(start, done if is_sure else place.end(), voice, is_sure)
        elif is_dash:
            yield Change(start, place.end(), None)


def _read(
    label: re.Match[str], hints: VoiceHints, is_expected: bool, is_inside: bool
) -> tuple[str | None, bool] | None:
    """The voice that a label names, and whether it surely is a label. None if it surely is not."""
    written = (label["bracketed"] or label["plain"]).strip()
    name, said = hints.declared_name(written), label.string[label.end() :]
    if _NUMBERED.fullmatch(name):
        return None if name.endswith("?") else name, True
    if (
        label["bracketed"]
        and not label["colon"]
        and (is_inside or (not said.strip() and name_key(name) not in hints.names))
    ):
        return None
    if name_key(name) in hints.names:
        return name, True
    words = name.replace(",", " ").split()
    if (
        len(words) > _MOST_WORDS
        or name_key(name) in _OPENERS
        or _SENTENCE_STOP.search(name)
        or name.isdigit()
    ):
        return None
    is_name = (
        name[0].isupper()
        and all(not word.islower() or word in _PARTICLES for word in words)
        and not words[-1].islower()
    )
    if label["bracketed"]:
        is_label = bool(label["colon"]) or (is_name and hints.matters and not _SOUNDS.match(name))
        return (name, bool(label["colon"])) if is_label else None
    is_shouted = name.isupper() and not said.isupper()
    if (
        is_name
        and not is_inside
        and (is_shouted or (len(words) > 1 and not name.isupper() and "," not in name))
    ):
        return name, True
    return (
        (name, False)
        if hints.matters and (is_name or (is_expected and len(words) < _MOST_WORDS - 1))
        else None
    )
