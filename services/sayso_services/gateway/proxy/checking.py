"""Checks the text of one proxied answer, and reports on it."""

from __future__ import annotations

import asyncio
import contextlib
import random
from collections.abc import Awaitable, Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from sayso import AsyncClient, Cause, Check, Row, SaysoError, primary_language
from sayso.errors import DeadlineError, LanguageError, OverloadedError
from sayso.live import TextStream
from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway.proxy.instructions import Instructions
from sayso_services.gateway.report import NOT_CHECKED, Report
from sayso_services.serving import metrics

Result = TypeVar("Result")

_CHARACTERS_PER_LIMIT = 5_000
"""A longer text gets `check_seconds` for each so many characters."""
_LIMITS_TO_LOAD = 20
_RETRY_SECONDS = 0.1, 0.5


class Checking:
    """What the checks of all answers share."""

    def __init__(self, client: AsyncClient, settings: GatewaySettings) -> None:
        self._client, self._settings = client, settings
        self._loading: dict[str, asyncio.Future[bool]] = {}

    async def begin(self, route: str, tag: object, told: Instructions) -> AnswerCheck | None:
        """None if there is no grammar for the language. Its first use waits here until it is loaded."""
        with contextlib.suppress(LanguageError):
            language = primary_language(str(tag or ""))
            if not (loading := self._loading.get(language)):
                loading = self._loading[language] = asyncio.ensure_future(self._load(language))
            if await asyncio.shield(loading):
                return AnswerCheck(self._client, route, language, self._settings, told)
        metrics.ANSWERS.labels("other", route, NOT_CHECKED).inc()
        return None

    async def _load(self, language: str) -> bool:
        """Any other failure is left for the check itself to report."""
        seconds = self._settings.check_seconds
        try:
            await self._client.preload(language, timeout=seconds and _LIMITS_TO_LOAD * seconds)
        except SaysoError as error:
            if isinstance(error, LanguageError):
                del self._loading[language]
                return False
        return True


class AnswerCheck:
    def __init__(
        self, client: AsyncClient, route: str, language: str, settings: GatewaySettings, told: Instructions
    ) -> None:
        self._client, self._route, self.language, self._settings = client, route, language, settings
        self.declarations, self._neutral_style = told.declarations(), told.neutral_style
        self.corrects = settings.correct
        self.enumerations: Collection[str] = ()
        """Strings that a JSON answer must keep."""
        self.notes: list[str] = []
        """Warnings that are worth giving if the answer has a doubt."""
        self._voices: set[str] = set()
        self._streams: list[TextStream] = []
        self.source, self.report = told.source, Report()
        self.expects_voices = False
        """Set for a diarized stream, in which a second voice may come after the first has been sent on."""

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

    def count(self) -> None:
        """Once, when the answer has ended."""
        metrics.ANSWERS.labels(self.language, self._route, self.report.outcome).inc()

    def _accept(self, check: Check) -> bool:
        self.report.add(check, self.corrects)
        return self.corrects

    async def _in_time(self, call: Callable[[], Awaitable[Result]], characters: int) -> Result | None:
        seconds = self._settings.check_seconds
        seconds = seconds and seconds * max(characters / _CHARACTERS_PER_LIMIT, 1)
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
    """The gateway admits only so many callers, and each of those waits for a full service."""
    while True:
        with contextlib.suppress(OverloadedError):
            return await call()
        await asyncio.sleep(random.uniform(*_RETRY_SECONDS))
