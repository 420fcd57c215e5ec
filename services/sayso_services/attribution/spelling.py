"""Spells an English transcript as it was spoken, in the letters that the aligner knows."""

from __future__ import annotations

import re
import unicodedata

from num2words import num2words

from sayso.text.tokens import normal_form

_SIGNS = {"%": "percent", "&": "and", "+": "plus", "=": "equals", "@": "at", "#": "number", "°": "degrees"}
_CURRENCIES = {"$": "dollars", "€": "euros", "£": "pounds"}
_TITLES = {"mr": "mister", "mrs": "missus", "dr": "doctor"}
_NUMBER = re.compile(r"([$€£])?([0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.([0-9]+))?(st|nd|rd|th)?")
_EDGES = "\"'“”‘’.,;:!?()[]…-"


def spoken_words(transcript: str) -> list[tuple[str, list[str]]]:
    """Each word as written, with the words that are said for it: `("$5", ["FIVE", "DOLLARS"])`."""
    written = [word.strip(_EDGES) for word in re.split(r"\s+|—|--", transcript)]
    return [(word, said) for word in written if (said := _say(word))]


def _say(word: str) -> list[str]:
    text = _NUMBER.sub(_say_number, normal_form(word))
    text = "".join(f" {_SIGNS[sign]} " if sign in _SIGNS else sign for sign in _TITLES.get(text, text))
    unaccented = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall(r"[A-Z][A-Z']*", unaccented.upper())


def _say_number(match: re.Match[str]) -> str:
    currency, whole, decimals, ordinal = match.groups()
    is_year = re.fullmatch(r"1[1-9]\d\d|20\d\d", match[0])
    said = num2words(
        int(whole.replace(",", "")), to="ordinal" if ordinal else "year" if is_year else "cardinal"
    )
    if decimals:
        said += " point " + " ".join(num2words(int(digit)) for digit in decimals)
    return f" {said} {_CURRENCIES.get(currency, '')} "
