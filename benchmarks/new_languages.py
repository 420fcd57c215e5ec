"""The speed of checks in Portuguese, Polish and Russian, and the wrong-language test against lingua's.

python -m benchmarks.new_languages [speed] [neighbours]

`speed` needs spaCy's pt_core_news_md, pl_core_news_md and ru_core_news_lg. `neighbours` takes real
sentences in each language from the translations that Django is published with.
"""

from __future__ import annotations

import gettext
import random
from pathlib import Path

import spacy

from benchmarks.environment import run_named, tatoeba
from benchmarks.measuring import resident_megabytes, seconds
from sayso import Client, Row
from sayso_services.text.language import is_wrong_language
from testkit.processes import serving

_PIPELINES = {"pt": "pt_core_news_md", "pl": "pl_core_news_md", "ru": "ru_core_news_lg"}
_NEIGHBOURS = {"pt": ("gl", "es"), "pl": ("cs", "sk"), "ru": ("uk", "be", "bg")}
_SENTENCES = 6000
_FEWEST_WORDS = 5


def _pipeline(name: str) -> spacy.Language:
    """conda-forge's Russian one asks for a lemmatiser that no longer installs, and is quicker without it."""
    return spacy.load(name, exclude=["lemmatizer"] if name.startswith("ru") else [])


def speed() -> None:
    """Each side has loaded its model, and has seen none of the sentences."""
    with serving("grammar") as grammar, Client(grammar.address) as client:
        for language, name in _PIPELINES.items():
            rows = random.Random(0).sample(
                [Row(text, source) for source, text in tatoeba(language)], _SENTENCES
            )
            before, pipeline = resident_megabytes(grammar.process.pid), _pipeline(name)
            client.check_many(rows[:2], language)
            own = seconds(lambda: client.check_many(rows, language))  # noqa: B023
            peer = seconds(lambda: list(pipeline.pipe(row.translation for row in rows)))  # noqa: B023
            grown = resident_megabytes(grammar.process.pid) - before
            print(
                f"{language}: {len(rows) / own:,.0f} a second; "
                f"{name} {len(rows) / peer:,.0f}; {peer / own:.1f}×; {grown:.0f} MB"
            )


def _django_sentences(language: str) -> list[str]:
    import django

    texts = set()
    for path in Path(django.__file__).parent.glob(f"**/locale/{language}/LC_MESSAGES/*.mo"):
        with path.open("rb") as file:
            texts |= {
                text for key, text in gettext.GNUTranslations(file)._catalog.items() if key and key != text
            }
    return sorted(
        text for text in texts if len(text.split()) >= _FEWEST_WORDS and not set("%<{`") & set(text)
    )


def neighbours() -> None:
    """lingua chooses among the target, its neighbours and English. It has no Galician."""
    from lingua import IsoCode639_1, LanguageDetectorBuilder

    for language, others in _NEIGHBOURS.items():
        codes = {
            each: getattr(IsoCode639_1, each.upper()) for each in (language, *others, "en") if each != "gl"
        }
        detector = LanguageDetectorBuilder.from_iso_codes_639_1(*codes.values()).build()
        sets = {f"{language}, Tatoeba": [text for _, text in tatoeba(language)]}
        for name, texts in (sets | {each: _django_sentences(each) for each in (language, *others)}).items():
            own = sum(is_wrong_language(text, language) for text in texts)
            detected = filter(None, map(detector.detect_language_of, texts))
            peer = sum(each.iso_code_639_1 != codes[language] for each in detected)
            print(
                f"{name} as {language}: of {len(texts):,}, "
                f"Sayso refuses {own / len(texts):.2%}; lingua {peer / len(texts):.2%}"
            )


if __name__ == "__main__":
    run_named(__doc__, speed, neighbours)
