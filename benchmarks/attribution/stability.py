"""Whether an explanation stays put under changes that nobody can hear, with whisper-small on real speech.

python -m benchmarks.attribution.stability [--split tuning|unseen] [--terms N] [--method voice|fast]...

Clips are split by a hash of their English. Results are kept as they come, so a run resumes.
"""

from __future__ import annotations

import argparse
import csv
import hashlib
import itertools
import statistics
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
from scipy.stats import spearmanr

from benchmarks.environment import Clip, Journal, arctic_clips, data_folder
from sayso.audio import SAMPLE_RATE_HZ, Samples, encode_mp3, read
from sayso.results.explanation import Method
from sayso.results.term import FormPair
from sayso_services.attribution import fast
from sayso_services.attribution.aligner import Aligner
from sayso_services.attribution.explain import ExplainOptions, explain, word_score
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish
from sayso_services.grammar.checker import Checker
from sayso_services.models.backends import load_model
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.translation.translator import TranslationTask, Translator

_LANGUAGE = "fr"
_CHANGES: dict[str, Callable[[Samples], Samples]] = {
    "silence": lambda samples: np.pad(samples, (SAMPLE_RATE_HZ // 40, 0)),
    "gain": lambda samples: samples / 2,
    "MP3": lambda samples: read(encode_mp3(samples)),
}


def clips(split: str) -> list[Clip]:
    """LibriSpeech's and ARCTIC's, in turn. Those that say "I am" or "I was" most often get a gender."""
    folder = data_folder() / "librispeech"
    with (folder / "clips.tsv").open(encoding="utf-8", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    readers = [Clip(row["id"], folder / f"{row['id']}.flac", row["text"].capitalize(), 0) for row in rows]
    mixed = filter(None, itertools.chain(*itertools.zip_longest(readers, arctic_clips())))
    own = [
        each
        for each in mixed
        if ("tuning", "unseen")[hashlib.sha256(each.text.encode()).digest()[0] % 2] == split
    ]
    return sorted(
        own, key=lambda each: not any(said in each.text.lower() for said in ("i am", "i'm", "i was"))
    )


class Trials:
    def __init__(self) -> None:
        self._model, self._journal = load_model("openai/whisper-small"), Journal("stability")
        self._aligner = Aligner("facebook/wav2vec2-base-960h", self._model.placement.device)

    def translated(self, split: str) -> Iterator[tuple[Clip, dict[str, Any]]]:
        """The clips whose translation has a term, each with its first."""
        found = (
            (clip, self._journal.get(clip.name, partial(self._translate, clip))) for clip in clips(split)
        )
        return ((clip, said) for clip, said in found if said["term"])

    def explained(self, clip: Clip, said: dict[str, Any], method: str, change: str) -> dict[str, Any]:
        work = partial(self._explain, clip, said, Method(method), change)
        return dict(self._journal.get(f"{clip.name}-{method}-{change}", work))

    def _translate(self, clip: Clip) -> dict[str, Any]:
        start = time.perf_counter()
        (translation,) = Translator(self._model).translate([TranslationTask(read(clip.path), _LANGUAGE)])
        seconds, best = (
            time.perf_counter() - start,
            next(iter(translation.hypotheses), Hypothesis("", _LANGUAGE)),
        )
        terms = [each for each in Checker(_LANGUAGE).check(best.text, clip.text).terms if each.marks_speaker]
        term = terms and (terms[0].start, terms[0].feminine, terms[0].masculine)
        return {
            "text": best.text,
            "prompt": best.prompt,
            "pieces": best.pieces,
            "term": term,
            "seconds": seconds,
        }

    def _explain(self, clip: Clip, said: dict[str, Any], method: Method, change: str) -> dict[str, Any]:
        """The translation is held fixed, so that every change explains the same choice."""
        samples, start = _CHANGES.get(change, np.asarray)(read(clip.path)), time.perf_counter()
        hypothesis = Hypothesis(said["text"], _LANGUAGE, said["prompt"], tuple(said["pieces"]))
        masked = MaskedModel(
            self._model, samples, hypothesis, [Contrast(said["term"][0], FormPair(*said["term"][1:]))]
        )
        words, options = self._aligner.align(samples, clip.text), ExplainOptions(method)
        if method is Method.FAST:  # Its flip test takes minutes, and changes no score.
            (saliency,) = finish(fast.saliency(masked, 0, options.budget()))
            return {
                "scores": [
                    word_score(saliency, word, masked.spectrogram.frame_seconds).score for word in words
                ]
            }
        (found,) = finish(explain(masked, options, words))
        assert found.voice
        own = {
            "scores": [word.score for word in found.words],
            "fate": found.fate,
            "is_clear": found.voice.is_clear,
        }
        return own | asdict(found.voice) | {"seconds": time.perf_counter() - start}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("tuning", "unseen"), default="tuning")
    parser.add_argument("--terms", type=int, default=15)
    parser.add_argument("--method", action="append", choices=("voice", "fast"))
    arguments, trials = parser.parse_args(), Trials()
    for method in arguments.method or ("voice", "fast"):
        ranks, originals, costs = [], [], []
        for clip, said in itertools.islice(trials.translated(arguments.split), arguments.terms):
            original, *others = (trials.explained(clip, said, method, each) for each in ("none", *_CHANGES))
            ranks.append([float(spearmanr(original["scores"], each["scores"])[0]) for each in others])
            originals.append(original)
            costs.append(original.get("seconds", 0) / said["seconds"])
            shown = {name: round(original[name], 2) for name in ("original", "changed") if name in original}
            print(
                method,
                clip.name,
                said["term"][1],
                np.round(ranks[-1], 2),
                shown,
                original.get("leading_word"),
                flush=True,
            )
        means = dict(zip(_CHANGES, np.mean(ranks, axis=0).round(2).tolist(), strict=True))
        print(f"{method}: {len(ranks)} terms; word ranks correlate at {np.mean(ranks):.2f}: {means}")
        if method == "voice":
            clear = [own for own, each in zip(ranks, originals, strict=True) if each["is_clear"]]
            print(f"  at {np.mean(clear):.2f} for the {len(clear)} that the voice clearly moves")
            top, chance = (
                sum(each[f"{name}_fifth_shift"] for each in originals) for name in ("top", "random")
            )
            print(f"  the top fifth moves the log-odds {top / chance:.2f}× as far as a random one")
            print(f"  lost: {sum(each['fate'] == 'lost' for each in originals)}")
            print(f"  × a translation's time: median {statistics.median(costs):.1f}, most {max(costs):.1f}")


if __name__ == "__main__":
    main()
