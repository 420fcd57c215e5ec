"""What a proxied request tells Sayso. None of it goes upstream."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi.exceptions import RequestValidationError
from pydantic import AfterValidator, BaseModel, Field, ValidationError
from starlette.datastructures import ImmutableMultiDict

from sayso import Declarations
from sayso.answers import MEMBER
from sayso.limits import MAX_LISTENERS, MAX_PERSONS, MAX_ROW_CHARACTERS
from sayso_services.gateway.schemas import Language, Word

ROLES = ("speaker", "addressee", "we")
OWN_FIELDS = (*ROLES, "neutral_style", "source")


def _readable(declared: Any) -> Any:
    Declarations.parse(declared)
    return declared


def _people(declared: Any) -> Any:
    Declarations.parse(people=declared or False)
    return declared


def _listeners(declared: Any) -> Any:
    Declarations.parse(listeners=declared)
    return declared


_Declared = Annotated[
    Annotated[str | list[str] | dict[str, str], Field(max_length=MAX_PERSONS)] | None,
    AfterValidator(_readable),
    Field(description="A gender; a list of `NAME=GENDER`; or genders by name."),
]


class Instructions(BaseModel, extra="forbid"):
    """A misspelt name is refused, since a declaration that is ignored would pass as a correct answer."""

    speaker: _Declared = None
    addressee: _Declared = None
    we: _Declared = None
    neutral_style: Word | None = None
    source: Annotated[str | None, Field(max_length=MAX_ROW_CHARACTERS, description="The English.")] = None
    language: Language | None = None
    people: Annotated[
        dict[Word, Word | None] | None, Field(max_length=MAX_PERSONS), AfterValidator(_people)
    ] = None
    listeners: Annotated[
        dict[Word, Word | None] | None, Field(max_length=MAX_LISTENERS), AfterValidator(_listeners)
    ] = None

    def declarations(self) -> Declarations:
        return Declarations.parse(self.speaker, self.addressee, self.we, self.people or False, self.listeners)


def from_member(member: object, place: tuple[str, ...] = (MEMBER,)) -> Instructions:
    try:
        return Instructions.model_validate(member)
    except ValidationError as error:
        faults = [{**each, "loc": ("body", *place, *each["loc"][:1])} for each in error.errors()]
        raise RequestValidationError(faults) from None


def from_fields(fields: ImmutableMultiDict[str, Any], names: tuple[str, ...] = OWN_FIELDS) -> Instructions:
    """From a form or a query, where a declaration may be repeated. A list's name may end in `[]`."""
    member: dict[str, object] = {}
    for name in names:
        values = [each for key in (name, f"{name}[]") for each in fields.getlist(key) if each != ""]
        if values:
            member[name] = values if name in ROLES else values[-1]
    return from_member(member, ())


def is_own(name: str, names: tuple[str, ...] = OWN_FIELDS) -> bool:
    return name.removesuffix("[]") in names
