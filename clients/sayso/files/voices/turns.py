"""Joins the cues of any timed format into sentences, each with the voice that says it."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest
from typing import NamedTuple

from sayso.files.passage import Entry, Mark, Stretch
from sayso.files.voices.labels import Change, find_changes
from sayso.files.voices.names import VoiceHints, name_key
from sayso.files.voices.timeline import Assignment
from sayso.text.sentences import ends_sentence

VOICE_TAG = re.compile(r"<v(?:\.[^\s<>]{1,99})?\s(?P<voice>[^<>]{1,400})>|</v>", re.IGNORECASE)

_SOUND = re.compile(r"(?:♪|^[\[(].*[\])])$")
_BREAKS_OFF = re.compile(r"(?:\.\.\.|…|--|[–—]| -)$")
_RESUMES = re.compile(r"(?:\.\.\.|…|--|[–—])")
_OPENING_LABEL = re.compile(r"^\(speaker [\d?]\)")
_CUT_WORD = re.compile(r"[\w'’¿¡«-][^\W\dA-ZÀ-Þ]|\w[.,;:!?…'’»]|\d\d")
"""The characters on either side of a cut."""
_FEW_CUES = 8
_SILENCE_SECONDS = 2
_LONGEST_INTERRUPTION_SECONDS = 20


class CueLine(NamedTuple):
    number: int
    stretch: Stretch
    voice: str | None = None
    """Where the format gives one for part of a cue."""


class Cue(NamedTuple):
    lines: Sequence[CueLine]
    times: tuple[float, float] | None
    voice: str | None = None
    """As the format gives it. It is empty if the format has a field for it, and that is blank."""
    track: str = ""
    """Signs and songs are shown beside the dialogue, and no sentence runs from one into another."""
    style: str = ""


class _Voice(NamedTuple):
    name: str | None = None
    is_sure: bool = True


@dataclass
class _Turn:
    voice: _Voice
    cue: int
    parts: list[tuple[Stretch, Mark]] = field(default_factory=list)
    pauses: list[int] = field(default_factory=list)
    """The numbers of the parts that follow a silence."""
    mid_word: set[int] = field(default_factory=set)
    listener: str | None = None

    def entry(self, is_timed: bool) -> Entry:
        marks, texts, offset = list[Mark](), list[str](), 0
        for stretch, mark in self.parts:
            texts.append(" " * (bool(marks) and stretch.start not in self.mid_word) + stretch.text)
            offset += len(texts[-1])
            marks.append(mark._replace(offset=offset - len(stretch.text)))
        return Entry(
            marks[0].line,
            "".join(texts),
            [stretch.place for stretch, _ in self.parts],
            self.parts[0][0].escaping,
            voice=self.voice.name,
            is_voice_unsure=not self.voice.is_sure,
            marks=marks if is_timed else (),
            lines=marks,
            listener=self.listener,
            pauses=[marks[number].offset for number in self.pauses],
            mid_word=self.mid_word,
            may_be_cut=[
                mark.offset
                for (before, mark), (stretch, _) in zip(pairwise(marks), self.parts[1:], strict=True)
                if before.cue != mark.cue and stretch.raw[stretch.start - 1] != " "
            ],
        )


def read_turns(cues: Sequence[Cue], hints: VoiceHints, keeps_spaces: bool = False) -> list[Entry]:
    """If a format's field for the voice is blank throughout, any voices are labels in the text."""
    reader = TurnReader(hints, keeps_spaces or _keeps_spaces(cues))
    has_voices = any(cue.voice or any(line.voice for line in cue.lines) for cue in cues)
    for cue in cues:
        reader.add(cue if has_voices else cue._replace(voice=None))
    return reader.take()


def _keeps_spaces(cues: Sequence[Cue]) -> bool:
    """Whisper writes a space before each word. whisper.cpp keeps it in its cues, and may cut inside a word.

    A stray space is no such sign. Half the cues must have one, or the first of a few; and none has two lines.
    """
    said = [_OPENING_LABEL.sub("", line.stretch.text) for cue in cues for line in cue.lines]
    spaced = [text.startswith(" ") for text in said if text.strip()]
    is_usual = 2 * sum(spaced) >= len(spaced) or (spaced[0] and len(spaced) < _FEW_CUES)
    return any(spaced) and is_usual and all(len(cue.lines) <= 1 for cue in cues)


class TurnReader:
    """A voice lasts until a label, a dash or the end of its tag.

    With `keeps_spaces`, a cue that starts with no space goes on with the last word of the one before.
    """

    def __init__(self, hints: VoiceHints, keeps_spaces: bool = False) -> None:
        self._keeps_spaces = keeps_spaces
        self._hints, self._voice = hints, _Voice(is_sure=False)
        self._turns: list[_Turn] = []
        self._latest: dict[tuple[str, str], _Turn] = {}
        """By track and voice."""
        self._count = 0
        self._was_labelled = self._is_timed = False

    @property
    def voice(self) -> tuple[str | None, bool]:
        """Who spoke last, and whether that is sure."""
        return self._voice

    def take(self) -> list[Entry]:
        """The turns so far. No sentence runs on from them."""
        entries = [turn.entry(self._is_timed) for turn in self._turns]
        self._turns, self._latest = [], {}
        return entries

    def add(self, cue: Cue) -> None:
        self._count += 1
        self._is_timed = cue.times is not None
        pieces = [piece for number, line in enumerate(cue.lines) for piece in self._pieces(line, number == 0)]
        if self._goes_on_after_dash(pieces, cue.track):
            del pieces[0]
        self._was_labelled = bool(pieces) and isinstance(pieces[0], Change) and pieces[0].voice is not None
        dashes = sum(
            isinstance(each, Change) and each.voice is None and each.end > each.start for each in pieces
        )
        given = cue.voice
        if (diarization := self._hints.diarization) and diarization.turns and not given:
            given = diarization.voice_of(self._count, cue.times) or ""
        if given is not None:
            self._voice = _Voice(given or None, bool(given))
        start, end = cue.times or (0, 0)
        characters = sum(len(each.stretch.text) for each in pieces if isinstance(each, CueLine))
        rate = (end - start) / max(characters, 1)
        is_named = bool(given) and dashes < 2  # A dash just after a name is no further change.
        may_be_mid_word, part = self._keeps_spaces, 0
        for before, piece in zip([None, *pieces], pieces, strict=False):
            if isinstance(piece, CueLine):
                part += not isinstance(before, CueLine)
                end = start + rate * len(piece.stretch.text)
                mark, start = Mark(0, piece.number, start, end, self._count, part), end
                if not (may_be_mid_word and self._finish_word(piece.stretch, mark)):
                    self._say(piece.stretch, mark, cue.track)
                is_named = may_be_mid_word = False
            elif piece.voice:
                self._voice, is_named = _Voice(piece.voice, piece.is_sure), True
            elif not is_named or piece.start == piece.end:
                self._voice = _Voice(is_sure=False)
                self._latest.pop((cue.track, ""), None)

    def _goes_on_after_dash(self, pieces: Sequence[CueLine | Change], track: str) -> bool:
        """Some subtitlers open a cue with a dash to say that the last one's sentence goes on."""
        turn = self._latest.get((track, name_key(self._voice.name or "")))
        match pieces:
            case [Change(start, end, None), CueLine(_, said, _), *_] if turn and start < end:
                last, is_cased = turn.parts[-1][0].text, not turn.parts[0][0].text.islower()
                is_open = bool(_BREAKS_OFF.search(last)) or (is_cased and not ends_sentence(last))
                return is_open and said.text[0].islower()
        return False

    def _pieces(self, line: CueLine, is_first: bool) -> Iterator[CueLine | Change]:
        """What is said in a line, and the changes of voice between."""
        whole, at = line.stretch, line.stretch.start
        if line.voice:
            yield Change(0, 0, line.voice)
        for tag in (*VOICE_TAG.finditer(whole.raw, *whole.place), None):
            stretch = Stretch.at(whole.raw, at, tag.start() if tag else whole.end, whole.escaping)
            yield from self._split(
                line.number, stretch, self._was_labelled and is_first and at == whole.start
            )
            if tag:
                name = html.unescape(tag["voice"].strip()) if tag["voice"] else None
                yield Change(0, 0, name and self._hints.declared_name(name))
                at = tag.end()

    def _split(self, number: int, stretch: Stretch, expects_label: bool) -> Iterator[CueLine | Change]:
        text = stretch.text
        changes = [self._repeated(each, text) for each in find_changes(text, self._hints, expects_label)]
        starts, ends = [0, *(each.end for each in changes)], [*(each.start for each in changes), len(text)]
        for said, change in zip_longest(stretch.cut(*zip(starts, ends, strict=True)), changes):
            if said.text:
                yield CueLine(number, said)
            if change:
                yield change

    def _repeated(self, change: Change, text: str) -> Change:
        """A label that stood in the cue before too is surely one."""
        if change.is_sure or change.voice != self._voice.name or ":" not in text[change.end :]:
            return change
        return change._replace(end=text.index(":", change.end) + 1, is_sure=True)

    def _finish_word(self, stretch: Stretch, mark: Mark) -> bool:
        """Add to the last turn whatever goes on with its last word, whichever voice the cue is given to."""
        if not self._turns or stretch.raw[stretch.start - 1] == " ":
            return False
        turn = self._turns[-1]
        if not _CUT_WORD.fullmatch(turn.parts[-1][0].text[-1] + stretch.text[0]):
            return False
        if name_key(turn.voice.name or "") != name_key(self._voice.name or ""):
            turn.voice = _Voice(is_sure=False)
        turn.cue = self._count
        turn.parts.append((stretch, mark))
        turn.mid_word.add(stretch.start)
        return True

    def _say(self, stretch: Stretch, mark: Mark, track: str) -> None:
        assigned = self._hints.diarization.assigned if self._hints.diarization else {}
        name, listener = assigned.get((mark.cue, mark.part), Assignment())
        voice = _Voice(name) if name else self._voice
        turn = self._latest.get(key := (track, name_key(voice.name or "")))
        if turn and listener and turn.listener not in (None, listener):
            turn = None
        is_interrupted = turn is not None and turn is not self._turns[-1]
        is_same_cue = turn is not None and turn.cue == self._count and not is_interrupted
        if turn is None or not (is_same_cue or _runs_on(turn, stretch, mark, is_interrupted)):
            self._turns.append(turn := _Turn(voice, self._count))
            self._latest[key] = turn
        else:
            stretch = _resume(turn, stretch, mark, is_interrupted)
        turn.listener = turn.listener or listener
        turn.cue = self._count
        turn.parts.append((stretch, mark))


def _runs_on(turn: _Turn, following: Stretch, mark: Mark, is_interrupted: bool) -> bool:
    last, last_mark = turn.parts[-1]
    if is_interrupted and mark.start_seconds - last_mark.end_seconds > _LONGEST_INTERRUPTION_SECONDS:
        return False
    if _BREAKS_OFF.search(last.text):
        return bool(_RESUMES.match(following.text)) or following.text[0].islower()
    return not (ends_sentence(last.text) or _SOUND.search(last.text))


def _resume(turn: _Turn, following: Stretch, mark: Mark, is_interrupted: bool) -> Stretch:
    """Drop dots and dashes that only say "continued". Without them, a silence may end the sentence."""
    last, last_mark = turn.parts[-1]
    resumes, breaks_off = _RESUMES.match(following.text), _BREAKS_OFF.search(last.text)
    if resumes and following.text[resumes.end() :].strip():
        (following,) = following.cut((resumes.end(), len(following.text)))
    goes_on = bool(resumes) or following.text[0].islower()
    if breaks_off and breaks_off.start() and goes_on:
        turn.parts[-1] = last.cut((0, breaks_off.start()))[0], last_mark
    opening = turn.parts[0][0].text
    is_cased = not opening.islower() and opening.lstrip("¿¡")[:1].isupper()
    is_marked = resumes or breaks_off or (goes_on and is_cased)
    if not is_marked and (is_interrupted or mark.start_seconds - last_mark.end_seconds >= _SILENCE_SECONDS):
        turn.pauses.append(len(turn.parts))
    return following
