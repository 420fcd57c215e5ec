"""Who declared which gender. A name alone never gives one."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from sayso.errors import InputError
from sayso.files.passage import Entry
from sayso.results.term import Gender

_NEVER_NAMES = {word for gender in Gender for word in (gender.value, gender.value[0])}


class Declarations:
    def __init__(self, declared: Iterable[str] = ()) -> None:
        """Each is `NAME=GENDER`, or a bare gender for everyone who has no declaration of their own."""
        self._genders: dict[str, Gender] = {}
        self._seen: set[str] = set()
        for declaration in declared:
            name, _, word = declaration.rpartition("=")
            gender = Gender.parse(word)
            if self._genders.setdefault(_key(name), gender) is not gender:
                raise InputError(f"two genders are declared for {name.strip() or 'the speaker'}; keep one")

    @property
    def names(self) -> set[str]:
        return self._genders.keys() - {""}

    @property
    def unmatched(self) -> list[str]:
        """Declared names that no entry has had so far."""
        return sorted(self.names - self._seen)

    def of(self, entry: Entry) -> Gender | None:
        name = _key(entry.voice or entry.speaker or "")
        if name in self._genders:
            self._seen.add(name)
            return self._genders[name]
        # Once names are declared, a row's "Man" or "Fem" may be a name too, and a name never gives a gender.
        if name and entry.speaker and (not self.names or _key(entry.speaker) in _NEVER_NAMES):
            try:
                return Gender.parse(entry.speaker)
            except InputError as error:
                raise InputError(f"{error}, or give --speaker NAME=GENDER if it is a name") from None
        return self._genders.get("")


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
