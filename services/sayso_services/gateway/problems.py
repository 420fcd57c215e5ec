"""Errors as RFC 9457 problem details. None repeats more of a request than its message needs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from sayso import errors

MEDIA_TYPE = "application/problem+json"
_MOST_ERRORS = 20
_OPENAI_PATHS = ("/v1/audio/", "/v1/chat/", "/v1/models", "/v1/realtime/")
_FIELDS: dict[type[errors.SaysoError], str] = {
    errors.AudioError: "file",
    errors.LanguageError: "language",
    errors.StyleError: "neutral_style",
    errors.CorpusNotFoundError: "corpus",
}
_LABELS = {"source_file": "English", "encoding": "the menu under the file", "voices": "the cast"}
_STATUSES = {
    errors.InputError: 422,
    errors.OverloadedError: 429,
    errors.UnavailableError: 503,
    errors.DeadlineError: 504,
    errors.SaysoError: 502,
}


class FieldError(BaseModel):
    field: str
    detail: str


class Problem(BaseModel):
    """RFC 9457 problem details."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    reason: str | None = None
    field: str | None = None
    errors: list[FieldError] = []


class HttpError(HTTPException):
    def __init__(
        self, status: int, detail: str, field: str | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, detail, headers)
        self.field = field


def for_the_page(message: str) -> str:
    """With each setting as the page labels it."""
    return errors.Message(message).spell(lambda name: _LABELS.get(name, name.replace("_", " ")))


def problem_of(error: Exception, spell: Callable[[str], str] = str) -> Problem:
    reason, faults = None, list[FieldError]()
    if isinstance(error, RequestValidationError):
        status, faults = 422, [_field_error(each) for each in error.errors()[:_MOST_ERRORS]]
        field: str | None = faults[0].field
        detail = faults[0].detail
    elif isinstance(error, HTTPException):
        status, detail, field = error.status_code, error.detail, getattr(error, "field", None)
    else:
        assert isinstance(error, errors.SaysoError)
        status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
        detail, reason, field = spell(error.message), error.reason, _FIELDS.get(type(error))
    detail = f"{field}: {detail}" if field else detail
    return Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        detail=detail,
        reason=reason,
        field=field,
        errors=faults,
    )


def respond(error: Exception, path: str) -> JSONResponse:
    problem = problem_of(error, for_the_page if path.startswith("/page/") else str)
    body, headers = problem.model_dump(), dict(getattr(error, "headers", None) or {})
    # Each API's clients look for the message in a place of their own.
    if path.startswith(_OPENAI_PATHS):
        body["error"] = openai_error(problem)
    elif path.startswith("/v2/"):
        body["message"] = problem.detail
    elif path in ("/translate", "/inference"):
        body["error"] = problem.detail
    if problem.status in (429, 503):
        headers["Retry-After"] = "1"
    return JSONResponse(body, problem.status, headers, MEDIA_TYPE)


def openai_error(problem: Problem) -> dict[str, str | None]:
    kind = "invalid_request_error" if problem.status < 500 else "server_error"
    return {"message": problem.detail, "type": kind, "param": problem.field, "code": problem.reason}


def add_to(app: FastAPI) -> None:
    async def handle(request: Request, error: Exception) -> JSONResponse:
        return respond(error, request.url.path)

    for kind in (RequestValidationError, HTTPException, errors.SaysoError):
        app.add_exception_handler(kind, handle)


def documented() -> dict[int | str, dict[str, Any]]:
    """What every route may answer besides its result."""
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema(ref_template="#/components/schemas/{model}")}}
    content[MEDIA_TYPE]["schema"]["properties"]["errors"]["items"] = content[MEDIA_TYPE]["schema"].pop(
        "$defs"
    )["FieldError"]
    return {
        "4XX": {"description": "The request is at fault, or past a limit.", "content": content},
        "5XX": {"description": "A service, or the upstream, failed.", "content": content},
    }


def _field_error(error: Mapping[str, Any]) -> FieldError:
    place = "body" if error["type"] == "json_invalid" else ".".join(map(str, error["loc"][1:])) or "body"
    field, detail = (text.encode(errors="replace").decode()[:200] for text in (place, error["msg"]))
    return FieldError(field=field, detail=detail.removeprefix("Value error, "))
