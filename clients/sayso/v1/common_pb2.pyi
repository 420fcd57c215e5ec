from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Gender(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    GENDER_UNSPECIFIED: _ClassVar[Gender]
    GENDER_FEMININE: _ClassVar[Gender]
    GENDER_MASCULINE: _ClassVar[Gender]
    GENDER_NEUTRAL: _ClassVar[Gender]
GENDER_UNSPECIFIED: Gender
GENDER_FEMININE: Gender
GENDER_MASCULINE: Gender
GENDER_NEUTRAL: Gender

class Audio(_message.Message):
    __slots__ = ("samples", "sample_rate_hz", "sha256")
    SAMPLES_FIELD_NUMBER: _ClassVar[int]
    SAMPLE_RATE_HZ_FIELD_NUMBER: _ClassVar[int]
    SHA256_FIELD_NUMBER: _ClassVar[int]
    samples: bytes
    sample_rate_hz: int
    sha256: bytes
    def __init__(self, samples: _Optional[bytes] = ..., sample_rate_hz: _Optional[int] = ..., sha256: _Optional[bytes] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ("name", "revision", "dtype", "architecture")
    NAME_FIELD_NUMBER: _ClassVar[int]
    REVISION_FIELD_NUMBER: _ClassVar[int]
    DTYPE_FIELD_NUMBER: _ClassVar[int]
    ARCHITECTURE_FIELD_NUMBER: _ClassVar[int]
    name: str
    revision: str
    dtype: str
    architecture: str
    def __init__(self, name: _Optional[str] = ..., revision: _Optional[str] = ..., dtype: _Optional[str] = ..., architecture: _Optional[str] = ...) -> None: ...

class Hypothesis(_message.Message):
    __slots__ = ("text", "language", "piece_ids", "piece_log_probs", "prompt")
    TEXT_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    PIECE_IDS_FIELD_NUMBER: _ClassVar[int]
    PIECE_LOG_PROBS_FIELD_NUMBER: _ClassVar[int]
    PROMPT_FIELD_NUMBER: _ClassVar[int]
    text: str
    language: str
    piece_ids: _containers.RepeatedScalarFieldContainer[int]
    piece_log_probs: _containers.RepeatedScalarFieldContainer[float]
    prompt: str
    def __init__(self, text: _Optional[str] = ..., language: _Optional[str] = ..., piece_ids: _Optional[_Iterable[int]] = ..., piece_log_probs: _Optional[_Iterable[float]] = ..., prompt: _Optional[str] = ...) -> None: ...

class FormPair(_message.Message):
    __slots__ = ("feminine", "masculine")
    FEMININE_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_FIELD_NUMBER: _ClassVar[int]
    feminine: str
    masculine: str
    def __init__(self, feminine: _Optional[str] = ..., masculine: _Optional[str] = ...) -> None: ...

class Contrast(_message.Message):
    __slots__ = ("start", "forms")
    START_FIELD_NUMBER: _ClassVar[int]
    FORMS_FIELD_NUMBER: _ClassVar[int]
    start: int
    forms: FormPair
    def __init__(self, start: _Optional[int] = ..., forms: _Optional[_Union[FormPair, _Mapping]] = ...) -> None: ...

class Preference(_message.Message):
    __slots__ = ("feminine_log_prob", "masculine_log_prob")
    FEMININE_LOG_PROB_FIELD_NUMBER: _ClassVar[int]
    MASCULINE_LOG_PROB_FIELD_NUMBER: _ClassVar[int]
    feminine_log_prob: float
    masculine_log_prob: float
    def __init__(self, feminine_log_prob: _Optional[float] = ..., masculine_log_prob: _Optional[float] = ...) -> None: ...
