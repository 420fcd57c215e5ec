"""What Sayso is not sure of is left as it is, with a reason, and needs review if it may be wrong."""

import pytest

from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.checker import NO_SUBJECT, NOT_ENGLISH, Checker

FEMININE, MASCULINE, NEUTRAL = Gender


@pytest.mark.parametrize(
    ("language", "text", "source", "word", "doubt"),
    [
        ("es", "Estaba perdido.", None, "perdido", Doubt.SUBJECT),
        ("es", "Estaba aturdido.", "He was dazed. I was dazed.", "aturdido", Doubt.UNALIGNED),
        ("es", '"Estoy harto." "Y yo."', '"I\'m fed up." "Me too."', "harto", Doubt.QUOTED),
        ("it", "Mio padre disse: sono stanco.", None, "stanco", Doubt.REPORTED),
        ("es", "Aterrado.", None, "Aterrado", Doubt.UNSURE),
        ("es", "Mi padre me llamó preocupado.", None, "preocupado", Doubt.OBJECT),
        ("es", "Estoy zarambeado.", None, "zarambeado", Doubt.UNKNOWN_WORD),
    ],
)
def test_a_doubtful_term_has_its_reason_and_stays(language, text, source, word, doubt):
    finding = Checker(language).check(text, source, FEMININE)
    term = next(term for term in finding.terms if term.text == word)
    assert (term.doubtful, term.reason) == (True, doubt.value)
    assert (finding.verdict, finding.rewrites.feminine, finding.needs_review) == (
        Verdict.UNMARKED,
        text,
        True,
    )


@pytest.mark.parametrize(
    ("declared", "needed"), [(None, True), (FEMININE, True), (NEUTRAL, True), (MASCULINE, False)]
)
def test_review_is_needed_only_if_the_doubtful_term_may_be_wrong(declared, needed):
    assert Checker("es").check("Estaba perdido.", speaker=declared).needs_review is needed


def test_a_certain_term_has_no_reason():
    finding = Checker("es").check("Estoy perdido.", speaker=FEMININE)
    assert ([term.reason for term in finding.terms], finding.needs_review) == ([None], False)


def test_a_neutral_form_that_is_another_word_needs_review():
    finding = Checker("es").check("Estoy muerto y cansado.", speaker=NEUTRAL)
    assert (finding.rewrites.neutral, finding.needs_review) == ("Estoy muerto y cansade.", True)
    assert finding.terms[0].reason == Doubt.NEUTRAL_HOMONYM.value
    other_style = Checker("es", "x").check("Estoy muerto.", speaker=NEUTRAL)
    assert (other_style.rewrites.neutral, other_style.needs_review) == ("Estoy muertx.", False)


@pytest.mark.parametrize(
    ("source", "warning"),
    [("J'étais perdu dans la forêt et je ne savais pas quoi faire.", NOT_ENGLISH), ("Lost.", NO_SUBJECT)],
)
def test_a_source_that_is_no_evidence_counts_as_absent(source, warning):
    checker, text = Checker("es"), "Estaba perdido y estoy cansado."
    finding, without = checker.check(text, source, FEMININE), checker.check(text, None, FEMININE)
    assert (finding.rewrites, finding.warnings) == (without.rewrites, (warning,))
    assert [term.doubtful for term in finding.terms] == [True, False]
