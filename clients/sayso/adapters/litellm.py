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
from sayso.guard import warn_if_unsure
from sayso.text.language_tags import primary_language

_DECLARATIONS = ("speaker", "addressee", "we", "listeners", "people")
_OPTIONS = ("language", "neutral_style", "source", *_DECLARATIONS)


class SaysoGuardrail(CustomGuardrail):
    """`sayso` has the `server`, and defaults that a request's `metadata.sayso` overrides."""

    def __init__(self, sayso: Mapping[str, Any] | None = None, **settings: Any) -> None:
        super().__init__(**settings)
        self._defaults = dict(sayso or {})
        server = self._defaults.pop("server", None)
        self._client = AsyncClient(server) if server else AsyncClient.local()

    async def async_post_call_success_hook(self, data: dict[str, Any], response: Any, **_: Any) -> Any:
        if not (check := self._begin(data)):
            return response
        if not isinstance(response, ModelResponse):
            check.report.add_unchecked("skipped")
        elif answer := await correct_completion(response.model_dump(), check):
            response.choices = ModelResponse(choices=answer["choices"]).choices
        warn_if_unsure(report := check.finish())
        if isinstance(response, ModelResponse):
            setattr(response, MEMBER, report.member())
        return response

    async def async_post_call_streaming_iterator_hook(
        self, response: AsyncIterable[Any], request_data: dict[str, Any], **_: Any
    ) -> AsyncIterator[Any]:
        check = self._begin(request_data)
        events = check and ChunkEvents(check)
        async for chunk in response:
            if events and isinstance(chunk, ModelResponseStream):
                for each in await events.add(chunk.model_dump()):
                    yield ModelResponseStream(**each)
            else:
                yield chunk
        if check and events:
            for each in await events.finish():
                yield ModelResponseStream(**each)
            warn_if_unsure(check.report)

    def _begin(self, request: Mapping[str, Any]) -> AnswerCheck | None:
        """None for a request that says nothing to Sayso, where there are no defaults."""
        try:
            if not (told := self._defaults | dict((request.get("metadata") or {}).get(MEMBER) or {})):
                return None
            if unknown := told.keys() - _OPTIONS:
                raise InputError(f"there is no option {min(unknown)!r}; use {', '.join(_OPTIONS)}")
            check = AnswerCheck(
                self._client,
                primary_language(told.get("language") or ""),
                Declarations.parse(**{name: told[name] for name in _DECLARATIONS if name in told}),
                neutral_style=told.get("neutral_style"),
                source=told.get("source"),
            )
        except (InputError, TypeError, ValueError, AttributeError) as error:
            raise BadRequestError(f"metadata.sayso: {error}", request.get("model"), None) from None
        check.read_request(request)
        return check
