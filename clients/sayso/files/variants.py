"""Wordings that a file keeps for one gender: gettext's context "female", `female^`, XLIFF's `pgs:case`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from sayso.files.passage import Entry
from sayso.results.term import Gender
from sayso.results.unchecked import Cause, Unchecked

_WORDS = "female|feminine|fem|male|masculine|masc|neutral|nonbinary"
_KEY = re.compile(rf"(?:^|(?<=[^\w\s])|(?<=_)|(?<=[:=,] ))({_WORDS}|[fm])(?=[^\w\s]*$)", re.IGNORECASE)
_BEFORE_GENDER = re.compile(r"[\W_]{0,9}(?:gender[\W_]{0,9})?$", re.IGNORECASE)
_PREFIX = re.compile(rf"(?:[^\s^]*[+_])?({_WORDS})(?:[+_][^\s^]*)?\^")
_ROLE = re.compile(r"\b(speaker|addressee)(?:\b|_)", re.IGNORECASE)


def split_key(key: str) -> tuple[str, Gender | None]:
    """A context or an id without the gender that it ends with: "npc:f", "greeting_female"."""
    if not (found := _KEY.search(key.strip())):
        return key.strip(), None
    return _BEFORE_GENDER.sub("", key.strip()[: found.start()]), Gender.parse(found[1])


def split_prefix(source: str) -> tuple[str, Gender | None]:
    """English without the gender that opens it: "female^I am ready."."""
    found = _PREFIX.match(source)
    return (source[found.end() :], Gender.parse(found[1])) if found else (source, None)


def as_variant(entry: Entry, gender: Gender | None, key: str = "") -> Entry:
    """The key may say whose gender it is."""
    if gender and (role := _ROLE.search(key)):
        entry, is_speakers = replace(entry, variant=None), role[1].lower() == "speaker"
        return replace(entry, speaker=gender) if is_speakers else replace(entry, addressee=gender)
    return replace(entry, variant=gender) if gender else entry


def with_siblings(units: Sequence[tuple[Hashable, str, Gender | None, Entry]]) -> list[Entry | Unchecked]:
    """Units with the same first item are one message. Each has its key, and the gender that this names.

    The one that names none is for men if the others are for women alone. Otherwise it is for anyone.
    """
    genders = defaultdict[Hashable, set[Gender]](set)
    for message, _, gender, _ in units:
        genders[message] |= {gender} if gender else set()
    found: list[Entry | Unchecked] = []
    for message, key, gender, entry in units:
        if gender or not genders[message]:
            found.append(as_variant(entry, gender, key))
        elif genders[message] == {Gender.FEMININE}:
            found.append(as_variant(entry, Gender.MASCULINE, key))
        else:
            reason = "it is the wording for whoever its variants don't cover"
            found.append(Unchecked(entry.line, reason, Cause.EXCLUDED, entry.id))
    return found
