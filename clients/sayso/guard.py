"""Corrects what a language model says, as it streams, turn after turn."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterable, AsyncIterator, Callable, Sequence
from typing import Any

from sayso.answers import NOT_CHECKED, AnswerCheck, AnswerStream, Report
from sayso.async_client import AsyncClient
from sayso.cast.declarations import Declarations
from sayso.text.language_tags import primary_language


def warn_if_unsure(report: Report) -> None:
    """Logs none of the text."""
    if report.outcome == NOT_CHECKED:
        logging.getLogger("sayso").warning("Sayso did not check all of an answer (%s).", report.status)
    elif report.needs_review:
        logging.getLogger("sayso").warning("An answer needs review. Pass on_report to see its doubts.")


class Guard:
    """Turns deltas into corrected deltas. If the services fail, the text passes, and the report says so.

    Args:
        to: The answers' language.
        on_report: Called with each turn's `Report`, when that turn ends.
        declared: `speaker`, `addressee`, `we`, `listeners` and `people`, as `check_file` takes them.
    """

    def __init__(
        self,
        client: AsyncClient,
        to: str,
        *,
        neutral_style: str | None = None,
        on_report: Callable[[Report], object] = warn_if_unsure,
        **declared: Any,
    ) -> None:
        self._client, self._language, self._neutral_style = client, primary_language(to), neutral_style
        self._on_report, self._declared = on_report, declared
        self._declarations = Declarations.parse(**declared)

    def declare(self, **declared: Any) -> None:
        """From the next turn on. What is not named stays, and None withdraws a declaration."""
        self._declarations = Declarations.parse(**self._declared | declared)
        self._declared |= declared

    async def preload(self) -> None:
        """So that the first turn does not wait, and a wrong language or address fails now."""
        await self._client.preload(self._language)
        await self._client.check_many([], self._language, neutral_style=self._neutral_style)

    def turn(self, *, source: str | None = None, messages: Sequence[Any] = ()) -> Turn:
        """For deltas that are pushed. The English is `source`, or is read from a chat's `messages`."""
        check = AnswerCheck(
            self._client, self._language, self._declarations, neutral_style=self._neutral_style, source=source
        )
        if messages:
            check.read_request({"messages": list(messages)})
        return Turn(check, self._on_report)

    async def correct(
        self, deltas: AsyncIterable[str], *, source: str | None = None, messages: Sequence[Any] = ()
    ) -> AsyncIterator[str]:
        """One turn. If `deltas` fails, what it had given comes out before its error does."""
        turn, failure = self.turn(source=source, messages=messages), None
        try:
            async for delta in deltas:
                if text := await turn.add(delta):
                    yield text
        except Exception as error:
            failure = error
        if text := await turn.finish():
            yield text
        if failure:
            raise failure


class Turn:
    """What `add` and `finish` return adds up to the corrected answer."""

    def __init__(self, check: AnswerCheck, on_report: Callable[[Report], object]) -> None:
        self._check, self._on_report, self._text = check, on_report, AnswerStream(check)

    async def add(self, delta: str) -> str:
        return await self._text.add(delta)

    async def finish(self) -> str:
        if not self._text.received:  # The model only called a tool.
            return ""
        rest = await self._text.finish()
        self._on_report(self._check.finish())
        return rest
