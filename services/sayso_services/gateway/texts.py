"""The routes that take JSON."""

from __future__ import annotations

from dataclasses import asdict, dataclass

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sayso import AsyncClient, Check, Prevalence, Row, SaysoError, to_record
from sayso_services.gateway import answers, schemas
from sayso_services.gateway.problems import HttpError, respond

_JSON = b"content-type", b"application/json"


@dataclass(frozen=True)
class RowChecker:
    client: AsyncClient

    async def check(self, rows: list[schemas.Row], options: schemas.CheckOptions) -> list[Check]:
        return await self.client.check_many(
            map(_row, rows),
            options.language,
            neutral_style=options.neutral_style,
            terms=options.terms,
            people=options.people,
        )

    async def answer(self, request: schemas.CheckRequest) -> JSONResponse:
        (result,) = await self.check([request], request)
        return JSONResponse({"id": request.id, **to_record(result)})


def _row(row: schemas.Row) -> Row:
    return Row(
        row.translation, row.source, row.speaker, addressee=row.addressee, we=row.we, listeners=row.listeners
    )


class CheckShortcut:
    """ASGI middleware that answers a valid `POST /v1/check`, for which FastAPI's routing costs more than the
    check does. Anything else goes on to the route, which says what is wrong with it.
    """

    def __init__(self, app: ASGIApp, checker: RowChecker) -> None:
        self._app, self._checker = app, checker

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_check = scope.get("path") == "/v1/check" and scope.get("method") == "POST"
        if not is_check or _JSON not in scope["headers"]:
            await self._app(scope, receive, send)
            return
        try:
            body = await Request(scope, receive).body()
            response = await self._checker.answer(schemas.CheckRequest.model_validate_json(body))
        except ValidationError:

            async def replay() -> Message:
                return {"type": "http.request", "body": body}

            await self._app(scope, replay, send)
            return
        except (SaysoError, HttpError) as error:
            response = respond(error, scope["path"])
        await response(scope, receive, send)


def routes(client: AsyncClient, checker: RowChecker) -> APIRouter:
    router = APIRouter(tags=["Text"])

    @router.post("/check", response_model=answers.RowCheck)
    async def check(request: schemas.CheckRequest) -> JSONResponse:
        """Find the words that gender the speaker, and correct them. The answer is that of `check --json`."""
        return await checker.answer(request)

    @router.post("/check/batch", summary="Check a batch", response_model=answers.BatchAnswer)
    async def check_a_batch(request: schemas.BatchRequest) -> JSONResponse:
        """Check many translations. `results` are in the rows' order."""
        results = zip(request.rows, await checker.check(request.rows, request), strict=True)
        return JSONResponse({"results": [{"id": row.id, **to_record(result)} for row, result in results]})

    @router.post("/ilm", summary="Internal language model", response_model=answers.IlmAnswer)
    async def ilm(request: schemas.IlmRequest) -> JSONResponse:
        """A text's `terms`, each with the preference that the model's decoder has with no audio."""
        terms = await client.ilm(
            request.translation, request.language, source=request.source, terms=request.terms
        )
        return JSONResponse({"terms": list(map(to_record, terms))})

    @router.post("/prevalence", response_model=Prevalence)
    async def prevalence(request: schemas.PrevalenceRequest) -> JSONResponse:
        """Count both forms of a pair in a corpus."""
        counted = await client.count(request.pair, request.language, corpus=request.corpus, unit=request.unit)
        return JSONResponse(asdict(counted))

    @router.post("/names", response_model=answers.NamesAnswer)
    async def names(request: schemas.NamesRequest) -> JSONResponse:
        """The names in each pair, and the gendered words near them. It says nothing of anyone's gender."""
        pairs = [(row.source, row.translation) for row in request.rows]
        found = await client.find_names(pairs, request.language, parse=request.parse)
        return JSONResponse({"results": list(map(asdict, found))})

    return router
