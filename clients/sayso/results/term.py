"""Words that mark gender."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import Enum

from sayso.errors import InputError
from sayso.limits import MAX_FORM_CHARACTERS


class StringEnum(str, Enum):
    """An enumeration whose members equal, and print as, their names in JSON."""

    def __str__(self) -> str:
        return str(self.value)


class Gender(StringEnum):
    """A gender that a text marks, or that a person declares."""

    FEMININE = "feminine"
    MASCULINE = "masculine"
    NEUTRAL = "neutral"

    @classmethod
    def parse(cls, declared: str) -> Gender:
        """Read a declaration, such as "feminine", "F", "woman" or "non-binary", in any letter case."""
        if isinstance(declared, cls):
            return declared
        if gender := _DECLARATIONS.get(re.sub(r"[\s_-]", "", declared).lower()):
            return gender
        raise InputError(f"{declared!r} is not a gender to write in; declare feminine, masculine or neutral")


_DECLARATIONS = {
    word: gender
    for gender, words in {
        Gender.FEMININE: "feminine f fem female woman she/her",
        Gender.MASCULINE: "masculine m masc male man he/him",
        Gender.NEUTRAL: "neutral n genderneutral nonbinary nb enby they/them",
    }.items()
    for word in words.split()
}


def optional_gender(declared: Gender | str | None) -> Gender | None:
    return Gender.parse(declared) if declared else None


class Referent(StringEnum):
    """Whom a term agrees with."""

    SPEAKER = "speaker"
    WE = "we"
    YOU = "you"
    THIRD_PERSON = "third_person"


@dataclass(frozen=True, slots=True)
class FormPair:
    """The two forms of one word or phrase."""

    feminine: str
    masculine: str

    def __post_init__(self) -> None:
        for form in (self.feminine, self.masculine):
            if len(form) > MAX_FORM_CHARACTERS or not any(map(str.isalpha, form)):
                raise InputError(
                    f"each form must be a word or phrase of at most {MAX_FORM_CHARACTERS} characters"
                )

    @classmethod
    def parse(cls, pair: str) -> FormPair:
        """Read `FEMININE/MASCULINE`."""
        forms = [" ".join(form.split()) for form in pair.split("/")]
        if len(forms) != 2 or forms[0].casefold() == forms[1].casefold() or not all(forms):
            raise InputError(f"{pair!r} is not two forms; write FEMININE/MASCULINE, such as perdida/perdido")
        return cls(*forms)


@dataclass(frozen=True, slots=True)
class Inflection:
    """`translation[start:end]`, and its replacement in each gender."""

    start: int
    end: int
    feminine: str
    masculine: str
    neutral: str

    def form(self, gender: Gender) -> str:
        form: str = getattr(self, gender.value)
        return form


@dataclass(frozen=True, slots=True)
class Term(Inflection):
    """A word that marks gender, with the articles and modifiers that agree with it.

    Its span holds the main word and every marked word of the group: `una buena profesora`, `una artista`.
    """

    text: str
    referent: Referent
    gender: Gender
    """The gender that the translation wrote."""
    doubtful: bool
    """Whom it describes, or how to rewrite it, is unsure. It is never rewritten, and changes no verdict."""
    head: Inflection
    """The shortest part that holds the main word and marks gender: `profesora`, but `una artista`."""
    words: tuple[Inflection, ...]
    """Each part that a rewrite replaces, in order."""
    person: str | None = field(default=None, kw_only=True)
    """Which third person it agrees with. See `Person.name`."""
    reason: str | None = field(default=None, kw_only=True)
    """For a doubtful term: why it is in doubt, and what would settle it."""
    declared: Gender | None = field(default=None, kw_only=True)
    """For a term of "you" or "we": what was declared of whom it describes."""
    needs_review: bool = field(default=False, kw_only=True)
    """It is doubtful, and may be wrong under the declarations."""
    confidence: float | None = field(default=None, kw_only=True)
    """How likely it is to describe its referent, from 0 to 1. None where the tagger was not asked."""
    rule: str | None = field(default=None, kw_only=True)
    """The name of the rule that found it. None if the tagger alone did."""

    @property
    def foil(self) -> str:
        """The form that an explanation sets against the written one."""
        return self.masculine if self.gender is Gender.FEMININE else self.feminine

    @property
    def marks_speaker(self) -> bool:
        return self.referent is Referent.SPEAKER and not self.doubtful

    @property
    def is_declared(self) -> bool:
        """Whether it is a certain term of "you" or "we", for whom a gender was declared."""
        return self.declared is not None and not self.doubtful


@dataclass(frozen=True, slots=True)
class LeftWord:
    """A word that can vary, and that is in no term. `translation[start:end]` is its `text`."""

    start: int
    end: int
    text: str
    reason: str
    """Why it was left."""
    feminine: str | None = None
    masculine: str | None = None
    """Its forms if it described a person; None if the dictionaries give none in this place."""
    referent: Referent | None = None
    """The likeliest of "I", "you" and "we", however unlikely. None if the tagger did not read it."""
    confidence: float | None = None
    """How likely it is to describe that referent, from 0 to 1."""
