"""What can go wrong. Services raise these too, and they cross the wire with their type."""

from __future__ import annotations

from collections.abc import Callable


class Setting(str):
    """A setting that a message names, by the SDK's keyword. Each interface spells it in its own way."""


class Message(str):
    """Words and settings. As a string, it spells them as the SDK and the HTTP routes do: `encoding`."""

    parts: tuple[str, ...]

    def __new__(cls, *parts: str) -> Message:
        flat = tuple(each for part in parts for each in (part.parts if isinstance(part, Message) else [part]))
        message = super().__new__(cls, _joined(flat, "`{}`".format))
        message.parts = flat
        return message

    def spell(self, spelling: Callable[[str], str]) -> str:
        return _joined(self.parts, spelling)


def as_flag(setting: str) -> str:
    """How the command spells a setting."""
    return {"terms": "--term", "pipelines": "--pipeline"}.get(setting) or f"--{setting.replace('_', '-')}"


def _joined(parts: tuple[str, ...], spelling: Callable[[str], str]) -> str:
    return "".join(spelling(part) if isinstance(part, Setting) else part for part in parts)


class SaysoError(Exception):
    """Any failure of Sayso's. The message is one line that a person can act on."""

    reason = "UNSPECIFIED"
    """The machine-readable name of the failure, as in `google.rpc.ErrorInfo`."""

    def __init__(self, *parts: str) -> None:
        self.message = Message(*parts)
        super().__init__(self.message)


class InputError(SaysoError, ValueError):
    """The request is at fault, and sending it again would not help."""

    reason = "BAD_INPUT"


class AudioError(InputError):
    """A recording is missing, empty, corrupt or not audio."""

    reason = "BAD_AUDIO"


class LanguageError(InputError):
    """The grammar, model or corpus does not know the language."""

    reason = "UNKNOWN_LANGUAGE"


class StyleError(InputError):
    """The language has no such neutral style."""

    reason = "UNKNOWN_NEUTRAL_STYLE"


class ModelError(InputError):
    """The model can't be found or loaded."""

    reason = "UNKNOWN_MODEL"


class CorpusNotFoundError(InputError):
    """No corpus has that name in that language."""

    reason = "UNKNOWN_CORPUS"


class CorpusExistsError(InputError):
    """A corpus already has that name in that language."""

    reason = "CORPUS_EXISTS"


class UnsupportedError(InputError):
    """The model or corpus can't do what was asked."""

    reason = "UNSUPPORTED"


class ServiceError(SaysoError):
    """A service failed."""

    reason = "SERVICE_FAILED"


class UnavailableError(ServiceError):
    """A service is not running, or can't be reached."""

    reason = "UNAVAILABLE"


class OverloadedError(ServiceError):
    """A service has more calls waiting than it takes. Try again later."""

    reason = "OVERLOADED"


class DeadlineError(ServiceError, TimeoutError):
    """A service did not answer in time."""

    reason = "DEADLINE_EXCEEDED"


class ModelMismatchError(ServiceError):
    """Two services run different weights, so their answers do not belong together."""

    reason = "MODEL_MISMATCH"
