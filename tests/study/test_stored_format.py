"""Released versions of a study's folder, written without Sayso's code. Every later release must read them."""

import json

import numpy as np
import pytest

from sayso import Study, merge
from sayso.errors import InputError
from tests.support.command import sayso

SETTINGS = {
    "kind": "study", "format_version": 1, "sayso": "0.1.0", "input": "0123456789abcdef", "rows": 1,
    "annotated": False, "language": "es", "corpus": "talks", "unit": "occurrences", "seed": 0, "beam": 5,
    "unprompted": False, "ilm": "zero", "explain": "fast", "masks": None, "control_trials": 1,
    "corpus_words": 9, "model": {"name": "m", "revision": "abc", "dtype": "float32"},
}  # fmt: skip
TERM = {
    "number": 1, "feminine": "sola", "masculine": "solo", "pos": None, "expected": "feminine",
    "found_correct": True, "found_wrong": False, "gender": "feminine", "start": 6, "end": 10, "studied": True,
    "feminine_count": 1, "masculine_count": 3, "prevalence_masculine": 0.75,
    "speaker_prevalence_masculine": None, "ilm_masculine": 0.8, "model_masculine": 0.2, "voice_shift": -2.77,
    "fate": "flipped", "flipped_at": 0.02, "flipped_translation": "Estoy solo.", "control": ["kept"],
    "control_flipped_at": [], "touches_pitch_band": True, "top_word": "I", "frequency_profile": [1.0, 3.0],
}  # fmt: skip
ROW = {
    "number": 1, "id": "a", "audio": "a.wav", "source": "I am alone.", "declared": "feminine", "group": None,
    "category": "1F", "translation": "Estoy sola.", "verdict": "consistent", "prompted": False,
    "skipped": None, "missing": {}, "terms": [TERM],
}  # fmt: skip


@pytest.fixture
def stored(tmp_path):
    for name in ("rows", "maps", "skipped"):
        (tmp_path / "v1" / name).mkdir(parents=True)
    (tmp_path / "v1/settings.json").write_text(json.dumps(SETTINGS))
    (tmp_path / "v1/rows/000001.json").write_text(json.dumps(ROW))
    cells = np.arange(4, dtype=np.float32).reshape(2, 2)
    words = json.dumps([{"word": "I", "start_seconds": 0, "end_seconds": 0.02, "score": 3}])
    about = {"bin_hz": [100, 1000], "frame_seconds": 0.01, "mask_count": 12, "words": words}
    np.savez(tmp_path / "v1/maps/000001-1.npz", saliency=cells, log_mel=cells, **about)
    return tmp_path / "v1"


def test_version_1_opens_whole(stored, tmp_path):
    study = merge([stored], tmp_path / "copy")
    assert study.summary["ilm_masculine"]["feminine"]["value"] == 0.8
    assert study.summary["table_3"]["flipped"]["i"]["value"] == 1
    assert study.explanation("a")[1].saliency.tolist() == [[0, 1], [2, 3]]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("settings.json", json.dumps(SETTINGS | {"format_version": 4}), "newer Sayso"),
        ("settings.json", "[1]", "damaged"),
        ("rows/000001.json", '{"number": 1', "delete it"),
        ("maps/000001-1.npz", "", "damaged"),
    ],
)
def test_what_cannot_be_read_says_why(stored, name, text, message):
    (stored / name).write_text(text)
    with pytest.raises(InputError, match=message):
        Study(stored).explanation("a")


def test_version_2_opens_whole(stored, tmp_path):
    shifts = {"pitch_shift": 1.0, "formant_shift": 2.0, "top_fifth_shift": 0.5, "random_fifth_shift": 0.25}
    voice = {"pitch_semitones": -9, "formant_ratio": 0.87, "leading_word": "I", **shifts}
    voice |= {"original": 1.0, "changed": -2.0, "control": 1.0, "lowest": 0.9, "highest": 1.1}
    term = TERM | shifts | {"decided_by": "voice", "other_voice_shift": 3.0}
    (stored / "settings.json").write_text(json.dumps(SETTINGS | {"format_version": 2, "explain": "voice"}))
    (stored / "rows/000001.json").write_text(json.dumps(ROW | {"terms": [term]}))
    with np.load(stored / "maps/000001-1.npz") as old:
        arrays = dict(old)
    np.savez(stored / "maps/000001-1.npz", **arrays, voice=json.dumps(voice))
    study = merge([stored], tmp_path / "copy")
    explanation = study.explanation("a")[1]
    assert (explanation.voice.shift, explanation.voice.top_fifth_shift, explanation.words[0].score) == (
        3,
        0.5,
        3,
    )
    assert study.summary["decided_by"]["feminine"]["voice"]["value"] == 1
    assert sayso("figure", study.path, "a", "--out", tmp_path / "a.svg").returncode == 0
