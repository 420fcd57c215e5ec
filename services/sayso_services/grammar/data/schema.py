"""The schema of a language's data file. A key that is misspelt, missing or of the wrong type is an error.

Each table of the file is a `Section`, whose annotated attributes are its keys.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, ClassVar, get_type_hints

from sayso.errors import LanguageError
from sayso_services.grammar.data.person import Person, by_person
from sayso_services.grammar.data.wordlists import Expressions, Table, WordList

Words = frozenset[str]
"""Words separated by white space."""
ByPerson = dict[str, Person]
"""Words under each person: `{ 1s = "yo", 2s = "tú vos" }`."""
Rows = list[str]
"""Each is `feminine masculine neutral`."""


class MissingKeyError(LanguageError, KeyError):
    """It is a KeyError too, so that `get` works."""

    __str__ = LanguageError.__str__


class DataTable(Mapping[str, Any]):
    """A table that notes which keys are asked for, so that the others can be refused."""

    def __init__(self, values: Table, file: str, path: str = "") -> None:
        self._file, self._path = file, path
        self._values = {key: self._wrap(value, f"{path}{key}.") for key, value in values.items()}
        self._asked: set[str] = set()

    def _wrap(self, value: Any, path: str) -> Any:
        if isinstance(value, list):
            return [self._wrap(each, path) for each in value]
        return DataTable(value, self._file, path) if isinstance(value, dict) else value

    def __getitem__(self, key: str) -> Any:
        self._asked.add(key)
        if key not in self._values:
            near = get_close_matches(key, self._values.keys() - self._asked, n=1)
            hint = f"is `{near[0]}` a misspelling of it?" if near else "add it"
            raise MissingKeyError(f"{self.name(key)} is missing; {hint}")
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def name(self, key: str) -> str:
        return f"{self._file}: `{self._path}{key}`"

    def refuse_unknown_keys(self) -> None:
        """Call this once the whole file has been read."""
        for key, value in self._values.items():
            if key not in self._asked:
                near = get_close_matches(key, self._asked, n=1)
                hint = f"did you mean `{near[0]}`?" if near else "remove it"
                raise LanguageError(f"{self.name(key)} is not a known key; {hint}")
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, DataTable):
                    each.refuse_unknown_keys()


def _value(table: Table, key: str) -> Any:
    return table[key]


_TYPES: dict[object, tuple[type, Any, Callable[[Table, str], Any]]] = {
    Words: (str, "", lambda table, key: frozenset(table[key].split())),
    WordList: (str, "", WordList),
    Expressions: (str, "", Expressions),
    ByPerson: (Mapping, {}, lambda table, key: by_person(table[key])),
    dict[str, str]: (Mapping, {}, lambda table, key: dict(table[key])),
    dict[str, list[str]]: (Mapping, {}, lambda table, key: dict(table[key])),
    Table: (Mapping, {}, _value),
    Rows: (list, [], _value),
    list[list[str]]: (list, [], _value),
    list[Table]: (list, [], _value),
    str: (str, "", _value),
    bool: (bool, False, _value),
}
"""For each annotation: the type in the file, the value where the key is absent, and how it is read."""
_TYPE_NAMES = {str: "a string", Mapping: "a table", list: "an array", bool: "true or false"}


class Section:
    """A table of a data file. A key that is not `required` may be left out, and is then empty."""

    required: ClassVar[tuple[str, ...]] = ()

    def __init__(self, table: Table) -> None:
        for key, annotation in get_type_hints(type(self)).items():
            if key == "required":
                continue
            kind, default, read = _TYPES[annotation]
            value = table[key] if key in self.required else table.get(key, default)
            where = table.name(key) if isinstance(table, DataTable) else f"`{key}`"
            if not isinstance(value, kind):
                raise LanguageError(f"{where} must be {_TYPE_NAMES[kind]}")
            try:
                setattr(self, key, read({key: value}, key))
            except ValueError as error:
                raise LanguageError(f"{where}: {error}") from None
