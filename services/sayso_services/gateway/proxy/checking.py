"""Checks the text of one proxied answer: within a time limit, and in the gender of whoever says each part."""

from __future__ import annotations

import asyncio
import contextlib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from sayso import Check, Row, SaysoError
from sayso.errors import DeadlineError, InputError, LanguageError
from sayso.files.editing import character_spans, edited
from sayso.files.passage import Entry, Passage, Stretch
from sayso.files.transcript import read_transcript
from sayso.files.voices.names import VoiceHints
from sayso.results.judging import doubting
from sayso.results.term import Term
from sayso.text.edits import corrections
from sayso.transport.connection import Connection, Deadline
from sayso.transport.deployment import GatewaySettings
from sayso.workflows.check.passages import doubt_speaker
from sayso.workflows.check.runner import CheckRunner
from sayso.workflows.check.sources import with_sources
from sayso_services.gateway.batching import CheckBatcher
from sayso_services.gateway.proxy.instructions import Instructions
from sayso_services.gateway.report import Report

Result = TypeVar("Result")

SEVERAL_VOICES = (
    "Several people may speak, and the declaration doesn't say whose it is, so nothing was changed. "
    "Send speaker=NAME=GENDER for each voice."
)
CUT_WORD = "The next segment may hold the rest of this word."
UNMATCHED_SOURCE = "The source does not match the answer, so it was not used."

_CHARACTERS_PER_LIMIT = 5_000
"""A longer text gets `check_seconds` for each so many characters."""
_LIMITS_TO_LOAD = 20
_LONGEST_ON_THE_LOOP = 10_000
_FIRST_WORD = re.compile(r" (\w+)")


class Checking:
    """What the checks of all answers share."""

    def __init__(self, connection: Connection, batcher: CheckBatcher, settings: GatewaySettings) -> None:
        self._connection, self._batcher, self._settings = connection, batcher, settings
        self._loading: dict[str, asyncio.Future[bool]] = {}

    async def begin(self, language: object, told: Instructions) -> AnswerCheck | None:
        """None if there is no grammar for the language. Its first use waits here until it is loaded."""
        try:
            runner = CheckRunner.from_arguments(self._connection, str(language or ""), told.neutral_style)
        except LanguageError:
            return None
        if not (loading := self._loading.get(runner.language)):
            loading = self._loading[runner.language] = asyncio.ensure_future(self._load(runner))
        if not await asyncio.shield(loading):
            return None
        return AnswerCheck(runner, self._batcher, self._settings, told)

    async def _load(self, runner: CheckRunner) -> bool:
        """Any other failure is left for the check itself to report."""
        try:
            await runner.preload(Deadline(_LIMITS_TO_LOAD * self._settings.check_seconds))
        except SaysoError as error:
            if isinstance(error, LanguageError):
                del self._loading[runner.language]
                return False
        return True


class AnswerCheck:
    def __init__(
        self,
        runner: CheckRunner,
        batcher: CheckBatcher,
        settings: GatewaySettings,
        told: Instructions,
    ) -> None:
        self._runner, self._batcher, self._settings = runner, batcher, settings
        self._declarations, self._assumes_one_voice = told.declarations(), told.assumes_one_voice
        self._voices: set[str] = set()
        self.language, self.source, self.report = runner.language, told.source, Report()
        self.hints = VoiceHints(self._declarations.names)
        self.expects_voices = False
        """Set for a diarized stream, in which a second voice may come after the first has been sent on."""

    async def correct(self, passages: Sequence[tuple[Passage, str | None]]) -> list[str] | None:
        """The text to send for each passage, given its English. None if they could not be checked."""
        size = sum(len(passage.raw) for passage, _ in passages)
        sourced = await off_the_loop(size, lambda: [self._sourced(*each) for each in passages])
        entries = [entry for passage in sourced for entry in passage.entries]
        self.meet(entries)
        if (checks := await self.check(list(map(self.row, entries)))) is None:
            return None
        return await off_the_loop(size, partial(self._apply, sourced, checks))

    def meet(self, entries: Sequence[Entry]) -> None:
        self._declarations.meet(entries)
        self._voices.update(map(self._declarations.name_of, entries))

    def row(self, entry: Entry) -> Row:
        row = self._declarations.row(entry)
        return replace(row, speaker=None) if self._is_ambiguous else row

    async def check(self, rows: Sequence[Row]) -> list[Check] | None:
        """None if that failed or took too long, which the report then says."""
        characters = sum(len(row.translation) for row in rows)
        seconds = self._settings.check_seconds * max(characters / _CHARACTERS_PER_LIMIT, 1)
        try:
            return await asyncio.wait_for(self._batcher.check(self._runner, rows), seconds)
        except (asyncio.TimeoutError, DeadlineError):
            self.report.add_unchecked("late")
        except LanguageError:
            self.report.add_unchecked("skipped")
        except SaysoError:
            self.report.add_unchecked("failed")
        return None

    def accept(self, entry: Entry, check: Check) -> Check | None:
        """Add a check to the report. Returns what to correct by, if anything is to be corrected."""
        if check.terms and self._is_ambiguous:
            check = replace(doubting(check, lambda term: term.is_declared, SEVERAL_VOICES), needs_review=True)
            self.report.warn(SEVERAL_VOICES, needs_review=True)
        elif entry.is_voice_unsure and self._declarations.speakers.names:
            check = doubt_speaker(check)
        self.report.add(check, self._settings.correct)
        return check if self._settings.correct else None

    def finish(self) -> Report:
        for name in self._declarations.unmatched:
            self.report.warn(
                f"No voice in the answer is called {name!r}.", needs_review=self.report.has_terms
            )
        return self.report

    @property
    def _is_ambiguous(self) -> bool:
        return self._assumes_one_voice and (self.expects_voices or len(self._voices) > 1)

    def _sourced(self, passage: Passage, source: str | None) -> Passage:
        if not source or not source.strip():
            return passage
        if len(passage.contents) == len(passage.entries) == 1:
            return replace(passage, contents=[replace(passage.entries[0], source=source)])
        with contextlib.suppress(InputError):
            return with_sources([passage], read_transcript(Stretch.of(source), self.hints))[0]
        self.report.warn(UNMATCHED_SOURCE, needs_review=False)
        return passage

    def _apply(self, passages: Sequence[Passage], checks: Sequence[Check]) -> list[str]:
        texts, rest = [], iter(checks)
        for passage in passages:
            if len(passage.entries) < len(passage.contents):
                self.report.add_unchecked("failed")
            accepted = [
                (each, self.accept(each, _doubt_cut_words(passage, each, next(rest))))
                for each in passage.entries
            ]
            texts.append(edited(passage, [(entry, corrections(check)) for entry, check in accepted if check]))
        return texts


async def off_the_loop(characters: int, work: Callable[[], Result]) -> Result:
    """Work on a long text would hold up every other caller."""
    return await asyncio.to_thread(work) if characters > _LONGEST_ON_THE_LOOP else work()


def _doubt_cut_words(passage: Passage, entry: Entry, check: Check) -> Check:
    """Where no space shows whether "profesor" and "a" are two words or one, neither reading is safe."""
    if len(entry.places) < 2 or not check.terms:
        return check
    spans = character_spans(passage, entry)
    unspaced = {start for start, _ in entry.places if passage.raw[start - 1] != " "}

    def may_be_cut(term: Term) -> bool:
        return any(
            spans[following.start(1)][0] in unspaced
            and check.translation[word.start : word.end] + following[1]
            in (word.feminine, word.masculine, word.neutral)
            for word in term.words
            if (following := _FIRST_WORD.match(check.translation, word.end))
        )

    return doubting(check, may_be_cut, CUT_WORD)
