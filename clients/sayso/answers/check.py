"""Checks the text of one answer, and keeps its report."""

from __future__ import annotations

import asyncio
import contextlib
import random
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from sayso.answers import layouts, prompts
from sayso.answers.report import Report
from sayso.async_client import AsyncClient
from sayso.cast.declarations import Declarations
from sayso.errors import DeadlineError, LanguageError, OverloadedError, SaysoError
from sayso.live import TextStream
from sayso.results.check import Check, Row
from sayso.results.unchecked import Cause

Result = TypeVar("Result")

_CHARACTERS_PER_LIMIT = 5_000
"""A longer text gets `seconds` for each so many characters."""
_SCHEMA_FIELDS = ("response_format", "text", "format", "tools")
_RETRY_SECONDS = 0.1, 0.5


class AnswerCheck:
    """Unless it `corrects`, it only reports. Text whose check takes over `seconds` passes, and is `late`."""

    def __init__(
        self,
        client: AsyncClient,
        language: str,
        declarations: Declarations,
        *,
        neutral_style: str | None = None,
        source: str | None = None,
        corrects: bool = True,
        seconds: float | None = None,
    ) -> None:
        self._client, self.language, self.declarations = client, language, declarations
        self._neutral_style, self.corrects, self._seconds = neutral_style, corrects, seconds
        self.enumerations: Collection[str] = ()
        """Strings that a JSON answer must keep."""
        self.notes: list[str] = []
        """Warnings that are worth giving if the answer has a doubt."""
        self._voices: set[str] = set()
        self._streams: list[TextStream] = []
        self.source, self.report = source, Report()
        self.expects_voices = False
        """Set for a diarized stream, in which a second voice may come after the first has been sent on."""

    def read_request(self, asked: Mapping[str, Any]) -> None:
        """Take the English, and what the schemas enumerate, from a request to a language model."""
        self.enumerations = set(layouts.enumerations([asked.get(name) for name in _SCHEMA_FIELDS]))
        self.source = self.source or prompts.english_of(asked)
        self.notes += [] if self.source else [prompts.NO_SOURCE]

    async def correct(self, text: str, format: str, source: str | None) -> str | None:
        """The text to send. None if it could not be checked, as the report then says."""
        call = partial(
            self._client.check_file,
            text.encode(),
            self.language,
            format=format,
            source=source,
            neutral_style=self._neutral_style,
            other_voices=sorted(self._voices) if self.expects_voices else None,
            listeners=self.declarations.listeners,
            **self.declarations.keywords,
        )
        if not (checked := await self._in_time(call, len(text))):
            return None
        self._voices |= checked.cast.voices
        if any(each.cause is not Cause.EXCLUDED for each in checked.unchecked):
            self.report.add_unchecked("failed")
        for note in checked.notes:
            self.report.warn(note, needs_review=False)
        for finding in checked.findings:
            self._accept(finding)
        return checked.corrected_text if self.corrects else text

    async def check_rows(self, rows: Sequence[Row]) -> list[Check] | None:
        call = partial(self._client.check_many, rows, self.language, neutral_style=self._neutral_style)
        return await self._in_time(call, len(rows[0].translation))

    async def invariable_length(self, text: str) -> int:
        """0 if the service can't say. The text is checked later all the same."""
        with contextlib.suppress(SaysoError):
            return await self._client.invariable_length(text, self.language, timeout=self._seconds)
        return 0

    def stream(self) -> TextStream:
        """For text that comes in deltas."""

        async def check(row: Row) -> Check | None:
            checks = await self.check_rows([row])
            return checks[0] if checks else None

        self._streams.append(
            TextStream(self.language, self.declarations, check, self._accept, lambda: self.source)
        )
        return self._streams[-1]

    def finish(self) -> Report:
        for name in sorted(
            self.declarations.names.difference(self._voices, *(each.voices for each in self._streams))
        ):
            self.report.warn(
                f"No voice in the answer is called {name!r}.", needs_review=self.report.has_terms
            )
        for note in self.notes if self.report.needs_review else ():
            self.report.warn(note, needs_review=False)
        return self.report

    def _accept(self, check: Check) -> bool:
        self.report.add(check, self.corrects)
        return self.corrects

    async def _in_time(self, call: Callable[[], Awaitable[Result]], characters: int) -> Result | None:
        seconds = self._seconds and self._seconds * max(characters / _CHARACTERS_PER_LIMIT, 1)
        try:
            return await asyncio.wait_for(_when_free(call), seconds)
        except (asyncio.TimeoutError, DeadlineError):
            self.report.add_unchecked("late")
        except LanguageError:
            self.report.add_unchecked("skipped")
        except SaysoError:
            self.report.add_unchecked("failed")
        return None


async def _when_free(call: Callable[[], Awaitable[Result]]) -> Result:
    """Waits for a service that is full. The gateway admits only so many callers."""
    while True:
        with contextlib.suppress(OverloadedError):
            return await call()
        await asyncio.sleep(random.uniform(*_RETRY_SECONDS))
