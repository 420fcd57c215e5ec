"""What a row may say beside its translation, in whichever format."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from sayso.files.clock import read_seconds
from sayso.files.passage import Entry, Escaping, Mark
from sayso.files.variants import split_prefix
from sayso.results.term import Gender
from sayso.text.sentences import Span

ROLES = ("speaker", "addressee", "we")
COLUMNS = ("translation", "source", "id", *ROLES)

_NOTE = re.compile(rf"\s*({'|'.join(ROLES)})\s*[:=]\s*(\S.*?)\s*", re.IGNORECASE)
_GENDERED_ID = re.compile(r"[_.:/-](female|feminine|male|masculine)$", re.IGNORECASE)


def row_entry(
    line: int, translation: str, place: Span, escaping: Escaping, fields: Mapping[str, Any]
) -> Entry:
    """`fields` are by their names in lower case. A speaker may be a number."""
    source, variant = split_prefix(fields.get("source") or "")
    if not variant and (key := _GENDERED_ID.search(str(fields.get("id")))):
        variant = Gender.parse(key[1])
    speaker, addressee, we = (
        None if fields.get(name) is None else str(fields[name]).strip() or None for name in ROLES
    )
    start, end = (read_seconds(fields[name]) if name in fields else None for name in ("start", "end"))
    marks = () if start is None else [Mark(0, line, start, max(start, end or 0))]
    return Entry(
        line,
        translation,
        [place],
        escaping,
        source or None,
        speaker,
        id=fields.get("id"),
        addressee=addressee,
        we=we,
        marks=marks,
        system=None if fields.get("system") is None else str(fields["system"]).strip(),
        variant=variant,
    )


def read_notes(notes: Sequence[str]) -> dict[str, str]:
    """The declarations among a message's comments for translators: "Speaker: Ana"."""
    return {found[1].lower(): found[2] for found in map(_NOTE.fullmatch, notes) if found}
