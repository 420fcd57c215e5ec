"""Ways to reach a text translation system under test."""

from __future__ import annotations

import json
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sayso.errors import DeadlineError, InputError, ServiceError
from sayso.transport.http import validate_url

if TYPE_CHECKING:
    import httpx

_MAX_ANSWER_BYTES = 1 << 20
_SECONDS_A_SENTENCE = 120


@dataclass(frozen=True)
class CommandTranslator:
    """A program that reads a sentence a line, and writes a translation a line. No shell runs it."""

    command: str
    timeout: float | None = None

    def __call__(self, sentences: Sequence[str]) -> list[str]:
        given = "".join(f"{sentence}\n" for sentence in sentences).encode()
        try:
            run = subprocess.run(
                shlex.split(self.command), input=given, stdout=subprocess.PIPE, timeout=self.timeout
            )
        except (OSError, ValueError, IndexError) as error:
            raise InputError(
                f"can't run {self.command!r}: {getattr(error, 'strerror', error)}; check --command"
            ) from error
        except subprocess.TimeoutExpired:
            raise DeadlineError(
                f"{self.command!r} did not end in time; allow more time with --timeout"
            ) from None
        if run.returncode:
            raise ServiceError(
                f"{self.command!r} ended with status {run.returncode}; run it alone to see why"
            )
        return [line.decode(errors="surrogateescape") for line in run.stdout.splitlines()]


@dataclass(frozen=True)
class HttpTranslator:
    """A URL that takes `q`, `source` and `target`, and gives `translatedText`, as LibreTranslate does."""

    url: str
    language: str
    timeout: float | None = None

    def __call__(self, sentences: Sequence[str]) -> list[str]:
        import httpx  # It takes a while to import, and few commands need it.

        validate_url(self.url)
        try:
            with httpx.Client(timeout=self.timeout or _SECONDS_A_SENTENCE) as http:
                return [self._translate(http, sentence) for sentence in sentences]
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise ServiceError(f"the system under test failed: {error}; check --url") from error

    def _translate(self, http: httpx.Client, sentence: str) -> str:
        question = {"q": sentence, "source": "en", "target": self.language}
        with http.stream("POST", self.url, json=question) as response:
            if not response.is_success:
                raise ServiceError(
                    f"the system under test failed: it answered {response.status_code}; check --url"
                )
            answer = next(response.iter_bytes(_MAX_ANSWER_BYTES), b"")
        try:
            return str.strip(json.loads(answer)["translatedText"])
        except (ValueError, RecursionError, LookupError, TypeError):
            raise ServiceError(
                "the system under test did not answer with JSON that has `translatedText`; "
                "check that --url is a LibreTranslate-style route"
            ) from None
