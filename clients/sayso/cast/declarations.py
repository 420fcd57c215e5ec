"""What was declared, in the one form that every interface's flags, fields and files are read into."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sayso.errors import InputError
from sayso.files.voices.names import name_key
from sayso.limits import MAX_LISTENERS, at_most, validate_text
from sayso.results.term import Gender, optional_gender

EVERYONE = "*"
_PRONOUN_ROLES = {"i": "speaker", "me": "speaker", "you": "addressee", "we": "we", "us": "we"}
"""A "person" of one of these names is no third person: you=feminine declares the addressee."""


@dataclass(frozen=True)
class GendersByVoice:
    """The declarations for one role: the speaker, the addressee or "we"."""

    named: Mapping[str, Gender | None] = field(default_factory=dict)
    """By each name's key. None keeps a voice out of `others`."""
    others: Gender | None = None
    is_for_everyone: bool = False
    """`others` was declared with `*`, and not bare."""

    @classmethod
    def parse(cls, role: str, declared: Declared) -> GendersByVoice:
        """`role` is for messages."""
        if isinstance(declared, GendersByVoice):
            return declared
        pairs: list[tuple[str, Gender | None]]
        if isinstance(declared, Mapping):
            pairs = [
                (str(name), None if word is None else Gender.parse(word)) for name, word in declared.items()
            ]
        else:
            listed = filter(None, [declared] if isinstance(declared, str) else declared or ())
            pairs = [
                (name, Gender.parse(word)) for name, _, word in (each.rpartition("=") for each in listed)
            ]
        genders: dict[str, Gender | None] = {}
        for name, gender in pairs:
            if genders.setdefault(name_key(name) or EVERYONE, gender) is not gender:
                raise InputError(f"two genders are declared for {name.strip(' *') or role}; keep one")
        others = genders.pop(EVERYONE, None)
        return cls(genders, others, any(name.strip() == EVERYONE for name, _ in pairs))

    def of(self, key: str) -> Gender | None:
        return self.named.get(key, self.others)

    def over(self, standing: GendersByVoice) -> GendersByVoice:
        return replace(self if self.others else standing, named={**standing.named, **self.named})

    @property
    def says_whose(self) -> bool:
        """Whether it was made knowing that there may be several voices."""
        return bool(self.named) or self.is_for_everyone


Declared = Gender | str | Iterable[str] | Mapping[str, Gender | str | None] | GendersByVoice | None
"""A gender; `NAME=GENDER` and bare genders in a list; or genders by name."""
People = bool | Mapping[str, Gender | str | None] | list[str]
"""True; genders or None by name; or `NAME=GENDER` and names in a list."""
Listeners = Mapping[str, Gender | str | None] | None
"""Genders or None by name."""


@dataclass(frozen=True)
class Declarations:
    speaker: GendersByVoice = field(default_factory=GendersByVoice)
    addressee: GendersByVoice = field(default_factory=GendersByVoice)
    we: GendersByVoice = field(default_factory=GendersByVoice)
    people: Mapping[str, Gender | None] | None = None
    """None unless third persons are asked for."""
    listeners: Mapping[str, Gender | None] | None = None
    """None leaves them to the voices of the text."""

    @classmethod
    def parse(
        cls,
        speaker: Declared = None,
        addressee: Declared = None,
        we: Declared = None,
        people: People = False,
        listeners: Listeners = None,
    ) -> Declarations:
        """From what a user gives. A mistake in it is an `InputError`."""
        roles = {
            "speaker": GendersByVoice.parse("the speaker", speaker),
            "addressee": GendersByVoice.parse("the addressee", addressee),
            "we": GendersByVoice.parse("“we”", we),
        }
        persons = _parse_people(people)
        for name in list(persons or ()):
            if persons and (role := _PRONOUN_ROLES.get(name.lower())) and (gender := persons.pop(name)):
                roles[role] = roles[role].over(GendersByVoice(others=gender))
        return cls(roles["speaker"], roles["addressee"], roles["we"], persons, _parse_listeners(listeners))

    def over(self, standing: Declarations) -> Declarations:
        """These override a project's."""
        asked = [each for each in (standing.people, self.people) if each is not None]
        return Declarations(
            self.speaker.over(standing.speaker),
            self.addressee.over(standing.addressee),
            self.we.over(standing.we),
            {name: gender for each in asked for name, gender in each.items()} if asked else None,
            self.listeners or standing.listeners,
        )

    @property
    def third_persons(self) -> People:
        """`people`, as a check's option."""
        return False if self.people is None else self.people

    @property
    def keywords(self) -> dict[str, Any]:
        """As `check_file` and `audit` take them."""
        return {
            "speaker": self.speaker,
            "addressee": self.addressee,
            "we": self.we,
            "people": self.third_persons,
        }

    @cached_property
    def names(self) -> frozenset[str]:
        """The keys of the voices of whom anything is declared."""
        return frozenset({*self.speaker.named, *self.addressee.named, *self.we.named})


def _parse_listeners(listeners: Listeners) -> dict[str, Gender | None] | None:
    at_most(MAX_LISTENERS, listeners or {}, "listeners")
    return {name: optional_gender(word) for name, word in listeners.items()} if listeners else None


def _parse_people(people: People | None) -> dict[str, Gender | None] | None:
    if people is None or isinstance(people, bool):
        return {} if people else None
    pairs: Iterable[tuple[str, Gender | None]] = (
        ((name, optional_gender(word)) for name, word in people.items())
        if isinstance(people, Mapping)
        else (
            (name, Gender.parse(word) if sign else None)
            for name, sign, word in (
                e.partition("=") for e in ([people] if isinstance(people, str) else people)
            )
        )
    )
    persons: dict[str, Gender | None] = {}
    for name, gender in pairs:
        validate_text(name, "person's name")
        if not name.strip():
            raise InputError("a person's name is missing; write NAME=GENDER")
        if persons.setdefault(name.strip(), gender) is not gender:
            raise InputError(f"two genders are declared for {name.strip()}; keep one")
    return persons
