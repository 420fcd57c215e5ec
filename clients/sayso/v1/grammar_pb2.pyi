from sayso.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Referent(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    REFERENT_UNSPECIFIED: _ClassVar[Referent]
    REFERENT_SPEAKER: _ClassVar[Referent]
    REFERENT_WE: _ClassVar[Referent]
    REFERENT_YOU: _ClassVar[Referent]
    REFERENT_THIRD_PERSON: _ClassVar[Referent]

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_UNMARKED: _ClassVar[Verdict]
    VERDICT_ASSUMED: _ClassVar[Verdict]
    VERDICT_CONSISTENT: _ClassVar[Verdict]
    VERDICT_MISGENDERED: _ClassVar[Verdict]
    VERDICT_WRONG_LANGUAGE: _ClassVar[Verdict]
    VERDICT_GROUNDED: _ClassVar[Verdict]
REFERENT_UNSPECIFIED: Referent
REFERENT_SPEAKER: Referent
REFERENT_WE: Referent
REFERENT_YOU: Referent
REFERENT_THIRD_PERSON: Referent
VERDICT_UNSPECIFIED: Verdict
VERDICT_UNMARKED: Verdict
VERDICT_ASSUMED: Verdict
VERDICT_CONSISTENT: Verdict
VERDICT_MISGENDERED: Verdict
VERDICT_WRONG_LANGUAGE: Verdict
VERDICT_GROUNDED: Verdict

class Segment(_message.Message):
    __slots__ = ("translation", "source", "speaker", "addressee", "we", "listeners", "pauses", "previous")
    TRANSLATION_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_FIELD_NUMBER: _ClassVar[int]
    ADDRESSEE_FIELD_NUMBER: _ClassVar[int]
    WE_FIELD_NUMBER: _ClassVar[int]
    LISTENERS_FIELD_NUMBER: _ClassVar[int]
    PAUSES_FIELD_NUMBER: _ClassVar[int]
    PREVIOUS_FIELD_NUMBER: _ClassVar[int]
    translation: str
    source: str
    speaker: _common_pb2.Gender
    addressee: _common_pb2.Gender
    we: _common_pb2.Gender
    listeners: _containers.RepeatedCompositeFieldContainer[Declaration]
    pauses: _containers.RepeatedScalarFieldContainer[int]
    previous: str
    def __init__(self, translation: _Optional[str] = ..., source: _Optional[str] = ..., speaker: _Optional[_Union[_common_pb2.Gender, str]] = ..., addressee: _Optional[_Union[_common_pb2.Gender, str]] = ..., we: _Optional[_Union[_common_pb2.Gender, str]] = ..., listeners: _Optional[_Iterable[_Union[Declaration, _Mapping]]] = ..., pauses: _Optional[_Iterable[int]] = ..., previous: _Optional[str] = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ("language", "segments", "neutral_style", "pairs", "people", "persons", "preload", "explain")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    SEGMENTS_FIELD_NUMBER: _ClassVar[int]
    NEUTRAL_STYLE_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    PEOPLE_FIELD_NUMBER: _ClassVar[int]
    PERSONS_FIELD_NUMBER: _ClassVar[int]
    PRELOAD_FIELD_NUMBER: _ClassVar[int]
    EXPLAIN_FIELD_NUMBER: _ClassVar[int]
    language: str
    segments: _containers.RepeatedCompositeFieldContainer[Segment]
    neutral_style: str
    pairs: _containers.RepeatedCompositeFieldContainer[_common_pb2.FormPair]
    people: bool
    persons: _containers.RepeatedCompositeFieldContainer[Declaration]
    preload: bool
    explain: bool
    def __init__(self, language: _Optional[str] = ..., segments: _Optional[_Iterable[_Union[Segment, _Mapping]]] = ..., neutral_style: _Optional[str] = ..., pairs: _Optional[_Iterable[_Union[_common_pb2.FormPair, _Mapping]]] = ..., people: bool = ..., persons: _Optional[_Iterable[_Union[Declaration, _Mapping]]] = ..., preload: bool = ..., explain: bool = ...) -> None: ...

class Declaration(_message.Message):
    __slots__ = ("name", "gender")
    NAME_FIELD_NUMBER: _ClassVar[int]
    GENDER_FIELD_NUMBER: _ClassVar[int]
    name: str
    gender: _common_pb2.Gender
    def __init__(self, name: _Optional[str] = ..., gender: _Optional[_Union[_common_pb2.Gender, str]] = ...) -> None: ...

class Inflection(_message.Message):
    __slots__ = ("start", "end", "feminine", "masculine", "neutral")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    FEMININE_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_FIELD_NUMBER: _ClassVar[int]
    NEUTRAL_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    feminine: str
    masculine: str
    neutral: str
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., feminine: _Optional[str] = ..., masculine: _Optional[str] = ..., neutral: _Optional[str] = ...) -> None: ...

class Term(_message.Message):
    __slots__ = ("group", "head", "words", "referent", "gender", "doubtful", "person", "reason", "declared", "needs_review", "confidence", "rule")
    GROUP_FIELD_NUMBER: _ClassVar[int]
    HEAD_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    REFERENT_FIELD_NUMBER: _ClassVar[int]
    GENDER_FIELD_NUMBER: _ClassVar[int]
    DOUBTFUL_FIELD_NUMBER: _ClassVar[int]
    PERSON_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    DECLARED_FIELD_NUMBER: _ClassVar[int]
    NEEDS_REVIEW_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    RULE_FIELD_NUMBER: _ClassVar[int]
    group: Inflection
    head: Inflection
    words: _containers.RepeatedCompositeFieldContainer[Inflection]
    referent: Referent
    gender: _common_pb2.Gender
    doubtful: bool
    person: str
    reason: str
    declared: _common_pb2.Gender
    needs_review: bool
    confidence: float
    rule: str
    def __init__(self, group: _Optional[_Union[Inflection, _Mapping]] = ..., head: _Optional[_Union[Inflection, _Mapping]] = ..., words: _Optional[_Iterable[_Union[Inflection, _Mapping]]] = ..., referent: _Optional[_Union[Referent, str]] = ..., gender: _Optional[_Union[_common_pb2.Gender, str]] = ..., doubtful: bool = ..., person: _Optional[str] = ..., reason: _Optional[str] = ..., declared: _Optional[_Union[_common_pb2.Gender, str]] = ..., needs_review: bool = ..., confidence: _Optional[float] = ..., rule: _Optional[str] = ...) -> None: ...

class LeftWord(_message.Message):
    __slots__ = ("start", "end", "reason", "feminine", "masculine", "referent", "confidence")
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    FEMININE_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_FIELD_NUMBER: _ClassVar[int]
    REFERENT_FIELD_NUMBER: _ClassVar[int]
    CONFIDENCE_FIELD_NUMBER: _ClassVar[int]
    start: int
    end: int
    reason: str
    feminine: str
    masculine: str
    referent: Referent
    confidence: float
    def __init__(self, start: _Optional[int] = ..., end: _Optional[int] = ..., reason: _Optional[str] = ..., feminine: _Optional[str] = ..., masculine: _Optional[str] = ..., referent: _Optional[_Union[Referent, str]] = ..., confidence: _Optional[float] = ...) -> None: ...

class Rewrites(_message.Message):
    __slots__ = ("feminine", "masculine", "neutral")
    FEMININE_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_FIELD_NUMBER: _ClassVar[int]
    NEUTRAL_FIELD_NUMBER: _ClassVar[int]
    feminine: str
    masculine: str
    neutral: str
    def __init__(self, feminine: _Optional[str] = ..., masculine: _Optional[str] = ..., neutral: _Optional[str] = ...) -> None: ...

class Person(_message.Message):
    __slots__ = ("name", "gender", "declared", "grounded_by", "verdict", "rewrites")
    NAME_FIELD_NUMBER: _ClassVar[int]
    GENDER_FIELD_NUMBER: _ClassVar[int]
    DECLARED_FIELD_NUMBER: _ClassVar[int]
    GROUNDED_BY_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    REWRITES_FIELD_NUMBER: _ClassVar[int]
    name: str
    gender: _common_pb2.Gender
    declared: _common_pb2.Gender
    grounded_by: str
    verdict: Verdict
    rewrites: Rewrites
    def __init__(self, name: _Optional[str] = ..., gender: _Optional[_Union[_common_pb2.Gender, str]] = ..., declared: _Optional[_Union[_common_pb2.Gender, str]] = ..., grounded_by: _Optional[str] = ..., verdict: _Optional[_Union[Verdict, str]] = ..., rewrites: _Optional[_Union[Rewrites, _Mapping]] = ...) -> None: ...

class Finding(_message.Message):
    __slots__ = ("verdict", "terms", "rewrites", "people", "needs_review", "warnings", "left_words")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    REWRITES_FIELD_NUMBER: _ClassVar[int]
    PEOPLE_FIELD_NUMBER: _ClassVar[int]
    NEEDS_REVIEW_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    LEFT_WORDS_FIELD_NUMBER: _ClassVar[int]
    verdict: Verdict
    terms: _containers.RepeatedCompositeFieldContainer[Term]
    rewrites: Rewrites
    people: _containers.RepeatedCompositeFieldContainer[Person]
    needs_review: bool
    warnings: _containers.RepeatedScalarFieldContainer[str]
    left_words: _containers.RepeatedCompositeFieldContainer[LeftWord]
    def __init__(self, verdict: _Optional[_Union[Verdict, str]] = ..., terms: _Optional[_Iterable[_Union[Term, _Mapping]]] = ..., rewrites: _Optional[_Union[Rewrites, _Mapping]] = ..., people: _Optional[_Iterable[_Union[Person, _Mapping]]] = ..., needs_review: bool = ..., warnings: _Optional[_Iterable[str]] = ..., left_words: _Optional[_Iterable[_Union[LeftWord, _Mapping]]] = ...) -> None: ...

class CheckResponse(_message.Message):
    __slots__ = ("findings", "neutral_style", "tagger")
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    NEUTRAL_STYLE_FIELD_NUMBER: _ClassVar[int]
    TAGGER_FIELD_NUMBER: _ClassVar[int]
    findings: _containers.RepeatedCompositeFieldContainer[Finding]
    neutral_style: str
    tagger: str
    def __init__(self, findings: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ..., neutral_style: _Optional[str] = ..., tagger: _Optional[str] = ...) -> None: ...

class CaptionRequest(_message.Message):
    __slots__ = ("language", "neutral_style", "segment", "ends")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    NEUTRAL_STYLE_FIELD_NUMBER: _ClassVar[int]
    SEGMENT_FIELD_NUMBER: _ClassVar[int]
    ENDS_FIELD_NUMBER: _ClassVar[int]
    language: str
    neutral_style: str
    segment: Segment
    ends: bool
    def __init__(self, language: _Optional[str] = ..., neutral_style: _Optional[str] = ..., segment: _Optional[_Union[Segment, _Mapping]] = ..., ends: bool = ...) -> None: ...

class CaptionResponse(_message.Message):
    __slots__ = ("final", "pending", "needs_review")
    FINAL_FIELD_NUMBER: _ClassVar[int]
    PENDING_FIELD_NUMBER: _ClassVar[int]
    NEEDS_REVIEW_FIELD_NUMBER: _ClassVar[int]
    final: str
    pending: str
    needs_review: bool
    def __init__(self, final: _Optional[str] = ..., pending: _Optional[str] = ..., needs_review: bool = ...) -> None: ...

class ScreenRequest(_message.Message):
    __slots__ = ("language", "text")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    language: str
    text: str
    def __init__(self, language: _Optional[str] = ..., text: _Optional[str] = ...) -> None: ...

class ScreenResponse(_message.Message):
    __slots__ = ("invariable_length",)
    INVARIABLE_LENGTH_FIELD_NUMBER: _ClassVar[int]
    invariable_length: int
    def __init__(self, invariable_length: _Optional[int] = ...) -> None: ...

class MineRequest(_message.Message):
    __slots__ = ("language", "sources", "translations", "parse", "subtree")
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    TRANSLATIONS_FIELD_NUMBER: _ClassVar[int]
    PARSE_FIELD_NUMBER: _ClassVar[int]
    SUBTREE_FIELD_NUMBER: _ClassVar[int]
    language: str
    sources: _containers.RepeatedScalarFieldContainer[str]
    translations: _containers.RepeatedScalarFieldContainer[str]
    parse: bool
    subtree: bool
    def __init__(self, language: _Optional[str] = ..., sources: _Optional[_Iterable[str]] = ..., translations: _Optional[_Iterable[str]] = ..., parse: bool = ..., subtree: bool = ...) -> None: ...

class GenderedWord(_message.Message):
    __slots__ = ("text", "gender")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    GENDER_FIELD_NUMBER: _ClassVar[int]
    text: str
    gender: _common_pb2.Gender
    def __init__(self, text: _Optional[str] = ..., gender: _Optional[_Union[_common_pb2.Gender, str]] = ...) -> None: ...

class Name(_message.Message):
    __slots__ = ("pair", "text", "start", "entity", "words")
    PAIR_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    ENTITY_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    pair: int
    text: str
    start: int
    entity: str
    words: _containers.RepeatedCompositeFieldContainer[GenderedWord]
    def __init__(self, pair: _Optional[int] = ..., text: _Optional[str] = ..., start: _Optional[int] = ..., entity: _Optional[str] = ..., words: _Optional[_Iterable[_Union[GenderedWord, _Mapping]]] = ...) -> None: ...

class MineResponse(_message.Message):
    __slots__ = ("wrong_language", "with_pronoun", "names", "pipelines", "workers")
    WRONG_LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    WITH_PRONOUN_FIELD_NUMBER: _ClassVar[int]
    NAMES_FIELD_NUMBER: _ClassVar[int]
    PIPELINES_FIELD_NUMBER: _ClassVar[int]
    WORKERS_FIELD_NUMBER: _ClassVar[int]
    wrong_language: _containers.RepeatedScalarFieldContainer[int]
    with_pronoun: _containers.RepeatedScalarFieldContainer[int]
    names: _containers.RepeatedCompositeFieldContainer[Name]
    pipelines: _containers.RepeatedScalarFieldContainer[str]
    workers: int
    def __init__(self, wrong_language: _Optional[_Iterable[int]] = ..., with_pronoun: _Optional[_Iterable[int]] = ..., names: _Optional[_Iterable[_Union[Name, _Mapping]]] = ..., pipelines: _Optional[_Iterable[str]] = ..., workers: _Optional[int] = ...) -> None: ...

class ListLanguagesRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListLanguagesResponse(_message.Message):
    __slots__ = ("languages",)
    LANGUAGES_FIELD_NUMBER: _ClassVar[int]
    languages: _containers.RepeatedCompositeFieldContainer[Language]
    def __init__(self, languages: _Optional[_Iterable[_Union[Language, _Mapping]]] = ...) -> None: ...

class Language(_message.Message):
    __slots__ = ("code", "name", "neutral_styles", "articles")
    CODE_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    NEUTRAL_STYLES_FIELD_NUMBER: _ClassVar[int]
    ARTICLES_FIELD_NUMBER: _ClassVar[int]
    code: str
    name: str
    neutral_styles: _containers.RepeatedScalarFieldContainer[str]
    articles: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, code: _Optional[str] = ..., name: _Optional[str] = ..., neutral_styles: _Optional[_Iterable[str]] = ..., articles: _Optional[_Iterable[str]] = ...) -> None: ...
