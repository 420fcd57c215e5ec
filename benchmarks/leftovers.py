"""How often Whisper leaves ARCTIC sentences in English, without and with the second attempt.

python -m benchmarks.leftovers openai/whisper-small --dtype bfloat16
python -m benchmarks.leftovers openai/whisper-medium --dtype bfloat16 --every 4

The prompts were chosen on the even-numbered sentences, so only the odd ones are taken.
"""

import argparse
from collections import Counter
from functools import partial

import torch

from benchmarks.environment import Clip, Journal, arctic_clips
from sayso.audio import read
from sayso.text.tokens import words
from sayso_services.models.backends import load_model
from sayso_services.models.beam import DEFAULT_BEAM_SIZE
from sayso_services.models.hypothesis import Hypothesis, plan_search
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.text.language import is_wrong_language
from sayso_services.translation.translator import is_usable_retry

LANGUAGES = ("es", "fr", "it")


def untranslated(output: str, english: str) -> bool:
    """A measure that owes nothing to Sayso's language test: over half of the words are the source's."""
    said, source = words(output), set(words(english))
    return 2 * sum(word in source for word in said) > len(said)


def decode(model: SpeechModel, journal: Journal, clip: Clip, prompts: dict[str, str]) -> dict[str, str]:
    if not prompts:
        return {}
    spectrogram, kept = model.spectrogram(read(clip.path)), journal.path(clip.name, ".pt")
    if not kept.exists():
        torch.save(model.encode([spectrogram.model_input()])[0].clone(), kept)
    searches = [plan_search(model, *each, DEFAULT_BEAM_SIZE, spectrogram.seconds) for each in prompts.items()]
    found = model.search([torch.load(kept)] * len(searches), searches)
    return {
        to: model.vocabulary.spell(best.pieces).strip() for to, (best, *_) in zip(prompts, found, strict=True)
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--every", type=int, default=1, help="take every Nth of those sentences")
    parser.add_argument("--dtype", default="float32")
    arguments = parser.parse_args()
    model = load_model(arguments.model, Placement.parse("auto", arguments.dtype))
    journal = Journal(f"leftovers/{model.checkpoint.revision}-{arguments.dtype}")
    counts: dict[str, Counter[str]] = {}
    for clip in (clip for clip in arctic_clips() if clip.sentence_number % (2 * arguments.every) == 1):
        first = journal.get(clip.name, partial(decode, model, journal, clip, dict.fromkeys(LANGUAGES, "")))
        prompts = {to: model.prompt(to) for to in LANGUAGES if is_wrong_language(first[to], to)}
        second = journal.get(f"{clip.name}-prompted", partial(decode, model, journal, clip, prompts))
        for to in LANGUAGES:
            final = (
                second[to]
                if to in second and is_usable_retry(Hypothesis(second[to], to, prompts[to]))
                else first[to]
            )
            for group in (to, "all"):
                counts.setdefault(group, Counter()).update(
                    {
                        "outputs": 1,
                        "untranslated before": untranslated(first[to], clip.text),
                        "untranslated after": untranslated(final, clip.text),
                        "wrong_language before": is_wrong_language(first[to], to),
                        "wrong_language after": is_wrong_language(final, to),
                    }
                )
    for group in (*LANGUAGES, "all"):
        print(f"{group:9}", ", ".join(f"{name} {count:d}" for name, count in counts[group].items()))


if __name__ == "__main__":
    main()
