"""Sends a request to the upstream, and passes its answer on."""

from __future__ import annotations

import asyncio
import contextlib
import re
from collections.abc import AsyncGenerator, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import httpx
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from sayso import __version__
from sayso.errors import DeadlineError, ServiceError

Value = TypeVar("Value")

MAX_ANSWER_BYTES = 32 << 20
"""Of an answer, or of one event of a stream. A longer one passes unchecked."""
UPSTREAM_SECONDS = 600

_CALLER_S_HEADERS = (b"authorization", b"openai-organization", b"openai-project")
_UNCOPIED_HEADERS = re.compile(
    rb"connection|content-(encoding|length|md5|digest)|date|etag|keep-alive|server|set-cookie"
    rb"|transfer-encoding|sayso-.*"
)
_KEY_FIELDS = ("auth_key", "api_key")
_VERSION = re.compile(r"/v[12]$")


@dataclass(frozen=True)
class Upstream:
    url: str
    http: httpx.AsyncClient
    key: str | None
    own_keys: Collection[str]
    """If there are any, a caller's key is the gateway's, and never goes on."""
    has_own_origins: bool
    """If so, the upstream's CORS headers don't go back."""

    @property
    def root(self) -> str:
        """For routes that are not OpenAI's, and have their own version or none."""
        return _VERSION.sub("", self.url)

    def url_of(self, path: str) -> str:
        return self.url + path.removeprefix("/v1") if path.startswith("/v1/") else self.root + path

    def without_keys(self, fields: Iterable[tuple[str, Value]]) -> list[tuple[str, Value]]:
        """DeepL's and LibreTranslate's clients may repeat the gateway's key in a field."""
        return [
            (name, value)
            for name, value in fields
            if name not in _KEY_FIELDS or str(value) not in self.own_keys
        ]

    def credentials(self, given: Headers, scheme: str | None = "Bearer") -> dict[str, bytes]:
        """With no `scheme`, the upstream takes its key in the body."""
        passed = () if self.own_keys else _CALLER_S_HEADERS
        headers = {name.decode(): value for name, value in given.raw if name in passed}
        return headers | ({"authorization": f"{scheme} {self.key}".encode()} if self.key and scheme else {})

    async def send(self, method: str, url: str, headers: Mapping[str, bytes], **body: Any) -> Answer:
        # The request is not the client's own, which would send one caller's cookies for the next.
        request = httpx.Request(
            method,
            url,
            headers=[
                (b"user-agent", f"sayso/{__version__}".encode()),
                *((k.encode(), v) for k, v in headers.items()),
            ],
            extensions={"timeout": httpx.Timeout(UPSTREAM_SECONDS).as_dict()},
            **body,
        )
        try:
            return Answer(await self.http.send(request, stream=True), self.has_own_origins)
        except httpx.HTTPError as error:
            raise failure(error) from None


class Answer:
    """The upstream's. Its connection is released when it has been read, or when the request's task ends."""

    def __init__(self, response: httpx.Response, has_own_origins: bool) -> None:
        self._response, self._has_own_origins = response, has_own_origins
        self._chunks, self._read = response.aiter_bytes(), bytearray()
        self.is_success = response.is_success
        self.is_event_stream = "event-stream" in response.headers.get("content-type", "").lower()
        self.is_json_lines = "ndjson" in response.headers.get("content-type", "").lower()
        self.encoding = response.encoding or "utf-8"
        if task := asyncio.current_task():
            task.add_done_callback(self._close)

    async def whole(self) -> bytes | None:
        """None if it is too long. `chunks` then starts from its beginning."""
        try:
            async for chunk in self._chunks:
                self._read += chunk
                if len(self._read) > MAX_ANSWER_BYTES:
                    return None
        except httpx.HTTPError as error:
            raise failure(error) from None
        return bytes(self._read)

    async def chunks(self) -> AsyncGenerator[bytes, None]:
        if self._read:
            yield bytes(self._read)
        try:
            async for chunk in self._chunks:
                yield chunk
        except httpx.HTTPError as error:
            raise failure(error) from None

    def respond(self, body: bytes, headers: Mapping[str, str]) -> Response:
        return self._with_headers(Response(body, self._response.status_code, headers))

    def stream(self, headers: Mapping[str, str], body: AsyncGenerator[bytes, None] | None = None) -> Response:
        """The body is the upstream's own, unless another is given."""
        return self._with_headers(_Stream(body or self.chunks(), self._response.status_code, headers))

    def _close(self, _: object) -> None:
        if not self._response.is_closed:
            self._closing = asyncio.ensure_future(self._response.aclose())

    def _with_headers(self, response: Response) -> Response:
        """As bytes, since a header's encoding is anyone's guess."""
        for name, value in self._response.headers.raw:
            is_cors = self._has_own_origins and name.lower().startswith(b"access-control-")
            if not (is_cors or _UNCOPIED_HEADERS.fullmatch(name.lower())):
                response.raw_headers.append((name.lower(), value))
        return response


class _Stream(Response):
    """If the upstream breaks off, so does this, so that the caller can tell."""

    def __init__(self, body: AsyncGenerator[bytes, None], status: int, headers: Mapping[str, str]) -> None:
        self._body, self.status_code, self.background = body, status, None
        self.init_headers(headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with contextlib.aclosing(self._body):
            await send(
                {"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers}
            )
            with contextlib.suppress(ServiceError):
                async for chunk in self._body:
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await send({"type": "http.response.body"})


def failure(error: BaseException) -> ServiceError:
    if isinstance(error, httpx.TimeoutException | TimeoutError):
        return DeadlineError("the upstream did not answer in time; retry later")
    return ServiceError(
        f"the upstream failed ({type(error).__name__}); check that it is running at the --upstream URL"
    )
