"""Words that help to tell a speaker's label from text. A file is read before its language is looked at."""

from __future__ import annotations

import re


def _words(*lines: str) -> frozenset[str]:
    return frozenset(word for line in lines for word in line.split())


NAME_PARTICLES = _words("de del la las los y da di du le van von der den ter bin al dos do")

OPENERS = _words(
    "mira mire miren oye oiga escucha bueno dijo dije digo pensé nota ojo imagina ejemplo pregunta respuesta",
    "primero segundo resultado problema verás recuerda",
    "regarde regardez écoute écoutez bon voilà bref note attention exemple question",
    "réponse résultat imaginez",
    "guarda guardi senti senta ascolta allora ecco disse dissi attenzione esempio domanda risposta risultato",
    "schau also kurz achtung beispiel frage antwort ergebnis hinweis erstens zweitens",
    "look listen well example answer",
)
"""Words before a colon that are no names."""

SOUNDS = re.compile(
    r"m[uú]si|ap+la[uo]|beifall"
    r"|ris[ae]|r[ií]e|rire|rit\b|ride|lach|gelächter|laugh"
    r"|s[ou]s?pir|seufz|sigh|llor|pleur|piang|grit"
    r"|tos\b|tose|toux|tousse|hust|cough"
    r"|susurr|chuchot|flüster|whisper"
    r"|silen|stille|paus|blank_audio|in[ai]u?d|unverständ"
    r"|ruido|bruit|rumor|noise|sonido|v[ií]d[eé]o|en \w+s\b",
    re.IGNORECASE,
)
"""How the sound tags of captions begin: "[Risas]", "(Applause)", "[En inglés]"."""
