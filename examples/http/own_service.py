"""Sayso inside your own FastAPI service: uvicorn own_service:app"""

import os

from fastapi import FastAPI

from sayso import AsyncClient, Gender

app = FastAPI()
sayso = AsyncClient(os.environ.get("SAYSO_SERVER", "127.0.0.1:50051"))


def your_model(english: str) -> str:
    return {"I was lost.": "Estaba perdido."}.get(english, "")


@app.get("/translate")
async def translate(english: str, speaker: Gender | None = None) -> str:
    check = await sayso.check(your_model(english), "es", source=english, speaker=speaker)
    return check.corrected
