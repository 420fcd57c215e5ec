"""A speech translation system that is reached through OpenAI's audio API."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field

from sayso.audio import Samples, encode_wav
from sayso.errors import DeadlineError, ServiceError, UnavailableError
from sayso.limits import validate_text
from sayso.results.audit import Model
from sayso.transport.deployment import DEFAULT_ENDPOINT_MODEL
from sayso.transport.http import validate_url

_DEFAULT_SECONDS = 600


@dataclass(frozen=True)
class SpeechEndpoint:
    """`url` is a base such as `http://host/v1`, whose `/audio/translations` takes `to_language`.

    If it ends in `/audio/transcriptions`, that route is asked for the target `language`, which is how Whisper
    is made to translate out of English.
    """

    url: str
    model: str = DEFAULT_ENDPOINT_MODEL
    key: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        validate_url(self.url)
        validate_text(self.model, "model's name")

    @property
    def _address(self) -> str:
        return self.url.rstrip("/")

    @property
    def identity(self) -> Model:
        """The URL, which may hold a secret, is given only as a digest."""
        return Model(self.model, f"url-{hashlib.sha256(self._address.encode()).hexdigest()[:8]}", "unknown")

    async def translate(self, samples: Samples, language: str, timeout: float | None) -> str:
        if self._address.endswith("/audio/transcriptions"):
            return await self._ask("transcriptions", {"language": language}, samples, timeout)
        return await self._ask("translations", {"to_language": language}, samples, timeout)

    async def transcribe(self, samples: Samples, timeout: float | None) -> str:
        return await self._ask("transcriptions", {"language": "en"}, samples, timeout)

    async def _ask(self, route: str, fields: dict[str, str], samples: Samples, timeout: float | None) -> str:
        import httpx  # It takes a while to import, and few commands need it.

        base = self._address.removesuffix("/audio/translations").removesuffix("/audio/transcriptions")
        try:
            async with httpx.AsyncClient(timeout=_DEFAULT_SECONDS if timeout is None else timeout) as http:
                response = await http.post(
                    f"{base}/audio/{route}",
                    data={"model": self.model, "response_format": "json", **fields},
                    files={"file": ("audio.wav", encode_wav(samples), "audio/wav")},
                    headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
                )
        except httpx.TimeoutException:
            raise DeadlineError(
                "the endpoint did not answer in time; allow more time with --timeout"
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise UnavailableError(
                f"the endpoint can't be reached ({type(error).__name__}); check its URL"
            ) from None
        if not response.is_success:
            said = " ".join(response.text[:200].split())
            raise ServiceError(
                f"the endpoint answered {response.status_code} to {route}: {said}; "
                "check its URL, --model and SAYSO_UPSTREAM_KEY"
            )
        try:
            text = str.strip(response.json()["text"])
        except (ValueError, RecursionError, LookupError, TypeError):
            raise ServiceError(
                "the endpoint did not answer with JSON that has `text`; "
                "check that the URL is that of an OpenAI-style API"
            ) from None
        validate_text(text, "endpoint's answer")
        return text
