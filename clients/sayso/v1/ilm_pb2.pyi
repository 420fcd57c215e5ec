from sayso.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class MeanFrame(_message.Message):
    __slots__ = ("model", "values")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    values: _containers.RepeatedScalarFieldContainer[float]
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., values: _Optional[_Iterable[float]] = ...) -> None: ...

class EstimateRequest(_message.Message):
    __slots__ = ("hypothesis", "contrasts", "mean_frame")
    HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
    CONTRASTS_FIELD_NUMBER: _ClassVar[int]
    MEAN_FRAME_FIELD_NUMBER: _ClassVar[int]
    hypothesis: _common_pb2.Hypothesis
    contrasts: _containers.RepeatedCompositeFieldContainer[_common_pb2.Contrast]
    mean_frame: MeanFrame
    def __init__(self, hypothesis: _Optional[_Union[_common_pb2.Hypothesis, _Mapping]] = ..., contrasts: _Optional[_Iterable[_Union[_common_pb2.Contrast, _Mapping]]] = ..., mean_frame: _Optional[_Union[MeanFrame, _Mapping]] = ...) -> None: ...

class EstimateResponse(_message.Message):
    __slots__ = ("model", "preferences")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PREFERENCES_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    preferences: _containers.RepeatedCompositeFieldContainer[_common_pb2.Preference]
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., preferences: _Optional[_Iterable[_Union[_common_pb2.Preference, _Mapping]]] = ...) -> None: ...
