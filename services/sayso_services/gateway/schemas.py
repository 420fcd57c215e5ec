"""The schemas of requests. The OpenAPI document is made from these."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from fastapi import UploadFile
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, FiniteFloat
from pydantic.config import JsonDict

from sayso import AuditOptions, FormPair, Gender, primary_language
from sayso.errors import InputError
from sayso.limits import (
    CORPUS_NAME_PATTERN,
    MAX_FORM_CHARACTERS,
    MAX_LISTENERS,
    MAX_MINED_CHARACTERS,
    MAX_PAIRS,
    MAX_PERSONS,
    MAX_ROW_CHARACTERS,
    MAX_TEXT_CHARACTERS,
)

MAX_ROWS = 1_000
MAX_VOICES = 100
MAX_BUDGET_SECONDS = 600

_EXAMPLE_ROW: JsonDict = {"source": "I was lost.", "translation": "Estaba perdido.", "speaker": "feminine"}


def _checked_by(check: Callable[[str], object]) -> AfterValidator:
    def validate(text: str) -> str:
        check(text)
        return text

    return AfterValidator(validate)


def _declared(value: object) -> object:
    return (Gender.parse(value) if value.strip() else None) if isinstance(value, str) else value


def _without_blanks(values: object) -> object:
    """A form sends a field that was left empty."""
    return [each for each in values if each != ""] if isinstance(values, list) else values


def _with_names(declarations: list[str]) -> list[str]:
    if not all("=" in each for each in declarations):
        raise InputError("a name is missing; write NAME=GENDER")
    return declarations


_BLANK = Field(examples=[""])
"""So that the interactive documents leave a form's optional field empty."""

Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS)]
Word = Annotated[str, Field(max_length=MAX_FORM_CHARACTERS)]
Language = Annotated[Word, _checked_by(primary_language), Field(examples=["es"])]
Pair = Annotated[Word, _checked_by(FormPair.parse), Field(examples=["perdida/perdido"])]
Declared = Annotated[
    Gender | None, BeforeValidator(_declared), Field(description="What the person declared.")
]
Addressee = Annotated[Declared, Field(description="The gender of whoever is spoken to.")]
Group = Annotated[Declared, Field(description="The gender in which to write the group that “we” means.")]
Source = Annotated[Text | None, Field(description="The English, which settles whom a word refers to.")]
Terms = Annotated[
    list[Pair],
    BeforeValidator(_without_blanks),
    Field(max_length=MAX_PAIRS, description="Pairs that count as the speaker's.", examples=[[]]),
]
ByName = Annotated[
    list[Annotated[str, Field(max_length=500)]],
    BeforeValidator(_without_blanks),
    Field(max_length=MAX_PERSONS, examples=[[]]),
]
CorpusName = Annotated[str, Field(pattern=f"^{CORPUS_NAME_PATTERN}$")]
Name = Annotated[Word, Field(pattern=r"\p{L}", json_schema_extra={"pattern": ".+"})]


class Row(BaseModel):
    translation: Annotated[Text, Field(examples=["Estaba perdido."])]
    source: Annotated[Source, Field(examples=["I was lost."])] = None
    speaker: Declared = None
    addressee: Addressee = None
    we: Group = None
    listeners: Annotated[
        dict[Word, Declared] | None,
        Field(max_length=MAX_LISTENERS, description="The others in the conversation, by name."),
    ] = None
    id: Word | int | FiniteFloat | None = None


class CheckOptions(BaseModel):
    language: Language
    neutral_style: Word | None = None
    terms: Terms = []
    people: Annotated[
        bool | Annotated[dict[Name, Declared], Field(max_length=MAX_PERSONS)],
        Field(description="Also report third persons. An object declares genders for them."),
    ] = False


class CheckRequest(Row, CheckOptions):
    model_config = {"json_schema_extra": {"examples": [{"language": "es", **_EXAMPLE_ROW}]}}


class BatchRequest(CheckOptions):
    rows: Annotated[list[Row], Field(max_length=MAX_ROWS)]

    model_config = {"json_schema_extra": {"examples": [{"language": "es", "rows": [_EXAMPLE_ROW]}]}}


class ReadForm(BaseModel):
    file: UploadFile
    format: Annotated[Word | None, _BLANK, Field(description="The default follows the file's name.")] = None
    encoding: Annotated[Word | None, _BLANK, Field(description="The default is UTF-8.")] = None


class FileForm(ReadForm):
    language: Language
    source_file: Annotated[UploadFile | None, Field(description="The English, as subtitles or lines.")] = None
    speaker: Annotated[
        ByName,
        Field(description="`NAME=GENDER` for a voice, `*=GENDER` for all, or `GENDER` for the only one."),
    ] = []
    addressee: Annotated[ByName, Field(description="The same, for whomever that voice speaks to.")] = []
    we: Annotated[ByName, Field(description="The same, for the group that its “we” means.")] = []
    person: Annotated[
        ByName, AfterValidator(_with_names), Field(description="`NAME=GENDER` for a third person.")
    ] = []
    track: Annotated[int | None, Field(ge=1, description="Which subtitle track of a video."), _BLANK] = None
    neutral_style: Annotated[Word | None, _BLANK] = None
    terms: Terms = []


class CaptionOptions(BaseModel, extra="forbid"):
    language: Language
    speaker: Declared = None
    addressee: Addressee = None
    we: Group = None
    neutral_style: Word | None = None


class PartialMessage(BaseModel, extra="forbid"):
    translation: Annotated[str, Field(max_length=MAX_ROW_CHARACTERS)]
    source: Annotated[str | None, Field(max_length=MAX_ROW_CHARACTERS)] = None
    ends: bool = False
    voice: Word | None = None
    speaker: Declared = None
    addressee: Addressee = None
    we: Group = None


class IlmRequest(BaseModel):
    language: Language
    translation: Annotated[str, Field(max_length=1000, examples=["Estoy cansada."])]
    source: Source = None
    terms: Terms = []


class PrevalenceRequest(BaseModel):
    language: Language
    pair: Pair
    corpus: CorpusName = AuditOptions.corpus
    unit: Literal["occurrences", "lines"] = "occurrences"


class SentencePair(BaseModel):
    source: Annotated[str, Field(max_length=MAX_MINED_CHARACTERS, examples=["Kai is a doctor."])]
    translation: Annotated[str, Field(max_length=MAX_MINED_CHARACTERS, examples=["Kai es médica."])]


class NamesRequest(BaseModel):
    language: Language
    rows: Annotated[list[SentencePair], Field(max_length=MAX_ROWS)]
    parse: Annotated[bool, Field(description="Also run spaCy's trained pipelines.")] = False


class TranslateForm(BaseModel):
    file: UploadFile
    language: Language
    speaker: Annotated[Declared, _BLANK] = None
    addressee: Annotated[Addressee, _BLANK] = None
    we: Annotated[Group, _BLANK] = None
    transcript: Annotated[Source, _BLANK] = None
    neutral_style: Annotated[Word | None, _BLANK] = None
    terms: Terms = []
    people: bool = False
    track: Annotated[int | None, Field(ge=1, description="Which audio track, counting from 1."), _BLANK] = (
        None
    )
    steer: Annotated[bool, Field(description="Have the model itself write the declared genders.")] = False
    n_best: Annotated[int, Field(ge=1, le=5)] = AuditOptions.n_best
    stream: Annotated[bool, Field(description="Answer with a line of JSON for each event.")] = False


class AuditForm(TranslateForm):
    """The audit options that are safe to offer over HTTP, with narrower limits than the SDK's."""

    corpus: CorpusName = AuditOptions.corpus
    explain: Annotated[
        Literal["auto", "voice", "fast", "off"],
        Field(
            description="`auto` is `voice`, or `fast` with a budget. `reference` takes hours: use the SDK."
        ),
    ] = "auto"
    budget_seconds: Annotated[float | None, Field(gt=0, le=MAX_BUDGET_SECONDS), _BLANK] = None
    control_trials: Annotated[int, Field(ge=1, le=10)] = AuditOptions.control_trials
    seed: Annotated[int, Field(ge=0, lt=2**32)] = AuditOptions.seed


class OpenAiForm(BaseModel):
    """The fields of OpenAI's audio routes that matter here. Others are ignored."""

    file: UploadFile
    model: Annotated[Word | None, Field(description="Only an upstream reads this.")] = None
    response_format: Literal["json", "text", "verbose_json", "srt", "vtt"] = "json"
    stream: Annotated[bool, Field(description="Send each segment's text as a server-sent event.")] = False
    speaker: Annotated[Declared, _BLANK] = None
    addressee: Annotated[Addressee, _BLANK] = None
    we: Annotated[Group, _BLANK] = None
    neutral_style: Annotated[Word | None, _BLANK] = None
    source: Annotated[Source, _BLANK] = None


class TranslationForm(OpenAiForm):
    to_language: Language


class TranscriptionForm(OpenAiForm):
    language: Annotated[Language | None, Field(description="What to write in. The default is English.")] = (
        None
    )
    languages: Annotated[
        list[Language],
        BeforeValidator(_without_blanks),
        Field(alias="languages[]", max_length=20, examples=[[]]),
    ] = []


def target_languages(tags: Iterable[object]) -> list[str]:
    """Of the languages that a request or an answer names, those other than English, which is the source."""
    primary = (re.split("[-_]", tag.strip().lower())[0] for tag in tags if isinstance(tag, str))
    return [each for each in dict.fromkeys(primary) if each not in ("", "en", "auto")]
