"""Requests that the SDK would never send get a refusal with a reason, and harm nothing."""

import grpc
import numpy as np
import pytest
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from sayso.v1 import attribution_pb2, grammar_pb2, ilm_pb2, prevalence_pb2, translation_pb2
from tests.support.planted import utterance


def audio(samples, rate=16_000):
    return {"samples": np.asarray(samples, "<f4").tobytes(), "sample_rate_hz": rate}


SPEECH = audio(utterance(1, cue=True))
PAIR = {"feminine": "cansada", "masculine": "cansado"}
CHOICE = {
    "hypothesis": {"text": "Estoy cansada.", "language": "es"},
    "contrasts": [{"start": 6, "forms": PAIR}],
}
VALID = {
    "TranslationService/Translate": (translation_pb2.TranslateRequest, {"audio": SPEECH, "language": "es"}),
    "TranslationService/Score": (translation_pb2.ScoreRequest, {"audio": SPEECH, **CHOICE}),
    "IlmService/Estimate": (ilm_pb2.EstimateRequest, CHOICE),
    "AttributionService/Explain": (attribution_pb2.ExplainRequest, {"audio": SPEECH, **CHOICE}),
    "PrevalenceService/Count": (prevalence_pb2.CountRequest, {"language": "es", "pairs": [PAIR]}),
    "GrammarService/Check": (
        grammar_pb2.CheckRequest,
        {"language": "es", "segments": [{"translation": "Sí."}]},
    ),
}
FAULTS = {
    "audio": [
        {},
        audio(utterance(1, cue=True), rate=44_100),
        audio([0.1, np.nan] * 8000),
        audio([1e30, 0] * 8000),
        audio(np.ones(31 * 16_000)),
        audio(utterance(1, cue=True, seconds=3)),  # Longer than the tiny model's window.
        {"samples": b"12345", "sample_rate_hz": 16_000},
    ],
    "language": ["", "../es", "xx"],
    "beam_size": [-1, 17],
    "n_best": [-1, 6],
    "hypothesis": [{}, {"text": "Estoy cansada.", "language": "xx"}, {"text": "a " * 4000, "language": "es"}],
    "contrasts": [[], [{"start": 99, "forms": PAIR}], [{"start": 6}], CHOICE["contrasts"] * 65],
    "mean_frame": [{"values": [0.0] * 48}],
    "method": [9],
    "mask_count": [-1, 100_001],
    "pairs": [[{}], [PAIR] * 1001],
    "unit": [9],
    "corpus": ["../secret"],
    "neutral_style": ["?"],
    "segments": [[{"speaker": 9}], [{"translation": "a" * 20_001}], [{}] * 5001],
}


def call(address, method, /, **changes):
    kind, fields = VALID[method]
    with grpc.insecure_channel(address) as channel:
        return list(channel.unary_stream(f"/sayso.v1.{method}")(kind(**fields | changes).SerializeToString()))


@pytest.mark.parametrize(
    ("method", "field"),
    [(method, field) for method, (kind, _) in VALID.items() for field in FAULTS if hasattr(kind(), field)],
)
def test_a_bad_field_is_an_invalid_argument_with_a_reason(server, method, field):
    for fault in FAULTS[field]:
        with pytest.raises(grpc.RpcError) as raised:
            call(server, method, **{field: fault})
        assert raised.value.code() is grpc.StatusCode.INVALID_ARGUMENT, raised.value.details()
        info = error_details_pb2.ErrorInfo()
        assert rpc_status.from_call(raised.value).details[0].Unpack(info)
        assert info.domain == "sayso"
        assert info.reason in ("BAD_INPUT", "BAD_AUDIO", "UNKNOWN_LANGUAGE", "UNKNOWN_NEUTRAL_STYLE")


@pytest.mark.parametrize("method", VALID)
def test_the_unchanged_request_is_answered(server, method):
    assert call(server, method)
