"""Who declared which gender, and whom they speak to. A name alone never gives a gender."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import islice

from sayso.errors import InputError
from sayso.files.passage import Entry
from sayso.files.voices.names import name_key
from sayso.limits import MAX_LISTENERS
from sayso.results.check import Row
from sayso.results.term import MAX_FORM_CHARACTERS, Gender

Declared = Gender | str | Iterable[str] | Mapping[str, Gender | str] | None
"""A gender for everyone; `NAME=GENDER` and bare genders in a list; or genders by name."""

EVERYONE_ELSE = "*"

_NEVER_NAMES = {word for gender in Gender for word in (gender.value, gender.value[0])}
_FOREIGN_GENDERS = [
    "mujer",
    "hombre",
    "femme",
    "homme",
    "uomo",
    "femmina",
    "maschio",
    "frau",
    "mann",
    "weiblich",
    "männlich",
    "divers",
]
_MISSPELT = 0.75


class GendersByName:
    """`standing` are a project's, which `declared` override. `role` is for messages: "the speaker"."""

    def __init__(self, role: str, declared: Declared, standing: Declared = None) -> None:
        own = _read(role, declared)
        self.given = own.keys() - {EVERYONE_ELSE}
        self._genders = _read(role, standing) | own
        self.default = self._genders.pop(EVERYONE_ELSE, None)
        self.names = self._genders.keys()

    def of(self, key: str) -> Gender | None:
        return self._genders.get(key, self.default)


def _read(role: str, declared: Declared) -> dict[str, Gender]:
    if isinstance(declared, Mapping):
        pairs = [(str(name), word) for name, word in declared.items()]
    else:
        pairs = [
            each.rpartition("=")[::2]
            for each in ([declared] if isinstance(declared, str) else declared or ())
            if each
        ]
    genders: dict[str, Gender] = {}
    for name, word in pairs:
        gender = Gender.parse(word)
        if genders.setdefault(name_key(name) or EVERYONE_ELSE, gender) is not gender:
            raise InputError(f"two genders are declared for {name.strip() or role}; keep one")
    return genders


class Declarations:
    """`standing` has a project's `speaker`, `addressee` and `we`."""

    def __init__(
        self,
        speaker: Declared = None,
        addressee: Declared = None,
        we: Declared = None,
        standing: Mapping[str, Declared] | None = None,
    ) -> None:
        standing = standing or {}
        self.speakers = GendersByName("the speaker", speaker, standing.get("speaker"))
        self._addressees = GendersByName("the addressee", addressee, standing.get("addressee"))
        self._groups = GendersByName("“we”", we, standing.get("we"))
        self._roles = self.speakers, self._addressees, self._groups
        self.names = {name for role in self._roles for name in role.names}
        """The keys of everyone of whom anything is declared."""
        self._met: set[str] = set()
        self.begin_conversation()

    @property
    def unmatched(self) -> list[str]:
        """Declared names that no entry has had so far. A project's cast need not all speak."""
        return sorted({name for role in self._roles for name in role.given} - self._met)

    def begin_conversation(self) -> None:
        """Each file has voices of its own. Two who are declared together are taken to be in all of them."""
        pair = self.speakers.given if len(self.speakers.given) == 2 else ()
        self._voices: dict[str, Gender | None] = {name: self.speakers.of(name) for name in sorted(pair)}
        self._declared_voices = len(pair)

    def meet(self, entries: Iterable[Entry]) -> None:
        """Note who takes part, before `row` says who listens."""
        for entry in entries if self.names else ():
            if (name := self.name_of(entry)) and name not in self._voices:
                self._voices[name] = self.speakers.of(name)
                self._declared_voices += self._voices[name] is not None
            self._met |= {name} & self.names

    def name_of(self, entry: Entry) -> str:
        """The key of whoever says an entry. It is empty if the file doesn't say, or gives a gender."""
        is_gender = entry.speaker and not entry.voice and self._as_gender(entry.speaker)
        return "" if is_gender else name_key(entry.voice or entry.speaker or "")

    def row(self, entry: Entry) -> Row:
        name = self.name_of(entry)
        if entry.speaker and name and name not in self.names:
            _refuse_misspelt_gender(entry.speaker)
        return Row(
            entry.translation,
            entry.source,
            (entry.speaker and not name and self._as_gender(entry.speaker)) or self.speakers.of(name),
            addressee=self._addressee(entry.addressee) if entry.addressee else self._addressees.of(name),
            we=Gender.parse(entry.we) if entry.we else self._groups.of(name),
            listeners=self._listeners(name, entry),
            pauses=entry.pauses,
        )

    def _as_gender(self, written: str) -> Gender | None:
        """Once names are declared, a row's "Man" or "Fem" may be a name, which never gives a gender."""
        key = name_key(written)
        if key in self.names or (self.speakers.names and key not in _NEVER_NAMES):
            return None
        try:
            return Gender.parse(written)
        except InputError:
            return None

    def _addressee(self, written: str) -> Gender | None:
        """A row's own: a gender, or the name of one of the speakers."""
        if name_key(written) in self.speakers.names:
            return self.speakers.of(name_key(written))
        try:
            return Gender.parse(written)
        except InputError as error:
            raise InputError(f"{error}, or give --speaker NAME=GENDER if the addressee is a name") from None

    def _listeners(self, name: str, entry: Entry) -> dict[str, Gender | None] | None:
        if self._declared_voices < 2 or not self.speakers.names or entry.addressee:
            return None
        others = (each for each in self._voices if each != name)
        listeners = {
            each[:MAX_FORM_CHARACTERS]: self._voices[each] for each in islice(others, MAX_LISTENERS - 1)
        }
        return (
            listeners | {"": None} if len(self._voices) > MAX_LISTENERS else listeners
        )  # The rest are anyone.


def _refuse_misspelt_gender(written: str) -> None:
    """Taking "femenine" for a name would give it everyone else's gender."""
    key = name_key(written)
    is_near = key[:1] in "fm" and get_close_matches(key, ("feminine", "masculine"), 1, _MISSPELT)
    if key in _FOREIGN_GENDERS or is_near:
        try:
            Gender.parse(written)
        except InputError as error:
            raise InputError(f"{error}, or give --speaker NAME=GENDER if it is a name") from None
