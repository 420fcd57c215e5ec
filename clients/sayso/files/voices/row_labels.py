"""Voices that are named inside a row or a line: "Mara: Estoy cansada."."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sayso.files.passage import WITHOUT_TAGS, Entry, Passage, Stretch
from sayso.files.text import TextLine
from sayso.files.transcript import read_transcript
from sayso.files.voices.labels import may_change_voice
from sayso.files.voices.names import VoiceHints, name_key
from sayso.files.voices.turns import Cue, CueLine, TurnReader
from sayso.text.sentences import ends_sentence

_LABELLED = re.compile(r"[^:\n]{1,300}:|\s*[\[(][^\])]{1,300}[\])]")
_FIRST_PERSON = re.compile(r"\b(?:I(?=['’]| [a-z]{2})|[Mm][ey]\b|[Ww]e\b)")
_WORD = re.compile(r"(?<![%{$\w])[^\W\d]{2}")


def read_lines(lines: Iterable[TextLine], hints: VoiceHints) -> Iterator[Passage]:
    """One translation a line. A line is divided only if it has several voices, or names are declared."""
    reader = TurnReader(hints)
    for line in lines:
        whole = Entry(line.number, line.text, [line.span])
        if not line.text.strip():
            yield Passage(line.raw)
        elif hints.names or hints.diarization or (hints.matters and may_change_voice(line.text)):
            reader.add(Cue([CueLine(line.number, Stretch.at(line.raw, *line.span, WITHOUT_TAGS))], None))
            turns = reader.take()
            is_divided = hints.names or hints.diarization or _has_several_voices(turns)
            yield Passage(line.raw, turns if is_divided else [_said_by(whole, *reader.voice)])
        else:
            yield Passage(line.raw, [_said_by(whole, *reader.voice) if reader.voice[0] else whole])


def with_labels(passage: Passage, hints: VoiceHints) -> Passage:
    """A label in a row says who speaks, unless the row does. It lasts no longer than its row."""
    if not any(not each.speaker and may_change_voice(each.translation) for each in passage.entries):
        return passage
    contents = (
        _turns(passage.raw, each, hints) if isinstance(each, Entry) else [each] for each in passage.contents
    )
    return replace(passage, contents=[each for some in contents for each in some])


def _turns(raw: str, row: Entry, hints: VoiceHints) -> list[Entry]:
    if row.speaker or row.protected or not may_change_voice(row.translation):
        return [row]
    turns = read_transcript(Stretch.at(raw, *row.places[0], row.escaping), hints)
    named = [each for each in turns if _is_voice(each, row.source, hints)]
    if not named:
        return [row]
    if not _has_several_voices(turns):
        return [_said_by(row, named[0].voice, not named[0].is_voice_unsure)]
    english = [each.translation for each in read_transcript(Stretch.of(row.source or ""), hints)]
    sources = english if len(english) == len(turns) else [row.source] * len(turns)
    return [
        replace(
            _said_by(row, turn.voice, not turn.is_voice_unsure),
            translation=turn.translation,
            places=turn.places,
            source=source,
        )
        for turn, source in zip(turns, sources, strict=True)
    ]


def _is_voice(turn: Entry, source: str | None, hints: VoiceHints) -> bool:
    """Programs' messages are full of headings: "Uso: %s", "Daño: 5". The English tells them from speech."""
    key = name_key(turn.voice or "")
    said = turn.translation.partition(":")[2].strip() if turn.is_voice_unsure else turn.translation
    if not key or key in hints.names:
        return bool(key)
    if not source:
        return bool(_WORD.search(said or turn.translation))
    is_sentence = said.lstrip("¿¡")[:1].isupper() and ends_sentence(said)
    is_copied = (english := _LABELLED.match(source)) and key in name_key(english[0])
    if _FIRST_PERSON.search(source):
        return bool(is_sentence or is_copied)
    return bool(is_sentence and is_copied and (turn.voice or "")[0].isupper())


def _has_several_voices(turns: Iterable[Entry]) -> bool:
    return len({name_key(each.voice or "") for each in turns}) > 1


def _said_by(entry: Entry, voice: str | None, is_sure: bool) -> Entry:
    return replace(entry, voice=voice, is_voice_unsure=not is_sure)
