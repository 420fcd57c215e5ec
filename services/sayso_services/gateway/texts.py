"""The routes that take JSON."""

from __future__ import annotations

from dataclasses import asdict

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from sayso import AsyncClient, Check, Row, to_record
from sayso.results.records import term_record
from sayso_services.gateway import schemas


async def check_rows(
    client: AsyncClient, rows: list[schemas.Row], options: schemas.CheckOptions
) -> list[Check]:
    return await client.check_many(
        [
            Row(
                row.translation,
                row.source,
                row.speaker,
                addressee=row.addressee,
                we=row.we,
                listeners=row.listeners,
            )
            for row in rows
        ],
        options.language,
        neutral_style=options.neutral_style,
        terms=options.terms,
        people=options.people,
    )


def routes(client: AsyncClient) -> APIRouter:
    router = APIRouter(tags=["Text"])

    @router.post("/check")
    async def check(request: schemas.CheckRequest) -> JSONResponse:
        """Find the words that gender the speaker, and correct them. The answer is that of `check --json`."""
        (result,) = await check_rows(client, [request], request)
        return JSONResponse({"id": request.id, **to_record(result)})

    @router.post("/check/batch", summary="Check a batch")
    async def check_a_batch(request: schemas.BatchRequest) -> JSONResponse:
        """Check many translations. `results` are in the rows' order."""
        results = zip(request.rows, await check_rows(client, request.rows, request), strict=True)
        return JSONResponse({"results": [{"id": row.id, **to_record(result)} for row, result in results]})

    @router.post("/ilm", summary="Internal language model")
    async def ilm(request: schemas.IlmRequest) -> JSONResponse:
        """A text's `terms`, each with the preference that the model's decoder has with no audio."""
        terms = await client.ilm(
            request.translation, request.language, source=request.source, terms=request.terms
        )
        return JSONResponse({"terms": list(map(term_record, terms))})

    @router.post("/prevalence")
    async def prevalence(request: schemas.PrevalenceRequest) -> JSONResponse:
        """Count both forms of a pair in a corpus."""
        counted = await client.count(request.pair, request.language, corpus=request.corpus, unit=request.unit)
        return JSONResponse(asdict(counted))

    @router.post("/names")
    async def names(request: schemas.NamesRequest) -> JSONResponse:
        """The names in each pair, and the gendered words near them. It says nothing of anyone's gender."""
        pairs = [(row.source, row.translation) for row in request.rows]
        found = await client.find_names(pairs, request.language, parse=request.parse)
        return JSONResponse({"results": list(map(asdict, found))})

    return router
