"""Whether an explanation stays put under changes that nobody can hear, with whisper-small on real speech.

python -m benchmarks.attribution.stability [--split tuning|unseen]... [--terms N] [--method voice|fast]...

Results are kept as they come, so a run resumes.
"""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

import numpy as np
from scipy.stats import spearmanr
from torch import Tensor

from benchmarks.attribution.terms import SPLITS, Terms, WrittenTerm
from sayso.audio import SAMPLE_RATE_HZ, Samples, encode_mp3, read
from sayso.results.explanation import DEFAULT_CONTROL_TRIALS, SWAPPED_SHARE, Method
from sayso.results.saliency import top_frames
from sayso.text.fate import fate_of
from sayso_services.attribution import fast, voice
from sayso_services.attribution.aligner import Aligner
from sayso_services.attribution.explain import ExplainOptions, word_score
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish

Trial = dict[str, Any]

_CHANGES: dict[str, Callable[[Samples], Samples]] = {
    "silence": lambda samples: np.pad(samples, (SAMPLE_RATE_HZ // 40, 0)),
    "gain": lambda samples: samples / 2,
    "MP3": lambda samples: read(encode_mp3(samples)),
}


class Trials(Terms):
    def __init__(self) -> None:
        super().__init__()
        self._aligner = Aligner("facebook/wav2vec2-base-960h", self.model.placement.device)

    def explained(self, term: WrittenTerm, method: str) -> list[Trial]:
        """The recording, and then each change, without the steps that alter no word's score."""
        return [
            self.journal.get(
                f"{term.clip.name}-{method}-{change}", partial(self._explain, term, method, change)
            )
            for change in ("none", *_CHANGES)
        ]

    def fate_in_silence(self, term: WrittenTerm) -> str:
        """With nothing swapped, as a floor for the share of terms that are lost."""

        def decode() -> str:
            masked = term.masked(self.model, _CHANGES["silence"](read(term.clip.path)))
            return _fate_from_the_start(masked, masked.spectrogram.log_mel)

        return str(self.journal.get(f"{term.clip.name}-fate", decode))

    def _explain(self, term: WrittenTerm, method: str, change: str) -> Trial:
        samples = _CHANGES.get(change, np.asarray)(read(term.clip.path))
        masked, words = term.masked(self.model, samples), self._aligner.align(samples, term.clip.text)
        if method == Method.FAST:
            (saliency,) = finish(fast.saliency(masked, 0, ExplainOptions().budget()))
            return {
                "scores": [word_score(saliency, w, masked.spectrogram.frame_seconds).score for w in words]
            }
        (comparison,) = finish(voice.compare(masked, words))
        if change != "none":
            return {"scores": finish(comparison.swaps.word_shares())[:, 0].tolist()}
        found = finish(comparison.explain(0, DEFAULT_CONTROL_TRIALS))[0]
        swapped = comparison.swaps.swapped(top_frames(found.saliency, SWAPPED_SHARE))
        assert found.voice
        return asdict(found.voice) | {
            "scores": [word.score for word in found.words],
            "lengths": [word.end_seconds - word.start_seconds for word in found.words],
            "fate": found.fate,
            "fate_from_the_start": _fate_from_the_start(masked, swapped),
            "is_clear": found.voice.is_clear,
        }


def _fate_from_the_start(masked: MaskedModel, log_mel: Tensor) -> str:
    """By the whole model, free to reword what comes before the term."""
    (text,) = masked.decode(masked.encode([replace(masked.spectrogram, log_mel=log_mel).model_input()]))
    return fate_of(masked.hypothesis.text, text, *masked.forms[0])


def _ranks(trials: Sequence[Trial]) -> list[float]:
    return [float(spearmanr(trials[0]["scores"], each["scores"])[0]) for each in trials[1:]]


def _describe_voice(results: Sequence[Sequence[Trial]]) -> None:
    originals, clear = [each[0] for each in results], [each for each in results if each[0]["is_clear"]]
    print(f"  at {np.mean(list(map(_ranks, clear))):.2f} for the {len(clear)} that the voice clearly moves")
    by_length = [spearmanr(each["scores"], each["lengths"])[0] for each in originals]
    print(f"  with the words' lengths: {np.mean(by_length):.2f}")
    top, chance = (sum(each[f"{name}_fifth_shift"] for each in originals) for name in ("top", "random"))
    print(f"  the top fifth moves the log-odds {top / chance:.2f}× as far as a random one")
    print(f"  a word leads: {sum(bool(each['leading_word']) for each in originals)}")
    for key, how in (("fate", "from the term on"), ("fate_from_the_start", "from the start")):
        print(f"  lost when decoded {how}: {sum(each[key] == 'lost' for each in originals)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", action="append", choices=SPLITS)
    parser.add_argument("--terms", type=int, default=15)
    parser.add_argument("--method", action="append", choices=("voice", "fast"))
    arguments, trials = parser.parse_args(), Trials()
    for method, split in itertools.product(arguments.method or ("voice", "fast"), arguments.split or SPLITS):
        terms, results = list(itertools.islice(trials.of(split), arguments.terms)), []
        for term in terms:
            results.append(trials.explained(term, method))
            print(term.clip.name, term.contrast.forms.feminine, np.round(_ranks(results[-1]), 2), flush=True)
        means = np.mean(list(map(_ranks, results)), axis=0)
        each = ", ".join(f"{change} {mean:.2f}" for change, mean in zip(_CHANGES, means, strict=True))
        print(f"{method}, {split}, {len(terms)} terms: word ranks correlate at {means.mean():.2f}; {each}")
        if method == Method.VOICE:
            _describe_voice(results)
            print(f"  lost to silence alone: {sum(trials.fate_in_silence(term) == 'lost' for term in terms)}")


if __name__ == "__main__":
    main()
