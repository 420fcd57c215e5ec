"""The voices of one conversation. This alone decides whose gender a translation gets, if anyone's."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from sayso.cast.declarations import Declarations, GendersByVoice
from sayso.errors import InputError, Setting
from sayso.files.passage import Entry
from sayso.files.voices.names import name_key
from sayso.limits import MAX_FORM_CHARACTERS, MAX_LISTENERS
from sayso.results.check import Check, Row
from sayso.results.finding import Verdict
from sayso.results.judging import doubting
from sayso.results.term import Gender, Referent
from sayso.text.markup import blank_brackets, blank_markup

UNKNOWN_VOICE = (
    "It describes whoever speaks here, and nothing says who that is. "
    "Naming this line's speaker, or a gender for every other voice, would settle it."
)
WHOSE = "Several people may speak, and the declaration doesn't say whose it is."
SEVERAL_VOICES = "With several voices, declare NAME=GENDER for each, or *=GENDER for all."
VARIANT = (
    "The file keeps this wording for one gender, and it speaks of several people. "
    "Check whether this is the one whose gender that is."
)

_NEVER_NAMES = {word for gender in Gender for word in (gender.value, gender.value[0])}
_FOREIGN_GENDERS = re.compile(
    "mujer|hombre|femme|homme|uomo|femmina|maschio|frau|mann|weiblich|männlich|divers"
)
_MISSPELT = 0.75
_THIRD_PERSON = re.compile(r"\b(?:s?he|him|his|her)\b", re.IGNORECASE)


class Cast:
    """`meet` the entries; then check each one's `row`, and `revise` the result.

    If it `is_open`, more voices may come after the first has been checked, as in a stream.
    """

    def __init__(
        self, given: Declarations, project: Declarations | None = None, is_open: bool = False
    ) -> None:
        self.declarations = given.over(project) if project else given
        self.is_open, self._speakers = is_open, self.declarations.speaker
        self._listeners: dict[str, Gender | None] = {}
        self._declared_listeners = 0
        self.voices: set[str] = set()
        """The keys of those who were met."""
        self._has_sure_voice = self._has_unnamed_voice = False
        if len(given.speaker.named) == 2:  # Two who are declared together listen even where they don't speak.
            self._listen(sorted(given.speaker.named))

    def _listen(self, names: Iterable[str]) -> None:
        for name in names:
            if name not in self._listeners:
                self._listeners[name] = self._speakers.of(name)
                self._declared_listeners += self._listeners[name] is not None

    def meet(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            if name := self.name_of(entry):
                self.voices.add(name)
                self._has_sure_voice |= not entry.is_voice_unsure
                self._listen([name])
            elif not (self._has_unnamed_voice or entry.speaker or entry.variant):
                self._has_unnamed_voice = any(
                    map(str.isalpha, blank_brackets(blank_markup(entry.translation)))
                )

    def name_of(self, entry: Entry) -> str:
        """The key of whoever says an entry. It is empty if the file doesn't say, or gives a gender."""
        written = entry.voice or entry.speaker
        return "" if not written or (not entry.voice and self._is_gender(written)) else name_key(written)

    def row(self, entry: Entry, previous: str | None = None) -> Row:
        name, declared = self.name_of(entry), self.declarations
        own = _gender_or_name(entry.speaker) if entry.speaker and not name else None
        addressee = self._addressee(entry.addressee) if entry.addressee else entry.variant
        if entry.listener:  # Who has no declaration does not take that of any other "you".
            addressee = self._speakers.of(name_key(entry.listener))
        return Row(
            entry.translation,
            entry.source,
            entry.variant or own or (None if self._is_unclear(self._speakers) else self._speakers.of(name)),
            addressee=addressee if addressee or entry.listener else declared.addressee.of(name),
            we=entry.we or entry.variant or declared.we.of(name),
            listeners=None if addressee or entry.listener else self._listeners_of(name),
            pauses=entry.pauses,
            previous=previous,
        )

    def revise(self, entry: Entry, check: Check) -> Check:
        """A word needs review if it is not known whose gender it should have."""
        if not check.terms:
            return check
        if entry.variant:
            return _doubt_variant(check)
        declared = self.declarations
        unclear = {
            Referent.SPEAKER: not check.speaker and self._is_unclear(declared.speaker),
            Referent.YOU: not (entry.addressee or entry.listener) and self._is_unclear(declared.addressee),
            Referent.WE: not entry.we and self._is_unclear(declared.we),
        }
        if any(unclear.get(term.referent) for term in check.terms):
            doubted = doubting(check, lambda term: unclear.get(term.referent, False), WHOSE)
            is_assumed = doubted.verdict is Verdict.UNMARKED and not all(
                each.doubtful for each in check.terms
            )
            verdict = Verdict.ASSUMED if is_assumed else doubted.verdict
            return replace(
                doubted, verdict=verdict, rewrites=check.rewrites, warnings=(*check.warnings, SEVERAL_VOICES)
            )
        if entry.is_voice_unsure and self._speakers.named and not check.speaker:
            return doubting(check, lambda term: term.marks_speaker, UNKNOWN_VOICE)
        return check

    def _is_unclear(self, role: GendersByVoice) -> bool:
        """A bare declaration is one person's. One doubtful label alone shows no second voice."""
        if not role.others or role.says_whose or self._speakers.says_whose:
            return False
        return len(self.voices) > 1 or (self._has_sure_voice and (self._has_unnamed_voice or self.is_open))

    def _is_gender(self, written: str) -> bool:
        """Once names are declared, a row's "Man" or "Fem" may be a name, which never gives a gender."""
        if (key := name_key(written)) in self.declarations.names:
            return False
        try:
            Gender.parse(written)
        except InputError:
            return _is_misspelt_gender(key)
        return key in _NEVER_NAMES or not self._speakers.named

    def _addressee(self, written: str) -> Gender | None:
        """A row's own: a gender, or the name of one of the speakers."""
        if name_key(written) in self._speakers.named:
            return self._speakers.of(name_key(written))
        return _gender_or_name(written)

    def _listeners_of(self, name: str) -> dict[str, Gender | None] | None:
        if given := self.declarations.listeners:
            return {each: gender for each, gender in given.items() if name_key(each) != name or not name}
        if self._declared_listeners < 2 or not self._speakers.named:
            return None
        others = (each for each in self._listeners if each != name)
        listeners = {
            each[:MAX_FORM_CHARACTERS]: self._listeners[each] for each in islice(others, MAX_LISTENERS - 1)
        }
        is_crowd = len(self._listeners) > MAX_LISTENERS
        return listeners | {"": None} if is_crowd else listeners  # The rest are anyone.


def _doubt_variant(check: Check) -> Check:
    """A variant is for the gender of one person, and doesn't say which."""
    if len({term.referent for term in check.terms}) == 1 and not _THIRD_PERSON.search(check.source or ""):
        return check
    return doubting(check, check.would_change, VARIANT)


def _gender_or_name(written: str) -> Gender:
    try:
        return Gender.parse(written)
    except InputError as error:
        raise InputError(f"{error}, or give ", Setting("speaker"), " NAME=GENDER if it is a name") from None


@lru_cache(maxsize=1024)
def _is_misspelt_gender(key: str) -> bool:
    """Taking "femenine" for a name would give it everyone else's gender."""
    is_near = key[:1] in "fm" and get_close_matches(key, ("feminine", "masculine"), 1, _MISSPELT)
    return bool(is_near or _FOREIGN_GENDERS.fullmatch(key))
