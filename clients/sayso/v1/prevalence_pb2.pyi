from sayso.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Unit(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    UNIT_UNSPECIFIED: _ClassVar[Unit]
    UNIT_OCCURRENCES: _ClassVar[Unit]
    UNIT_LINES: _ClassVar[Unit]
UNIT_UNSPECIFIED: Unit
UNIT_OCCURRENCES: Unit
UNIT_LINES: Unit

class CountRequest(_message.Message):
    __slots__ = ("corpus", "language", "pairs", "unit")
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    UNIT_FIELD_NUMBER: _ClassVar[int]
    corpus: str
    language: str
    pairs: _containers.RepeatedCompositeFieldContainer[_common_pb2.FormPair]
    unit: Unit
    def __init__(self, corpus: _Optional[str] = ..., language: _Optional[str] = ..., pairs: _Optional[_Iterable[_Union[_common_pb2.FormPair, _Mapping]]] = ..., unit: _Optional[_Union[Unit, str]] = ...) -> None: ...

class Prevalence(_message.Message):
    __slots__ = ("corpus", "feminine_count", "masculine_count", "masculine_share", "speaker_feminine_count", "speaker_masculine_count", "speaker_masculine_share")
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    FEMININE_COUNT_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_COUNT_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_SHARE_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_FEMININE_COUNT_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_MASCULINE_COUNT_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_MASCULINE_SHARE_FIELD_NUMBER: _ClassVar[int]
    corpus: str
    feminine_count: int
    masculine_count: int
    masculine_share: float
    speaker_feminine_count: int
    speaker_masculine_count: int
    speaker_masculine_share: float
    def __init__(self, corpus: _Optional[str] = ..., feminine_count: _Optional[int] = ..., masculine_count: _Optional[int] = ..., masculine_share: _Optional[float] = ..., speaker_feminine_count: _Optional[int] = ..., speaker_masculine_count: _Optional[int] = ..., speaker_masculine_share: _Optional[float] = ...) -> None: ...

class CountResponse(_message.Message):
    __slots__ = ("prevalences",)
    PREVALENCES_FIELD_NUMBER: _ClassVar[int]
    prevalences: _containers.RepeatedCompositeFieldContainer[Prevalence]
    def __init__(self, prevalences: _Optional[_Iterable[_Union[Prevalence, _Mapping]]] = ...) -> None: ...

class FindExamplesRequest(_message.Message):
    __slots__ = ("corpus", "language", "form", "limit")
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    FORM_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    corpus: str
    language: str
    form: str
    limit: int
    def __init__(self, corpus: _Optional[str] = ..., language: _Optional[str] = ..., form: _Optional[str] = ..., limit: _Optional[int] = ...) -> None: ...

class Example(_message.Message):
    __slots__ = ("number", "text", "source", "marks_speaker")
    NUMBER_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    SOURCE_FIELD_NUMBER: _ClassVar[int]
    MARKS_SPEAKER_FIELD_NUMBER: _ClassVar[int]
    number: int
    text: str
    source: str
    marks_speaker: bool
    def __init__(self, number: _Optional[int] = ..., text: _Optional[str] = ..., source: _Optional[str] = ..., marks_speaker: bool = ...) -> None: ...

class FindExamplesResponse(_message.Message):
    __slots__ = ("examples",)
    EXAMPLES_FIELD_NUMBER: _ClassVar[int]
    examples: _containers.RepeatedCompositeFieldContainer[Example]
    def __init__(self, examples: _Optional[_Iterable[_Union[Example, _Mapping]]] = ...) -> None: ...

class Corpus(_message.Message):
    __slots__ = ("name", "language", "line_count", "word_count", "has_speaker_terms")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    LINE_COUNT_FIELD_NUMBER: _ClassVar[int]
    WORD_COUNT_FIELD_NUMBER: _ClassVar[int]
    HAS_SPEAKER_TERMS_FIELD_NUMBER: _ClassVar[int]
    name: str
    language: str
    line_count: int
    word_count: int
    has_speaker_terms: bool
    def __init__(self, name: _Optional[str] = ..., language: _Optional[str] = ..., line_count: _Optional[int] = ..., word_count: _Optional[int] = ..., has_speaker_terms: bool = ...) -> None: ...

class ListCorporaRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListCorporaResponse(_message.Message):
    __slots__ = ("corpora",)
    CORPORA_FIELD_NUMBER: _ClassVar[int]
    corpora: _containers.RepeatedCompositeFieldContainer[Corpus]
    def __init__(self, corpora: _Optional[_Iterable[_Union[Corpus, _Mapping]]] = ...) -> None: ...

class SpeakerTerm(_message.Message):
    __slots__ = ("line", "start", "end")
    LINE_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    END_FIELD_NUMBER: _ClassVar[int]
    line: int
    start: int
    end: int
    def __init__(self, line: _Optional[int] = ..., start: _Optional[int] = ..., end: _Optional[int] = ...) -> None: ...

class AddCorpusRequest(_message.Message):
    __slots__ = ("name", "language", "replace", "lines", "complete", "sources", "speaker_terms", "has_speaker_terms")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    SOURCES_FIELD_NUMBER: _ClassVar[int]
    SPEAKER_TERMS_FIELD_NUMBER: _ClassVar[int]
    HAS_SPEAKER_TERMS_FIELD_NUMBER: _ClassVar[int]
    name: str
    language: str
    replace: bool
    lines: _containers.RepeatedScalarFieldContainer[str]
    complete: bool
    sources: _containers.RepeatedScalarFieldContainer[str]
    speaker_terms: _containers.RepeatedCompositeFieldContainer[SpeakerTerm]
    has_speaker_terms: bool
    def __init__(self, name: _Optional[str] = ..., language: _Optional[str] = ..., replace: bool = ..., lines: _Optional[_Iterable[str]] = ..., complete: bool = ..., sources: _Optional[_Iterable[str]] = ..., speaker_terms: _Optional[_Iterable[_Union[SpeakerTerm, _Mapping]]] = ..., has_speaker_terms: bool = ...) -> None: ...

class AddCorpusResponse(_message.Message):
    __slots__ = ("corpus",)
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    corpus: Corpus
    def __init__(self, corpus: _Optional[_Union[Corpus, _Mapping]] = ...) -> None: ...
