"""Speaks the sentences of `sayso benchmark` in each of its voices. It needs `pip install piper-tts`.

python -m benchmarks.benchmark_clips
"""

from __future__ import annotations

from pathlib import Path

import av
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from sayso.workflows.benchmark.items import VOICES, clip_path, sentences

_BITS_A_SECOND = 28_000
_MARGIN_SECONDS = 0.15


def _write(path: Path, samples: np.ndarray, rate: int) -> None:
    path.parent.mkdir(exist_ok=True)
    with av.open(str(path), "w") as file:
        stream = file.add_stream("libopus", 16_000, layout="mono", bit_rate=_BITS_A_SECOND)
        frame = av.AudioFrame.from_ndarray(
            np.pad(samples, round(_MARGIN_SECONDS * rate))[None], "flt", "mono"
        )
        frame.sample_rate = rate
        file.mux([*stream.encode(frame), *stream.encode(None)])


def main() -> None:
    for name in VOICES:
        weights = f"en/en_US/{name}/medium/en_US-{name}-medium.onnx"
        voice = PiperVoice.load(
            *(hf_hub_download("rhasspy/piper-voices", weights + end) for end in ("", ".json"))
        )
        for number, sentence in enumerate(sentences(), 1):
            samples = np.concatenate([each.audio_float_array for each in voice.synthesize(sentence)])
            _write(clip_path(name, number), 0.7 * samples, voice.config.sample_rate)


if __name__ == "__main__":
    main()
