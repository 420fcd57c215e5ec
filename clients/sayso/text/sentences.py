"""The one sentence splitter, for translations, sources, subtitles and live captions."""

from __future__ import annotations

import re
from collections.abc import Iterator

Span = tuple[int, int]

_ABBREVIATION = re.compile(
    r"mr|mrs|ms|dr|prof|st|jr|sr|vs|mt|lt|sgt|e\.g|i\.e|u\.s"
    r"|sra|srta|dra|profa|ud|uds|vd|ee|uu|lic|ing|p\.ej|mme|mlle|mm|pr|sig|dott|avv"
    r"|hr|fr|nr|bzw|ca|ggf|usw|vgl|z\.b|d\.h|u\.a"
    r"|np|tzn|tzw|ul|mgr|inż|godz|m\.in|т\.е|т\.к|ул|проф|напр",
    re.IGNORECASE,
)
_BEFORE_GERMAN_ORDINAL = re.compile(r"am|im|vom|zum|beim|d(?:er|ie|as|em|en)|meine[mn]", re.IGNORECASE)
_STOP = r"""(?P<stop>[.!?…।॥]+)(?:["'’”“»«)\]]|[ \u00a0\u202f][»”](?!\w))*"""
_BOUNDARY = re.compile(
    rf"{_STOP}(?=\s|\Z|(?<=[।॥])|(?<=[a-zà-ÿąćęłńśźżа-яё].)[A-ZÀ-ÞĆŁŚŹŻА-ЯЁ¿¡][^\W\d])|(?<=\S)(?=[ \t\r]*\n)"
)
_FINAL = re.compile(rf"{_STOP}\s*\Z")
_LAST_WORDS = re.compile(r"(?:(\w+) )?([\w.]+)\Z")
_NEXT = re.compile(r"\s*")
_GERMAN_OPENING = re.compile(r"(?:Ich|Du|Er|Es|Wir|Das|Der|Die|Und|Aber|Als|Dann|Was|Wie|Wenn|Ja|Nein)\b")
_LOOK_BACK = 24


def split_sentences(text: str, language: str | None = None) -> list[Span]:
    """Where each sentence starts and ends, without the white space between them."""
    spans, start = [], _skip_space(text, 0)
    for match in _BOUNDARY.finditer(text):
        following = _skip_space(text, match.end())
        if start < match.end() and following < len(text) and _is_boundary(text, match, following, language):
            spans.append((start, match.end()))
            start = following
    end = len(text.rstrip())
    return [*spans, (start, end)] if start < end else spans


def split_long(text: str, longest: int) -> Iterator[Span]:
    """Sentences. One that is longer, as where there is no punctuation, is cut between words."""
    for start, end in split_sentences(text):
        while end - start > longest:
            cut = text.rfind(" ", start + 1, start + longest) + 1 or start + longest
            yield start, cut
            start = cut
        yield start, end


def ends_sentence(text: str) -> bool:
    """Whether `text` ends with final punctuation, and not with the dot of an abbreviation."""
    match = _FINAL.search(text, max(len(text) - _LOOK_BACK, 0))
    return match is not None and not _is_abbreviation(text, match)


def _skip_space(text: str, start: int) -> int:
    match = _NEXT.match(text, start)
    return match.end() if match else start


def _is_boundary(text: str, match: re.Match[str], following: int, language: str | None) -> bool:
    stop, initial = match["stop"], text[following]
    if not stop:  # A line break. In German, a capital alone may be a noun's.
        if text.count("\n", match.end(), following) > 1:
            return True
        return (
            bool(_GERMAN_OPENING.match(text, following))
            if language == "de"
            else _is_title_case(text, following)
        )
    if stop.endswith(("…", "..")):  # A hesitation: "Estoy... cansada".
        return not initial.islower()
    return not _is_abbreviation(text, match)


def _is_title_case(text: str, start: int) -> bool:
    return text[start].isupper() and not text[start + 1 : start + 2].isupper()


def _is_abbreviation(text: str, stop: re.Match[str]) -> bool:
    """Whether a dot belongs to a title, an initial or a German ordinal."""
    last = stop[0] == "." and _LAST_WORDS.search(text, max(stop.start() - _LOOK_BACK, 0), stop.start())
    if not last:
        return False
    before, word = last.groups("")
    if word.isdigit():
        return len(word) <= 2 and bool(_BEFORE_GERMAN_ORDINAL.fullmatch(before))
    is_initial = (
        len(word.rpartition(".")[2]) == 1
        and word.isupper()
        and word not in ("I", "Я")
        and not before.isupper()
    )
    return is_initial or bool(_ABBREVIATION.fullmatch(word))
