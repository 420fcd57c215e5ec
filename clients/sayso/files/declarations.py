"""Who declared which gender. A name alone never gives one."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable

from sayso.errors import InputError
from sayso.files.passage import Entry
from sayso.term import Gender


class Declarations:
    def __init__(self, declared: Iterable[str] = ()) -> None:
        """Each is `NAME=GENDER`, or a bare gender for everyone who has no declaration of their own."""
        self._genders: dict[str, Gender] = {}
        self._heard: set[str] = set()
        for declaration in declared:
            name, _, word = declaration.rpartition("=")
            gender = Gender.parse(word)
            if self._genders.setdefault(_key(name), gender) is not gender:
                raise InputError(f"two genders are declared for {name.strip() or 'the speaker'}")

    @property
    def names(self) -> set[str]:
        return self._genders.keys() - {""}

    @property
    def unheard(self) -> list[str]:
        """Declared names that no entry has had so far."""
        return sorted(self.names - self._heard)

    def of(self, entry: Entry) -> Gender | None:
        name = _key(entry.voice or entry.speaker or "")
        if name in self._genders:
            self._heard.add(name)
            return self._genders[name]
        if name and entry.speaker:
            try:
                return Gender.parse(entry.speaker)
            except InputError as error:
                if not self.names:  # With no names declared, this is more likely a slip than a name.
                    raise InputError(f"{error}, or give --speaker NAME=GENDER if it is a name") from None
        return self._genders.get("")


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()
