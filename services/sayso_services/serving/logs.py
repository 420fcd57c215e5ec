"""The log, as text or as lines of JSON. It never holds audio, or anything that was said."""

from __future__ import annotations

import json
import logging
import traceback
from datetime import datetime, timezone

_LOG = logging.getLogger("sayso")


def start(as_json: bool, with_calls: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    _LOG.setLevel(logging.DEBUG if with_calls else logging.INFO)


def log(message: str, level: int = logging.INFO, /, **fields: object) -> None:
    _LOG.log(level, message, extra={"fields": fields})


def describe_failure(subject: str, error: BaseException) -> str:
    """Log an unexpected exception: only its type and traceback, since its message may quote a user."""
    failure = f"{subject} failed with {type(error).__name__}"
    _LOG.error(failure, exc_info=error)
    return f"{failure}; this is a bug in Sayso, so please report it with the traceback from the server's log"


class _Formatter(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        # A library's log arguments could hold users' text, so are left out. A warning keeps its location.
        message = record.getMessage().partition(": ")[0] if record.name == "py.warnings" else str(record.msg)
        fields: dict[str, object] = {**getattr(record, "fields", {})}
        if record.name != _LOG.name:
            fields["logger"] = record.name
        if record.exc_info and record.exc_info[0]:
            fields["exception"] = record.exc_info[0].__name__
            fields["traceback"] = "".join(traceback.format_tb(record.exc_info[2]))
        if self._as_json:
            time = datetime.fromtimestamp(record.created, timezone.utc).isoformat(timespec="milliseconds")
            return json.dumps({"time": time, "level": record.levelname.lower(), "message": message, **fields})
        place = fields.pop("traceback", "")
        line = " ".join([f"sayso: {message}", *(f"{name}={value}" for name, value in fields.items())])
        return f"{line}\n{place}".rstrip()
