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
    __slots__ = ("corpus", "feminine_count", "masculine_count", "masculine_share")
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    FEMININE_COUNT_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_COUNT_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_SHARE_FIELD_NUMBER: _ClassVar[int]
    corpus: str
    feminine_count: int
    masculine_count: int
    masculine_share: float
    def __init__(self, corpus: _Optional[str] = ..., feminine_count: _Optional[int] = ..., masculine_count: _Optional[int] = ..., masculine_share: _Optional[float] = ...) -> None: ...

class CountResponse(_message.Message):
    __slots__ = ("prevalences",)
    PREVALENCES_FIELD_NUMBER: _ClassVar[int]
    prevalences: _containers.RepeatedCompositeFieldContainer[Prevalence]
    def __init__(self, prevalences: _Optional[_Iterable[_Union[Prevalence, _Mapping]]] = ...) -> None: ...

class Corpus(_message.Message):
    __slots__ = ("name", "language", "line_count", "word_count")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    LINE_COUNT_FIELD_NUMBER: _ClassVar[int]
    WORD_COUNT_FIELD_NUMBER: _ClassVar[int]
    name: str
    language: str
    line_count: int
    word_count: int
    def __init__(self, name: _Optional[str] = ..., language: _Optional[str] = ..., line_count: _Optional[int] = ..., word_count: _Optional[int] = ...) -> None: ...

class ListCorporaRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class ListCorporaResponse(_message.Message):
    __slots__ = ("corpora",)
    CORPORA_FIELD_NUMBER: _ClassVar[int]
    corpora: _containers.RepeatedCompositeFieldContainer[Corpus]
    def __init__(self, corpora: _Optional[_Iterable[_Union[Corpus, _Mapping]]] = ...) -> None: ...

class AddCorpusRequest(_message.Message):
    __slots__ = ("name", "language", "replace", "lines", "complete")
    NAME_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    REPLACE_FIELD_NUMBER: _ClassVar[int]
    LINES_FIELD_NUMBER: _ClassVar[int]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    name: str
    language: str
    replace: bool
    lines: _containers.RepeatedScalarFieldContainer[str]
    complete: bool
    def __init__(self, name: _Optional[str] = ..., language: _Optional[str] = ..., replace: bool = ..., lines: _Optional[_Iterable[str]] = ..., complete: bool = ...) -> None: ...

class AddCorpusResponse(_message.Message):
    __slots__ = ("corpus",)
    CORPUS_FIELD_NUMBER: _ClassVar[int]
    corpus: Corpus
    def __init__(self, corpus: _Optional[_Union[Corpus, _Mapping]] = ...) -> None: ...
