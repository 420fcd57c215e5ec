"""Converts the results of checks to and from protobuf messages."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from typing import Any, Generic, TypeVar

from sayso.errors import InputError
from sayso.limits import (
    MAX_FORM_CHARACTERS,
    MAX_LISTENERS,
    MAX_PAUSES,
    MAX_TEXT_CHARACTERS,
    at_most,
    in_range,
    validate_text,
)
from sayso.results.check import Row
from sayso.results.finding import Finding, Person, Rewrites, Verdict
from sayso.results.term import (
    FormPair,
    Gender,
    Inflection,
    LeftWord,
    Referent,
    StringEnum,
    Term,
)
from sayso.v1 import common_pb2, grammar_pb2

Member = TypeVar("Member", bound=StringEnum)
Flat = TypeVar("Flat")


class EnumCodec(Generic[Member]):
    """Matches an enumeration with the proto's by name. None is the proto's UNSPECIFIED."""

    def __init__(self, kind: type[Member], proto: Any) -> None:
        self._name = kind.__name__.lower()
        numbers = {name.split("_", 1)[1]: number for name, number in proto.items()}
        self._members = {numbers[member.name]: member for member in kind if member.name in numbers}
        self._numbers: dict[Member | None, int] = {member: number for number, member in self._members.items()}

    def pack(self, member: Member | None) -> Any:
        return self._numbers[member] if member else 0

    def unpack(self, number: int) -> Member | None:
        return self[number] if number else None

    def __getitem__(self, number: int) -> Member:
        if number not in self._members:
            raise InputError(
                f"unknown {self._name} {number}; use a value that the protos define, or upgrade Sayso"
            )
        return self._members[number]


GENDERS = EnumCodec(Gender, common_pb2.Gender)
REFERENTS = EnumCodec(Referent, grammar_pb2.Referent)
VERDICTS = EnumCodec(Verdict, grammar_pb2.Verdict)


def unpack_flat(kind: type[Flat], message: Any) -> Flat:
    """A dataclass from a message that has the same scalar fields."""
    return kind(*(optional_field(message, field.name) for field in fields(kind)))  # type: ignore[arg-type]


def optional_field(message: Any, name: str) -> Any:
    absent = message.DESCRIPTOR.fields_by_name[name].has_presence and not message.HasField(name)
    return None if absent else getattr(message, name)


def pack_pair(forms: FormPair | Inflection) -> common_pb2.FormPair:
    return common_pb2.FormPair(feminine=forms.feminine, masculine=forms.masculine)


def unpack_pair(message: common_pb2.FormPair) -> FormPair:
    return FormPair(message.feminine, message.masculine)


def pack_row(row: Row) -> grammar_pb2.Segment:
    segment = grammar_pb2.Segment(
        translation=row.translation, source=row.source, speaker=GENDERS.pack(row.speaker), pauses=row.pauses
    )
    if row.previous:
        segment.previous = row.previous
    if row.addressee or row.we:
        segment.addressee = GENDERS.pack(row.addressee)
        segment.we = GENDERS.pack(row.we)
    for name, gender in (row.listeners or {}).items():
        validate_text(name, "listener's name", MAX_FORM_CHARACTERS)
        segment.listeners.add(name=name, gender=GENDERS.pack(gender))
    return segment


def unpack_row(segment: grammar_pb2.Segment, longest: int = MAX_TEXT_CHARACTERS) -> Row:
    at_most(longest, max(segment.translation, segment.source, key=len), "characters of text")
    listeners, pauses = segment.listeners, segment.pauses
    at_most(MAX_LISTENERS, listeners, "listeners")
    at_most(MAX_PAUSES, pauses, "pauses")
    offsets = sorted(pauses) if pauses else []  # Iterating over an empty field is slow.
    for offset in offsets:
        in_range("offset of a pause", offset, 0, len(segment.translation))
    return Row(
        segment.translation,
        segment.source or None,
        GENDERS.unpack(segment.speaker),
        addressee=GENDERS.unpack(segment.addressee),
        we=GENDERS.unpack(segment.we),
        listeners=unpack_declarations(listeners) if listeners else {},
        pauses=offsets,
        previous=segment.previous or None,
    )


def unpack_declarations(messages: Iterable[grammar_pb2.Declaration]) -> dict[str, Gender | None]:
    declared = {each.name: GENDERS.unpack(each.gender) for each in messages}
    at_most(MAX_FORM_CHARACTERS, max(declared, key=len, default=""), "characters of a name")
    return declared


def pack_finding(finding: Finding) -> grammar_pb2.Finding:
    message = grammar_pb2.Finding(verdict=VERDICTS.pack(finding.verdict), needs_review=finding.needs_review)
    if finding.warnings:
        message.warnings.extend(finding.warnings)
    _pack_rewrites(finding.rewrites, message)
    for person in finding.people:
        packed = message.people.add(
            name=person.name,
            gender=GENDERS.pack(person.gender),
            declared=GENDERS.pack(person.declared),
            grounded_by=person.grounded_by,
            verdict=VERDICTS.pack(person.verdict),
        )
        _pack_rewrites(person.rewrites, packed)
    for term in finding.terms:
        message.terms.add(
            group=_pack_inflection(term),
            head=_pack_inflection(term.head),
            words=map(_pack_inflection, term.words),
            referent=REFERENTS.pack(term.referent),
            gender=GENDERS.pack(term.gender),
            doubtful=term.doubtful,
            person=term.person,
            reason=term.reason,
            declared=GENDERS.pack(term.declared),
            needs_review=term.needs_review,
            confidence=term.confidence,
            rule=term.rule,
        )
    for word in finding.left_words or ():
        message.left_words.add(
            start=word.start,
            end=word.end,
            reason=word.reason,
            feminine=word.feminine,
            masculine=word.masculine,
            referent=REFERENTS.pack(word.referent),
            confidence=word.confidence,
        )
    return message


def unpack_left_words(message: grammar_pb2.Finding, translation: str) -> tuple[LeftWord, ...]:
    return tuple(
        LeftWord(
            word.start,
            word.end,
            translation[word.start : word.end],
            word.reason,
            word.feminine or None,
            word.masculine or None,
            REFERENTS.unpack(word.referent),
            word.confidence if word.HasField("confidence") else None,
        )
        for word in message.left_words
    )


def unpack_finding(message: grammar_pb2.Finding, translation: str) -> Finding:
    terms = tuple(
        Term(
            *_inflection_fields(term.group),
            text=translation[term.group.start : term.group.end],
            referent=REFERENTS[term.referent],
            gender=GENDERS[term.gender],
            doubtful=term.doubtful,
            head=Inflection(*_inflection_fields(term.head)),
            words=tuple(Inflection(*_inflection_fields(word)) for word in term.words),
            person=term.person or None,
            reason=term.reason or None,
            declared=GENDERS.unpack(term.declared),
            needs_review=term.needs_review,
            confidence=term.confidence if term.HasField("confidence") else None,
            rule=term.rule or None,
        )
        for term in message.terms
    )
    people = tuple(
        Person(
            person.name,
            GENDERS[person.gender],
            GENDERS.unpack(person.declared),
            person.grounded_by or None,
            VERDICTS[person.verdict],
            _unpack_rewrites(person),
        )
        for person in message.people
    )
    return Finding(
        VERDICTS[message.verdict],
        terms,
        _unpack_rewrites(message),
        people=people,
        needs_review=message.needs_review,
        warnings=tuple(message.warnings),
    )


def _pack_rewrites(rewrites: Rewrites | None, holder: grammar_pb2.Finding | grammar_pb2.Person) -> None:
    if rewrites:
        packed = holder.rewrites
        packed.feminine, packed.masculine, packed.neutral = (
            rewrites.feminine,
            rewrites.masculine,
            rewrites.neutral,
        )


def _unpack_rewrites(holder: grammar_pb2.Finding | grammar_pb2.Person) -> Rewrites | None:
    packed = holder.rewrites
    return (
        Rewrites(packed.feminine, packed.masculine, packed.neutral) if holder.HasField("rewrites") else None
    )


def _pack_inflection(span: Inflection) -> grammar_pb2.Inflection:
    return grammar_pb2.Inflection(
        start=span.start, end=span.end, feminine=span.feminine, masculine=span.masculine, neutral=span.neutral
    )


def _inflection_fields(message: grammar_pb2.Inflection) -> tuple[int, int, str, str, str]:
    return message.start, message.end, message.feminine, message.masculine, message.neutral
