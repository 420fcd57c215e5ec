"""A guardrail for LiteLLM's proxy, which corrects chat completions.

It takes the hooks themselves, since LiteLLM drops what `apply_guardrail` rewrites in a stream.
"""

from __future__ import annotations

from collections.abc import AsyncIterable, AsyncIterator, Mapping
from typing import Any

from litellm.exceptions import BadRequestError
from litellm.integrations.custom_guardrail import CustomGuardrail
from litellm.types.utils import ModelResponse, ModelResponseStream

from sayso.answers import MEMBER, AnswerCheck, ChunkEvents, correct_completion
from sayso.async_client import AsyncClient
from sayso.cast.declarations import Declarations
from sayso.errors import InputError
from sayso.guard import UntilFailure, warn_if_unsure
from sayso.text.language_tags import primary_language

_DECLARATIONS = ("speaker", "addressee", "we", "listeners", "people")
_TEXTS = ("language", "neutral_style", "source")


class SaysoGuardrail(CustomGuardrail):
    """`sayso` has `server` and `check_seconds`, and defaults that a request's `metadata.sayso` overrides."""

    def __init__(self, sayso: Mapping[str, Any] | None = None, **settings: Any) -> None:
        super().__init__(**settings)
        self._defaults = dict(sayso or {})
        server, self._seconds = (self._defaults.pop(name, None) for name in ("server", "check_seconds"))
        _declarations_of(self._defaults)
        self._client = AsyncClient(server) if server else AsyncClient.local()

    async def async_post_call_success_hook(self, data: dict[str, Any], response: Any, **_: Any) -> Any:
        if not (check := self._begin(data)):
            return response
        if not isinstance(response, ModelResponse):
            check.report.add_unchecked("skipped")
        else:
            if answer := await correct_completion(response.model_dump(), check):
                response.choices = ModelResponse(choices=answer["choices"]).choices
            setattr(response, MEMBER, check.finish().member())
        warn_if_unsure(check.report)
        return response

    async def async_post_call_streaming_iterator_hook(
        self, response: AsyncIterable[Any], request_data: dict[str, Any], **_: Any
    ) -> AsyncIterator[Any]:
        check, stream = self._begin(request_data), UntilFailure(response)
        events = check and ChunkEvents(check)
        async for chunk in stream:
            if events and isinstance(chunk, ModelResponseStream):
                for each in await events.add(chunk.model_dump()):
                    yield ModelResponseStream(**each)
            else:
                yield chunk
        if check and events:
            for each in await events.finish():
                yield ModelResponseStream(**each)
            warn_if_unsure(check.report)
        stream.raise_failure()

    def _begin(self, request: Mapping[str, Any]) -> AnswerCheck | None:
        """None for a request that says nothing to Sayso, unless the defaults name a language."""
        if not (own := (request.get("metadata") or {}).get(MEMBER)) and "language" not in self._defaults:
            return None
        try:
            told = self._defaults | dict(own or {})
            declarations, language = _declarations_of(told), primary_language(told.get("language") or "")
        except (InputError, TypeError, ValueError, AttributeError) as error:
            raise BadRequestError(f"metadata.sayso: {error}", request.get("model"), None) from None
        check = AnswerCheck(
            self._client,
            language,
            declarations,
            neutral_style=told.get("neutral_style"),
            source=told.get("source"),
            seconds=self._seconds,
        )
        check.read_request(request)
        return check


def _declarations_of(told: Mapping[str, Any]) -> Declarations:
    """It refuses any mistake in the other options too."""
    for name, value in told.items():
        if name not in (*_DECLARATIONS, *_TEXTS):
            raise InputError(f"there is no option {name!r}; use {', '.join((*_DECLARATIONS, *_TEXTS))}")
        if name in _TEXTS and not isinstance(value, str | None):
            raise InputError(f"{name} must be a string")
    return Declarations.parse(**{name: told[name] for name in _DECLARATIONS if name in told})
