"""Begins the check of each proxied answer, and counts its outcome."""

from __future__ import annotations

import asyncio
import contextlib

from sayso import AsyncClient, SaysoError, primary_language
from sayso.answers import NOT_CHECKED, AnswerCheck
from sayso.errors import LanguageError
from sayso.transport.deployment import GatewaySettings
from sayso_services.gateway.proxy.instructions import Instructions
from sayso_services.serving import metrics

_LIMITS_TO_LOAD = 20


class Checking:
    """What the checks of all answers share."""

    def __init__(self, client: AsyncClient, settings: GatewaySettings) -> None:
        self._client, self._settings = client, settings
        self._loading: dict[str, asyncio.Future[bool]] = {}

    async def begin(self, route: str, tag: object, told: Instructions) -> CountedCheck | None:
        """None if there is no grammar for the language. Its first use waits here until it is loaded."""
        with contextlib.suppress(LanguageError):
            language = primary_language(str(tag or ""))
            if not (loading := self._loading.get(language)):
                loading = self._loading[language] = asyncio.ensure_future(self._load(language))
            if await asyncio.shield(loading):
                check = CountedCheck(
                    self._client,
                    language,
                    told.declarations(),
                    neutral_style=told.neutral_style,
                    source=told.source,
                    corrects=self._settings.correct,
                    seconds=self._settings.check_seconds,
                )
                check.route = route
                return check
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


class CountedCheck(AnswerCheck):
    route = ""

    def count(self) -> None:
        """Once, when the answer has ended."""
        metrics.ANSWERS.labels(self.language, self.route, self.report.outcome).inc()
