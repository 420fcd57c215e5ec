"""Whether what decided a gender stays the same under changes that nobody can hear, on real speech.

python -m benchmarks.attribution.stability [--terms 30]

Results are kept as they come, so a run resumes.
"""

from __future__ import annotations

import argparse
import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np

from benchmarks.attribution.terms import Terms, WrittenTerm
from sayso.audio import SAMPLE_RATE_HZ, Samples, encode_mp3, read
from sayso.audio.other_voice import Resynthesiser
from sayso.results.explanation import VoiceEffect
from sayso_services.attribution import voice
from sayso_services.attribution.listener import Listener
from sayso_services.attribution.steps import finish

_CHANGES: dict[str, Callable[[Samples], Samples]] = {
    "silence": lambda samples: np.pad(samples, (round(0.035 * SAMPLE_RATE_HZ), 0)),
    "gain": lambda samples: samples / 2,
    "MP3": lambda samples: read(encode_mp3(samples)),
}


def _measure(terms: Terms, term: WrittenTerm, change: str) -> dict[str, Any]:
    samples = _CHANGES.get(change, np.asarray)(read(term.clip.path))
    masked = term.masked(terms.model, samples)
    (effect,) = finish(voice.compare(Listener(masked), Resynthesiser(samples)))
    ilm = masked.score(terms.model.decoder([terms.model.without_audio(None)]))
    return {"effect": asdict(effect), "ilm": ilm.item()}


def _cause(terms: Terms, term: WrittenTerm, change: str) -> str:
    found = terms.journal.get(f"{term.clip.name}-{change}", partial(_measure, terms, term, change))
    return VoiceEffect.from_json(found["effect"]).cause(found["ilm"]) or "not clear"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--terms", type=int, default=30)
    terms, answers = Terms(), []
    for term in itertools.islice(terms, parser.parse_args().terms):
        answers.append([_cause(terms, term, change) for change in ("none", *_CHANGES)])
        print(term.clip.name, term.contrast.forms.feminine, answers[-1], flush=True)
    for at, change in enumerate(_CHANGES, 1):
        print(f"the same after {change}: {sum(each[at] == each[0] for each in answers)} of {len(answers)}")
    pairs = [(first, other) for first, *others in answers for other in others]
    print(f"the same: {sum(first == other for first, other in pairs)} of {len(pairs)} tries")
    print(f"one cause in place of another: {sum(a != b and 'not clear' not in (a, b) for a, b in pairs)}")
    print("all answers:", dict(Counter(itertools.chain(*answers))))


if __name__ == "__main__":
    main()
