from sayso.v1 import common_pb2 as _common_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Method(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    METHOD_UNSPECIFIED: _ClassVar[Method]
    METHOD_FAST: _ClassVar[Method]
    METHOD_REFERENCE: _ClassVar[Method]
    METHOD_VOICE: _ClassVar[Method]

class Fate(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    FATE_UNSPECIFIED: _ClassVar[Fate]
    FATE_KEPT: _ClassVar[Fate]
    FATE_FLIPPED: _ClassVar[Fate]
    FATE_LOST: _ClassVar[Fate]
METHOD_UNSPECIFIED: Method
METHOD_FAST: Method
METHOD_REFERENCE: Method
METHOD_VOICE: Method
FATE_UNSPECIFIED: Fate
FATE_KEPT: Fate
FATE_FLIPPED: Fate
FATE_LOST: Fate

class ExplainRequest(_message.Message):
    __slots__ = ("audio", "hypothesis", "contrasts", "method", "transcript", "seed", "mask_count", "beam_size", "budget_seconds", "control_trials", "stepwise_control")
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    HYPOTHESIS_FIELD_NUMBER: _ClassVar[int]
    CONTRASTS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    MASK_COUNT_FIELD_NUMBER: _ClassVar[int]
    BEAM_SIZE_FIELD_NUMBER: _ClassVar[int]
    BUDGET_SECONDS_FIELD_NUMBER: _ClassVar[int]
    CONTROL_TRIALS_FIELD_NUMBER: _ClassVar[int]
    STEPWISE_CONTROL_FIELD_NUMBER: _ClassVar[int]
    audio: _common_pb2.Audio
    hypothesis: _common_pb2.Hypothesis
    contrasts: _containers.RepeatedCompositeFieldContainer[_common_pb2.Contrast]
    method: Method
    transcript: str
    seed: int
    mask_count: int
    beam_size: int
    budget_seconds: float
    control_trials: int
    stepwise_control: bool
    def __init__(self, audio: _Optional[_Union[_common_pb2.Audio, _Mapping]] = ..., hypothesis: _Optional[_Union[_common_pb2.Hypothesis, _Mapping]] = ..., contrasts: _Optional[_Iterable[_Union[_common_pb2.Contrast, _Mapping]]] = ..., method: _Optional[_Union[Method, str]] = ..., transcript: _Optional[str] = ..., seed: _Optional[int] = ..., mask_count: _Optional[int] = ..., beam_size: _Optional[int] = ..., budget_seconds: _Optional[float] = ..., control_trials: _Optional[int] = ..., stepwise_control: bool = ...) -> None: ...

class Grid(_message.Message):
    __slots__ = ("bin_count", "frame_count", "values")
    BIN_COUNT_FIELD_NUMBER: _ClassVar[int]
    FRAME_COUNT_FIELD_NUMBER: _ClassVar[int]
    VALUES_FIELD_NUMBER: _ClassVar[int]
    bin_count: int
    frame_count: int
    values: bytes
    def __init__(self, bin_count: _Optional[int] = ..., frame_count: _Optional[int] = ..., values: _Optional[bytes] = ...) -> None: ...

class Spectrogram(_message.Message):
    __slots__ = ("log_mel", "bin_hz", "frame_seconds")
    LOG_MEL_FIELD_NUMBER: _ClassVar[int]
    BIN_HZ_FIELD_NUMBER: _ClassVar[int]
    FRAME_SECONDS_FIELD_NUMBER: _ClassVar[int]
    log_mel: Grid
    bin_hz: _containers.RepeatedScalarFieldContainer[float]
    frame_seconds: float
    def __init__(self, log_mel: _Optional[_Union[Grid, _Mapping]] = ..., bin_hz: _Optional[_Iterable[float]] = ..., frame_seconds: _Optional[float] = ...) -> None: ...

class WordScore(_message.Message):
    __slots__ = ("word", "start_seconds", "end_seconds", "score", "low", "high")
    WORD_FIELD_NUMBER: _ClassVar[int]
    START_SECONDS_FIELD_NUMBER: _ClassVar[int]
    END_SECONDS_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    word: str
    start_seconds: float
    end_seconds: float
    score: float
    low: float
    high: float
    def __init__(self, word: _Optional[str] = ..., start_seconds: _Optional[float] = ..., end_seconds: _Optional[float] = ..., score: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class BandScore(_message.Message):
    __slots__ = ("low_hz", "high_hz", "score", "low", "high")
    LOW_HZ_FIELD_NUMBER: _ClassVar[int]
    HIGH_HZ_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    LOW_FIELD_NUMBER: _ClassVar[int]
    HIGH_FIELD_NUMBER: _ClassVar[int]
    low_hz: float
    high_hz: float
    score: float
    low: float
    high: float
    def __init__(self, low_hz: _Optional[float] = ..., high_hz: _Optional[float] = ..., score: _Optional[float] = ..., low: _Optional[float] = ..., high: _Optional[float] = ...) -> None: ...

class VoiceStep(_message.Message):
    __slots__ = ("pitch_semitones", "formant_ratio", "log_odds")
    PITCH_SEMITONES_FIELD_NUMBER: _ClassVar[int]
    FORMANT_RATIO_FIELD_NUMBER: _ClassVar[int]
    LOG_ODDS_FIELD_NUMBER: _ClassVar[int]
    pitch_semitones: float
    formant_ratio: float
    log_odds: float
    def __init__(self, pitch_semitones: _Optional[float] = ..., formant_ratio: _Optional[float] = ..., log_odds: _Optional[float] = ...) -> None: ...

class VoiceEffect(_message.Message):
    __slots__ = ("pitch_semitones", "formant_ratio", "original", "changed", "control", "lowest", "highest", "pitch_shift", "formant_shift", "top_fifth_shift", "random_fifth_shift", "leading_word", "deviation", "steps", "bands")
    PITCH_SEMITONES_FIELD_NUMBER: _ClassVar[int]
    FORMANT_RATIO_FIELD_NUMBER: _ClassVar[int]
    ORIGINAL_FIELD_NUMBER: _ClassVar[int]
    CHANGED_FIELD_NUMBER: _ClassVar[int]
    CONTROL_FIELD_NUMBER: _ClassVar[int]
    LOWEST_FIELD_NUMBER: _ClassVar[int]
    HIGHEST_FIELD_NUMBER: _ClassVar[int]
    PITCH_SHIFT_FIELD_NUMBER: _ClassVar[int]
    FORMANT_SHIFT_FIELD_NUMBER: _ClassVar[int]
    TOP_FIFTH_SHIFT_FIELD_NUMBER: _ClassVar[int]
    RANDOM_FIFTH_SHIFT_FIELD_NUMBER: _ClassVar[int]
    LEADING_WORD_FIELD_NUMBER: _ClassVar[int]
    DEVIATION_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    BANDS_FIELD_NUMBER: _ClassVar[int]
    pitch_semitones: float
    formant_ratio: float
    original: float
    changed: float
    control: float
    lowest: float
    highest: float
    pitch_shift: float
    formant_shift: float
    top_fifth_shift: float
    random_fifth_shift: float
    leading_word: str
    deviation: float
    steps: _containers.RepeatedCompositeFieldContainer[VoiceStep]
    bands: _containers.RepeatedCompositeFieldContainer[BandScore]
    def __init__(self, pitch_semitones: _Optional[float] = ..., formant_ratio: _Optional[float] = ..., original: _Optional[float] = ..., changed: _Optional[float] = ..., control: _Optional[float] = ..., lowest: _Optional[float] = ..., highest: _Optional[float] = ..., pitch_shift: _Optional[float] = ..., formant_shift: _Optional[float] = ..., top_fifth_shift: _Optional[float] = ..., random_fifth_shift: _Optional[float] = ..., leading_word: _Optional[str] = ..., deviation: _Optional[float] = ..., steps: _Optional[_Iterable[_Union[VoiceStep, _Mapping]]] = ..., bands: _Optional[_Iterable[_Union[BandScore, _Mapping]]] = ...) -> None: ...

class Explanation(_message.Message):
    __slots__ = ("saliency", "fate", "flipped_at", "flipped_translation", "control", "frequency_profile", "touches_pitch_band", "words", "method", "mask_count", "control_flipped_at", "voice")
    SALIENCY_FIELD_NUMBER: _ClassVar[int]
    FATE_FIELD_NUMBER: _ClassVar[int]
    FLIPPED_AT_FIELD_NUMBER: _ClassVar[int]
    FLIPPED_TRANSLATION_FIELD_NUMBER: _ClassVar[int]
    CONTROL_FIELD_NUMBER: _ClassVar[int]
    FREQUENCY_PROFILE_FIELD_NUMBER: _ClassVar[int]
    TOUCHES_PITCH_BAND_FIELD_NUMBER: _ClassVar[int]
    WORDS_FIELD_NUMBER: _ClassVar[int]
    METHOD_FIELD_NUMBER: _ClassVar[int]
    MASK_COUNT_FIELD_NUMBER: _ClassVar[int]
    CONTROL_FLIPPED_AT_FIELD_NUMBER: _ClassVar[int]
    VOICE_FIELD_NUMBER: _ClassVar[int]
    saliency: Grid
    fate: Fate
    flipped_at: float
    flipped_translation: str
    control: _containers.RepeatedScalarFieldContainer[Fate]
    frequency_profile: _containers.RepeatedScalarFieldContainer[float]
    touches_pitch_band: bool
    words: _containers.RepeatedCompositeFieldContainer[WordScore]
    method: Method
    mask_count: int
    control_flipped_at: _containers.RepeatedScalarFieldContainer[float]
    voice: VoiceEffect
    def __init__(self, saliency: _Optional[_Union[Grid, _Mapping]] = ..., fate: _Optional[_Union[Fate, str]] = ..., flipped_at: _Optional[float] = ..., flipped_translation: _Optional[str] = ..., control: _Optional[_Iterable[_Union[Fate, str]]] = ..., frequency_profile: _Optional[_Iterable[float]] = ..., touches_pitch_band: bool = ..., words: _Optional[_Iterable[_Union[WordScore, _Mapping]]] = ..., method: _Optional[_Union[Method, str]] = ..., mask_count: _Optional[int] = ..., control_flipped_at: _Optional[_Iterable[float]] = ..., voice: _Optional[_Union[VoiceEffect, _Mapping]] = ...) -> None: ...

class Progress(_message.Message):
    __slots__ = ("stage", "done", "total")
    STAGE_FIELD_NUMBER: _ClassVar[int]
    DONE_FIELD_NUMBER: _ClassVar[int]
    TOTAL_FIELD_NUMBER: _ClassVar[int]
    stage: str
    done: int
    total: int
    def __init__(self, stage: _Optional[str] = ..., done: _Optional[int] = ..., total: _Optional[int] = ...) -> None: ...

class Attribution(_message.Message):
    __slots__ = ("spectrogram", "explanations", "alignment_failure")
    SPECTROGRAM_FIELD_NUMBER: _ClassVar[int]
    EXPLANATIONS_FIELD_NUMBER: _ClassVar[int]
    ALIGNMENT_FAILURE_FIELD_NUMBER: _ClassVar[int]
    spectrogram: Spectrogram
    explanations: _containers.RepeatedCompositeFieldContainer[Explanation]
    alignment_failure: str
    def __init__(self, spectrogram: _Optional[_Union[Spectrogram, _Mapping]] = ..., explanations: _Optional[_Iterable[_Union[Explanation, _Mapping]]] = ..., alignment_failure: _Optional[str] = ...) -> None: ...

class ExplainResponse(_message.Message):
    __slots__ = ("model", "progress", "attribution")
    MODEL_FIELD_NUMBER: _ClassVar[int]
    PROGRESS_FIELD_NUMBER: _ClassVar[int]
    ATTRIBUTION_FIELD_NUMBER: _ClassVar[int]
    model: _common_pb2.Model
    progress: Progress
    attribution: Attribution
    def __init__(self, model: _Optional[_Union[_common_pb2.Model, _Mapping]] = ..., progress: _Optional[_Union[Progress, _Mapping]] = ..., attribution: _Optional[_Union[Attribution, _Mapping]] = ...) -> None: ...

class AlignRequest(_message.Message):
    __slots__ = ("audio", "transcript")
    AUDIO_FIELD_NUMBER: _ClassVar[int]
    TRANSCRIPT_FIELD_NUMBER: _ClassVar[int]
    audio: _common_pb2.Audio
    transcript: str
    def __init__(self, audio: _Optional[_Union[_common_pb2.Audio, _Mapping]] = ..., transcript: _Optional[str] = ...) -> None: ...

class TimedWord(_message.Message):
    __slots__ = ("word", "start_seconds", "end_seconds")
    WORD_FIELD_NUMBER: _ClassVar[int]
    START_SECONDS_FIELD_NUMBER: _ClassVar[int]
    END_SECONDS_FIELD_NUMBER: _ClassVar[int]
    word: str
    start_seconds: float
    end_seconds: float
    def __init__(self, word: _Optional[str] = ..., start_seconds: _Optional[float] = ..., end_seconds: _Optional[float] = ...) -> None: ...

class AlignResponse(_message.Message):
    __slots__ = ("words",)
    WORDS_FIELD_NUMBER: _ClassVar[int]
    words: _containers.RepeatedCompositeFieldContainer[TimedWord]
    def __init__(self, words: _Optional[_Iterable[_Union[TimedWord, _Mapping]]] = ...) -> None: ...
