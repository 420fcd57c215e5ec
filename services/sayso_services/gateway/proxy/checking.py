"""Checks the text of one proxied answer within a time limit, and reports on it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from sayso import AsyncClient, Cause, Check, Row, SaysoError, primary_language
from sayso.errors import DeadlineError, LanguageError
from sayso.live import TextStream
from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway.proxy.instructions import Instructions
from sayso_services.gateway.report import Report

Result = TypeVar("Result")

_CHARACTERS_PER_LIMIT = 5_000
"""A longer text gets `check_seconds` for each so many characters."""
_LIMITS_TO_LOAD = 20


class Checking:
    """What the checks of all answers share."""

    def __init__(self, client: AsyncClient, settings: GatewaySettings) -> None:
        self._client, self._settings = client, settings
        self._loading: dict[str, asyncio.Future[bool]] = {}

    async def begin(self, tag: object, told: Instructions) -> AnswerCheck | None:
        """None if there is no grammar for the language. Its first use waits here until it is loaded."""
        try:
            language = primary_language(str(tag or ""))
        except LanguageError:
            return None
        if not (loading := self._loading.get(language)):
            loading = self._loading[language] = asyncio.ensure_future(self._load(language))
        if not await asyncio.shield(loading):
            return None
        return AnswerCheck(self._client, language, self._settings, told)

    async def _load(self, language: str) -> bool:
        """Any other failure is left for the check itself to report."""
        try:
            await self._client.preload(language, timeout=_LIMITS_TO_LOAD * self._settings.check_seconds)
        except SaysoError as error:
            if isinstance(error, LanguageError):
                del self._loading[language]
                return False
        return True


class AnswerCheck:
    def __init__(
        self, client: AsyncClient, language: str, settings: GatewaySettings, told: Instructions
    ) -> None:
        self._client, self._language, self._settings = client, language, settings
        self._declarations, self._neutral_style = told.declarations(), told.neutral_style
        self._voices: set[str] = set()
        self._streams: list[TextStream] = []
        self.source, self.report = told.source, Report()
        self.expects_voices = False
        """Set for a diarized stream, in which a second voice may come after the first has been sent on."""

    async def correct(self, text: str, format: str, source: str | None) -> str | None:
        """The text to send. None if it could not be checked, as the report then says."""
        call = self._client.check_file(
            text.encode(),
            self._language,
            format=format,
            source=source,
            neutral_style=self._neutral_style,
            other_voices=sorted(self._voices) if self.expects_voices else None,
            **self._declarations.keywords,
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
        return checked.corrected_text if self._settings.correct else text

    def stream(self) -> TextStream:
        """For text that comes in deltas."""

        async def check(row: Row) -> Check | None:
            call = self._client.check_many([row], self._language, neutral_style=self._neutral_style)
            checks = await self._in_time(call, len(row.translation))
            return checks[0] if checks else None

        self._streams.append(
            TextStream(self._language, self._declarations, check, self._accept, lambda: self.source)
        )
        return self._streams[-1]

    def finish(self) -> Report:
        for name in sorted(
            self._declarations.names.difference(self._voices, *(each.voices for each in self._streams))
        ):
            self.report.warn(
                f"No voice in the answer is called {name!r}.", needs_review=self.report.has_terms
            )
        return self.report

    def _accept(self, check: Check) -> bool:
        self.report.add(check, self._settings.correct)
        return self._settings.correct

    async def _in_time(self, call: Awaitable[Result], characters: int) -> Result | None:
        seconds = self._settings.check_seconds * max(characters / _CHARACTERS_PER_LIMIT, 1)
        try:
            return await asyncio.wait_for(call, seconds)
        except (asyncio.TimeoutError, DeadlineError):
            self.report.add_unchecked("late")
        except LanguageError:
            self.report.add_unchecked("skipped")
        except SaysoError:
            self.report.add_unchecked("failed")
        return None
