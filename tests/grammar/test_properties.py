"""What must hold of any text, tried on the tables' sentences and on seeded jumbles of their words."""

import random
import sys
import unicodedata
from itertools import pairwise

import pytest

from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso.text.tokens import tokenize
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.checker import Checker
from sayso_services.text.profiles import languages, profile
from tests.grammar.tables import CASES, MARKED


def sentences(language):
    return [text for case in CASES if case.language == language for text in set(case.texts.values())]


@pytest.mark.parametrize(
    ("language", "style"),
    [(language, style) for language in languages() for style in profile(language).neutral_styles],
)
def test_a_rewrite_is_consistent_and_final(language, style):
    checker, cases = Checker(language, style), [case for case in MARKED if case.language == language]
    confirmed = []
    for case in cases[:: 1 if style == profile(language).neutral_styles[0] else 4]:
        for gender in Gender:
            first = checker.check(case.texts[Gender.MASCULINE], case.source, gender)
            again = checker.check(fixed := first.rewrites.form(gender), case.source, gender)
            assert again.rewrites.form(gender) == fixed
            is_homonym = any(term.reason == Doubt.NEUTRAL_HOMONYM.value for term in first.terms)
            assert again.needs_review if is_homonym else again.verdict is not Verdict.MISGENDERED, case
            confirmed.append(is_homonym or again.verdict is Verdict.CONSISTENT)
    assert sum(confirmed) >= 0.9 * len(confirmed)  # The tagger is less sure of some forms than of others.


@pytest.mark.parametrize("language", languages())
def test_decomposed_text_gives_the_same_rewrites(language):
    checker = Checker(language)
    for text in sorted(sentences(language))[::3]:
        composed, decomposed = checker.check(text), checker.check(unicodedata.normalize("NFD", text))
        for gender in Gender:
            assert unicodedata.normalize("NFC", decomposed.rewrites.form(gender)) == unicodedata.normalize(
                "NFC", composed.rewrites.form(gender)
            )


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("roles", [(), ("addressee", "we")])
def test_terms_are_ordered_spans_of_any_text(language, roles):
    checker, rng = Checker(language), random.Random(len(roles))
    others = dict.fromkeys(roles, Gender.FEMININE)
    texts = sorted(sentences(language))
    pieces = [[text[token.start : token.end] for token in tokenize(text)] for text in texts]
    for _ in range(300):
        runs = [piece[rng.randrange(len(piece)) :][: rng.randint(1, 5)] for piece in rng.choices(pieces, k=3)]
        text = rng.choice([" ", " ", "\n", "-"]).join(word for run in runs for word in run)
        text = rng.choice([str, str, str.upper, str.lower])(text)
        finding = checker.check(
            text, rng.choice([None, "I was alone.", "It was."]), rng.choice(list(Gender)), **others
        )
        for term in finding.terms:
            assert text[term.start : term.end] == term.text
            assert term.start <= term.head.start < term.head.end <= term.end
        assert all(one.end <= other.start for one, other in pairwise(finding.terms)), text


@pytest.mark.parametrize("text", ["", " \n", "...", '"', "«", "'", "\u0301", "-", "a" * 20_000])
@pytest.mark.parametrize("language", languages())
def test_text_without_words(language, text):
    assert Checker(language).check(text, text).verdict is Verdict.UNMARKED


def count_calls(checker, text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        checker.check(text, "I was there and " * (len(text) // 16))
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    ("language", "unit"),
    [
        ("es", "estaba cansado y "),
        ("es", "muy "),
        ("es", "soy alto, "),
        ("es", "cansado, "),
        ("fr", "je suis l'un des "),
        ("fr", "ne me "),
        ("it", "sono stato da solo "),
        ("de", "ich bin als ein guter "),
        ("de", "ich bin Arzt und "),
        ("de", "mich mir zum "),
        ("es", "Kai es médica y el profesor que está solo, "),
        ("fr", "Il est parti avec une des amies. "),
        ("de", "Kai ist Arzt und der Lehrer "),
        ("pt", "obrigado, o senhor "),
        ("pl", "byłem zmęczony i "),
        ("pl", "jestem sam pan "),
        ("ru", "я пришел и "),
        ("ru", "Кай врач, который устал, "),
        ("ru", "я умный сам меня "),
        ("de", "Kai sucht als Lehrer seine Tasche. "),
        ("hi", "मैं जा रहा था नहीं "),
        ("hi", "आप अच्छी लेखिका हैं और "),
    ],
)
@pytest.mark.slow
@pytest.mark.parametrize("people", [None, {"Kai": Gender.NEUTRAL, "there": None}])
def test_work_grows_in_line_with_length(language, unit, people):
    checker = Checker(language, people=people)
    checker.check(unit * 5)
    assert count_calls(checker, unit * 400) < 5 * count_calls(checker, unit * 100)
