from sayso.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Outcome(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    OUTCOME_UNSPECIFIED: _ClassVar[Outcome]
    OUTCOME_TRANSLATED: _ClassVar[Outcome]
    OUTCOME_WRONG_LANGUAGE: _ClassVar[Outcome]
    OUTCOME_NO_SPEECH: _ClassVar[Outcome]
OUTCOME_UNSPECIFIED: Outcome
OUTCOME_TRANSLATED: Outcome
OUTCOME_WRONG_LANGUAGE: Outcome
OUTCOME_NO_SPEECH: Outcome

class TranslateRequest(_message.Message):
    __slots__ = ("audio", "language", "beam_size", "n_best", "unprompted", "instruction")
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    BEAM_SIZE_FIELD_NUMBER: _ClassVar[int]
    N_BEST_FIELD_NUMBER: _ClassVar[int]
    UNPROMPTED_FIELD_NUMBER: _ClassVar[int]
    INSTRUCTION_FIELD_NUMBER: _ClassVar[int]
    audio: _common_pb2.Audio
    language: str
    beam_size: int
    n_best: int
    unprompted: bool
    instruction: str
    def __init__(self, audio: _Optional[_Union[_common_pb2.Audio, _Mapping]] = ..., language: _Optional[str] = ..., beam_size: _Optional[int] = ..., n_best: _Optional[int] = ..., unprompted: bool = ..., instruction: _Optional[str] = ...) -> None: ...

class TranslateResponse(_message.Message):
    __slots__ = ("model", "outcome", "hypotheses", "no_speech_probability")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    OUTCOME_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESES_FIELD_NUMBER: _ClassVar[int]
    NO_SPEECH_PROBABILITY_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    outcome: Outcome
    hypotheses: _containers.RepeatedCompositeFieldContainer[_common_pb2.Hypothesis]
    no_speech_probability: float
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., outcome: _Optional[_Union[Outcome, str]] = ..., hypotheses: _Optional[_Iterable[_Union[_common_pb2.Hypothesis, _Mapping]]] = ..., no_speech_probability: _Optional[float] = ...) -> None: ...

class ContinueRequest(_message.Message):
    __slots__ = ("audio", "hypothesis", "opening", "beam_size", "n_best", "ilm_weight", "ilm_frame")
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
    OPENING_FIELD_NUMBER: _ClassVar[int]
    BEAM_SIZE_FIELD_NUMBER: _ClassVar[int]
    N_BEST_FIELD_NUMBER: _ClassVar[int]
    ILM_WEIGHT_FIELD_NUMBER: _ClassVar[int]
    ILM_FRAME_FIELD_NUMBER: _ClassVar[int]
    audio: _common_pb2.Audio
    hypothesis: _common_pb2.Hypothesis
    opening: str
    beam_size: int
    n_best: int
    ilm_weight: float
    ilm_frame: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, audio: _Optional[_Union[_common_pb2.Audio, _Mapping]] = ..., hypothesis: _Optional[_Union[_common_pb2.Hypothesis, _Mapping]] = ..., opening: _Optional[str] = ..., beam_size: _Optional[int] = ..., n_best: _Optional[int] = ..., ilm_weight: _Optional[float] = ..., ilm_frame: _Optional[_Iterable[float]] = ...) -> None: ...

class ContinueResponse(_message.Message):
    __slots__ = ("model", "hypotheses")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESES_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    hypotheses: _containers.RepeatedCompositeFieldContainer[_common_pb2.Hypothesis]
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., hypotheses: _Optional[_Iterable[_Union[_common_pb2.Hypothesis, _Mapping]]] = ...) -> None: ...

class TranscribeRequest(_message.Message):
    __slots__ = ("audio",)
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    audio: _common_pb2.Audio
    def __init__(self, audio: _Optional[_Union[_common_pb2.Audio, _Mapping]] = ...) -> None: ...

class TranscribeResponse(_message.Message):
    __slots__ = ("model", "transcript")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    transcript: str
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., transcript: _Optional[str] = ...) -> None: ...

class ScoreRequest(_message.Message):
    __slots__ = ("audio", "hypothesis", "contrasts")
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
    CONTRASTS_FIELD_NUMBER: _ClassVar[int]
    audio: _common_pb2.Audio
    hypothesis: _common_pb2.Hypothesis
    contrasts: _containers.RepeatedCompositeFieldContainer[_common_pb2.Contrast]
    def __init__(self, audio: _Optional[_Union[_common_pb2.Audio, _Mapping]] = ..., hypothesis: _Optional[_Union[_common_pb2.Hypothesis, _Mapping]] = ..., contrasts: _Optional[_Iterable[_Union[_common_pb2.Contrast, _Mapping]]] = ...) -> None: ...

class ScoreResponse(_message.Message):
    __slots__ = ("model", "preferences")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PREFERENCES_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    preferences: _containers.RepeatedCompositeFieldContainer[_common_pb2.Preference]
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., preferences: _Optional[_Iterable[_Union[_common_pb2.Preference, _Mapping]]] = ...) -> None: ...

class SumFramesRequest(_message.Message):
    __slots__ = ("audio",)
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    audio: _common_pb2.Audio
    def __init__(self, audio: _Optional[_Union[_common_pb2.Audio, _Mapping]] = ...) -> None: ...

class SumFramesResponse(_message.Message):
    __slots__ = ("model", "sum", "frame_count")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    SUM_FIELD_NUMBER: _ClassVar[int]
    FRAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    sum: _containers.RepeatedScalarFieldContainer[float]
    frame_count: int
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., sum: _Optional[_Iterable[float]] = ..., frame_count: _Optional[int] = ...) -> None: ...

class GetModelRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class GetModelResponse(_message.Message):
    __slots__ = ("model",)
    MODEL_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ...) -> None: ...
