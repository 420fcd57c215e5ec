"""What parses say of a name: its entity in the source, and the gendered words near it in the translation."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sayso.results.term import Gender
from sayso_services.mining.title_copy import Copy

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_GENDERS = {"Fem": Gender.FEMININE, "Masc": Gender.MASCULINE}


def entity_of(name: Copy, source: Doc) -> str:
    """The label of an entity that the name overlaps, a person's first; empty if there is none."""
    start, end = name.source_start, name.source_start + len(name.text)
    labels = [each.label_ for each in source.ents if each.start_char < end and start < each.end_char]
    return "PERSON" if "PERSON" in labels else next(iter(labels), "")


def gendered_words(
    names: Sequence[Copy], translation: Doc, subtree: bool
) -> list[list[tuple[Token, Gender]]]:
    """For each name, its head and that head's dependents, where they are feminine or masculine.

    Names themselves are left out. The gender that a parser gives one is a guess from the name.
    """
    spans = [
        translation.char_span(name.start, name.start + len(name.text), alignment_mode="expand")
        for name in names
    ]
    named = {token.i for span in spans for token in span or ()}

    def near(span: Span | None) -> list[tuple[Token, Gender]]:
        if not span:
            return []
        head = span.root.head
        tokens = sorted(head.subtree if subtree else (head, *head.children))
        marked = ((token, token.morph.get("Gender", None)) for token in tokens)
        return [
            (token, _GENDERS[genders[0]])
            for token, genders in marked
            if len(genders) == 1 and genders[0] in _GENDERS and token.i not in named and token.pos_ != "PROPN"
        ]

    return list(map(near, spans))
