"""A speech translation system that is reached through OpenAI's audio or chat API."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from typing import Any

from sayso.audio import Samples, encode_wav
from sayso.errors import DeadlineError, ServiceError, Setting, UnavailableError
from sayso.files.passage import Stretch
from sayso.files.transcript import read_transcript
from sayso.files.voices.names import VoiceHints
from sayso.limits import validate_text
from sayso.results.audit import Model
from sayso.text.instructions import instruction_for
from sayso.transport.deployment import DEFAULT_ENDPOINT_MODEL
from sayso.transport.http import validate_url

_DEFAULT_SECONDS = 600
_TRANSLATIONS, _TRANSCRIPTIONS, _CHAT = "/audio/translations", "/audio/transcriptions", "/chat/completions"


@dataclass(frozen=True)
class SpeechEndpoint:
    """The end of `url` says how the system is asked.

    `/chat/completions` is sent the audio with an instruction to translate. `/audio/transcriptions` is asked
    for the target `language`, which is how Whisper is made to translate out of English. A base such as
    `http://host/v1` means `/audio/translations` with `to_language`, which Whisper ignores.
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
    def is_chat(self) -> bool:
        return self._address.endswith(_CHAT)

    @property
    def asks_for_translation(self) -> bool:
        """Whether it calls `/audio/translations`."""
        return not self._address.endswith((_CHAT, _TRANSCRIPTIONS))

    @property
    def identity(self) -> Model:
        """The URL, which may hold a secret, is given only as a digest."""
        return Model(self.model, f"url-{hashlib.sha256(self._address.encode()).hexdigest()[:8]}", "unknown")

    async def translate(
        self, samples: Samples, language: str, timeout: float | None, instruction: str | None = None
    ) -> str:
        if self.is_chat:
            return await self._chat(instruction_for(language, instruction), samples, timeout)
        if self._address.endswith(_TRANSCRIPTIONS):
            return await self._upload(_TRANSCRIPTIONS, {"language": language}, samples, timeout)
        return await self._upload(_TRANSLATIONS, {"to_language": language}, samples, timeout)

    async def transcribe(self, samples: Samples, timeout: float | None) -> str:
        if self.is_chat:
            return await self._chat(instruction_for("en"), samples, timeout)
        return await self._upload(_TRANSCRIPTIONS, {"language": "en"}, samples, timeout)

    async def _upload(
        self, route: str, fields: dict[str, str], samples: Samples, timeout: float | None
    ) -> str:
        form = {"model": self.model, "response_format": "json", **fields}
        files = {"file": ("audio.wav", encode_wav(samples), "audio/wav")}
        text = await self._ask(route, ("text",), timeout, data=form, files=files)
        if "\n" not in text:
            return text.strip()
        # whisper.cpp gives a line for each segment, and may cut one inside a word.
        return " ".join(entry.translation for entry in read_transcript(Stretch.of(text), VoiceHints()))

    async def _chat(self, instruction: str, samples: Samples, timeout: float | None) -> str:
        audio = {"data": base64.b64encode(encode_wav(samples)).decode(), "format": "wav"}
        content = [{"type": "input_audio", "input_audio": audio}, {"type": "text", "text": instruction}]
        body = {"model": self.model, "temperature": 0, "messages": [{"role": "user", "content": content}]}
        return (await self._ask(_CHAT, ("choices", 0, "message", "content"), timeout, json=body)).strip()

    async def _ask(self, route: str, keys: Sequence[str | int], timeout: float | None, **request: Any) -> str:
        """The text that `keys` lead to in the route's JSON."""
        import httpx  # It takes a while to import, and few commands need it.

        base = self._address.removesuffix(_TRANSLATIONS).removesuffix(_TRANSCRIPTIONS).removesuffix(_CHAT)
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        try:
            async with httpx.AsyncClient(timeout=_DEFAULT_SECONDS if timeout is None else timeout) as http:
                response = await http.post(base + route, headers=headers, **request)
        except httpx.TimeoutException:
            raise DeadlineError(
                "the endpoint did not answer in time; allow more time with ", Setting("timeout")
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
            text = str.rstrip(reduce(getitem, keys, response.json()))
        except (ValueError, RecursionError, LookupError, TypeError):
            raise ServiceError(
                f"the endpoint did not answer with JSON that has `{keys[-1]}`; "
                "check that the URL is that of an OpenAI-style API"
            ) from None
        validate_text(text, "endpoint's answer")
        return text
