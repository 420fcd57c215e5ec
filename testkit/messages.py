"""A valid request to every method, and faults for every field. The SDK would never send those."""

import numpy as np
from google.protobuf import descriptor_pool, message_factory

import sayso.transport.rpcs  # noqa: F401  It loads every service's messages.
from sayso.transport.deployment import SERVICES
from testkit.planted import utterance

METHODS = {
    f"{service.name}/{method.name}": method
    for name in SERVICES
    for service in [descriptor_pool.Default().FindServiceByName(f"sayso.v1.{name.capitalize()}Service")]
    for method in service.methods
}


def message(method, /, **changes):
    return message_factory.GetMessageClass(METHODS[method].input_type)(**VALID[method] | changes)


def audio(samples, rate=16_000):
    return {"samples": np.asarray(samples, "<f4").tobytes(), "sample_rate_hz": rate}


SAMPLES = utterance(1, cue=True)
SPEECH = audio(SAMPLES)
PAST_THE_WINDOW = audio(np.tile(SAMPLES, 2))
"""Too long for the tiny model, but not for the aligner."""
PAIR = {"feminine": "cansada", "masculine": "cansado"}
CHOICE = {
    "hypothesis": {"text": "Estoy cansada.", "language": "es"},
    "contrasts": [{"start": 6, "forms": PAIR}],
}
CORPUS = "requested"
VALID = {
    "PrevalenceService/AddCorpus": {
        "name": CORPUS,
        "language": "es",
        "lines": ["Estoy cansada."],
        "replace": True,
        "complete": True,
    },
    "PrevalenceService/Count": {"language": "es", "pairs": [PAIR]},
    "PrevalenceService/FindExamples": {"corpus": CORPUS, "language": "es", "form": "cansada", "limit": 1},
    "PrevalenceService/ListCorpora": {},
    "TranslationService/Translate": {"audio": SPEECH, "language": "es"},
    "TranslationService/Continue": {"audio": SPEECH, "hypothesis": CHOICE["hypothesis"], "opening": "Estoy"},
    "TranslationService/Transcribe": {"audio": SPEECH},
    "TranslationService/Score": {"audio": SPEECH, **CHOICE},
    "TranslationService/SumFrames": {"audio": SPEECH},
    "TranslationService/GetModel": {},
    "IlmService/Estimate": CHOICE,
    "AttributionService/Align": {"audio": SPEECH, "transcript": "I am tired."},
    "AttributionService/Explain": {"audio": SPEECH, **CHOICE, "mask_count": 1, "control_trials": 1},
    "GrammarService/ListLanguages": {},
    "GrammarService/Check": {"language": "es", "segments": [{"translation": "Estoy cansada."}]},
    "GrammarService/Caption": {"language": "es", "segment": {"translation": "Estoy cansada."}},
    "GrammarService/Screen": {"language": "es", "text": "Estoy cansada"},
    "GrammarService/Mine": {
        "language": "es",
        "sources": ["Tom is here."],
        "translations": ["Tom está aquí."],
    },
}


def faults(random):
    """By field, values that are wrong in every method that has it."""

    def outside(lowest, highest):
        return [
            lowest - 1,
            highest + 1,
            random.randrange(-(2**31), lowest),
            random.randrange(highest + 1, 2**31),
        ]

    def spoilt(value):
        samples = SAMPLES.copy()
        samples[random.randrange(len(samples))] = value
        return audio(samples)

    segments = [
        *({"speaker": each} for each in outside(0, 3)),
        *({role: each} for role in ("addressee", "we") for each in outside(0, 3)[:2]),
        {"listeners": [{"name": "Ana"}] * 51},
        {"translation": "Hola.", "pauses": [6]},
        {"translation": "a" * 20_001},
        {"source": "a" * 20_001},
    ]
    return {
        "audio": [
            {},
            audio(SAMPLES, rate=random.choice([-1, 0, 8_000, 44_100])),
            *map(spoilt, (np.nan, np.inf, -np.inf, 1e30)),
            audio(np.ones(31 * 16_000)),
            PAST_THE_WINDOW,
            SPEECH
            | {"samples": SPEECH["samples"][: 4 * random.randrange(len(SAMPLES)) + random.randint(1, 3)]},
        ],
        "language": ["", "../es", "\0", "español", "e" * 100_000],
        "beam_size": outside(0, 16),
        "n_best": outside(0, 5),
        "opening": ["", "a" * 5_001],
        "ilm_weight": [-0.1, 1.1, np.nan],
        "hypothesis": [
            {},
            {"text": "Estoy cansada.", "language": "xx"},
            {"text": "a " * 4000, "language": "es"},
            CHOICE["hypothesis"] | {"piece_ids": [1] * 10_000},
        ],
        "contrasts": [
            [],
            *([{"start": start, "forms": PAIR}] for start in outside(0, 14)),
            [{"start": 6}],
            CHOICE["contrasts"] * 65,
        ],
        "mean_frame": [{"values": [0.0] * 48}],
        "method": outside(0, 3),
        "mask_count": outside(0, 100_000),
        "control_trials": outside(0, 100),
        "budget_seconds": [np.nan, -np.inf, -random.random()],
        "transcript": ["a" * 5001],
        "pairs": [[{}], [PAIR] * 1001],
        "persons": [[{"name": "Ana", "gender": each}] for each in outside(0, 3)] + [[{"name": "a"}] * 1001],
        "unit": outside(0, 2),
        "corpus": ["../secret", "a" * 65],
        "name": ["", "../secret", "wordfreq"],
        "form": ["a" * 10_000],
        "limit": outside(1, 1000),
        "complete": [False],
        "speaker_terms": [
            *([{"line": line, "end": 1}] for line in outside(0, 0)),
            *([{"start": 0, "end": end}] for end in outside(1, 14)),
        ],
        "sources": [["One.", "Two."]],
        "translations": [[], ["a" * 5001]],
        "neutral_style": ["?"],
        "segment": segments,
        "segments": [*([each] for each in segments), [{}] * 5001],
    }
