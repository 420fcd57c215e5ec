"""Writes a new form the way that the user's text is written."""

from __future__ import annotations

import unicodedata


class Typography:
    """A text's habits: all capitals, decomposed accents, curly apostrophes."""

    def __init__(self, text: str) -> None:
        self._capitals = text.isupper()
        self._decomposed = not unicodedata.is_normalized("NFC", text)
        self._curly = "’" in text

    def imitate(self, form: str, written: str) -> str:
        """`form`, which is in normal form, as it should stand in place of `written`."""
        if self._capitals or (written.isupper() and sum(map(str.isalpha, written)) > 1):
            form = form.upper()
        elif len(words := form.split(" ")) == len(models := written.split()):
            form = " ".join(map(_capitalise_like, words, models))
        else:
            form = _capitalise_like(form, written)
        if self._curly and "'" not in written:
            form = form.replace("'", "’")
        return _decomposed(form, written) if self._decomposed else form


def _decomposed(form: str, written: str) -> str:
    """Letters that stay keep their code points, since a text may mix both spellings, as Hindi's nukta has."""
    form = unicodedata.normalize("NFD", form)
    stems = (
        (written[:end], unicodedata.normalize("NFD", written[:end])) for end in range(len(written), -1, -1)
    )
    return next(stem + form[len(plain) :] for stem, plain in stems if form.startswith(plain))


def _capitalise_like(word: str, model: str) -> str:
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
