"""A sentence is read the same inside a passage, under markup, and however the source is divided."""

import random

import pytest

from sayso.results.term import Gender
from sayso.text.markup import blank_brackets, blank_markup
from sayso.text.tokens import tokenize, words
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.checker import Checker
from sayso_services.text.profiles import languages
from tests.grammar.tables import CASES

FEMININE = Gender.FEMININE
SCENE = [
    ("The train left at seven.", "El tren salió a las siete."),
    ("It was raining over the whole valley.", "Llovía sobre todo el valle."),
    ("My brother carried the bags.", "Mi hermano llevaba las maletas."),
    ("We had no map.", "No teníamos mapa."),
    ("The road went up for hours.", "El camino subió durante horas."),
    ("Nobody said a word.", "Nadie dijo una palabra."),
    ("A dog barked somewhere.", "Un perro ladró en alguna parte."),
    ("The village had three houses and a church.", "El pueblo tenía tres casas y una iglesia."),
    ("Night fell quickly.", "La noche cayó deprisa."),
    ("A woman opened her door.", "Una mujer abrió su puerta."),
    ("She gave us bread and water.", "Nos dio pan y agua."),
    ("The fire was almost out.", "El fuego casi se había apagado."),
]
HIS = ("He was tired.", "Estaba cansado.")
MINE = ("I was lost.", "Estaba perdido.")
UNTRANSLATED = ["Well, you know how it is.", "Anyway.", "That is another story.", "I mean it."]


def fixed(language, text, source):
    return Checker(language).check(text, source, FEMININE).rewrites.feminine


@pytest.mark.parametrize("seed", range(60))
def test_a_source_with_two_more_sentences_misleads_nothing(seed):
    rng = random.Random(seed)
    pairs = rng.sample([*rng.choices(SCENE, k=31), HIS, MINE], 33)
    source, translation = map(list, zip(*pairs, strict=True))
    for extra in rng.sample(UNTRANSLATED, 2):
        source.insert(rng.randint(0, len(source)), extra)
    text = " ".join(translation)
    assert fixed("es", text, " ".join(source)) == text.replace("perdido", "perdida")


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Estaba cansado y estaba {}.", "He was tired. I was lost."),
        ("Estaba cansado. Estaba {}.", "He was tired, and I was lost."),
    ],
)
def test_sentences_may_be_merged_or_split(text, source):
    assert fixed("es", text.format("perdido"), source) == text.format("perdida")


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Estaba perdido cuando estaba cansado.", "When he was tired, I was lost."),
        ("Como estaba cansado, estaba perdido.", "I was lost because he was tired."),
    ],
)
def test_clauses_that_may_be_reordered_are_left_for_review(text, source):
    finding = Checker("es").check(text, source, FEMININE)
    assert finding.rewrites.feminine == text
    assert {term.text for term in finding.terms if term.needs_review} == {"perdido", "cansado"}


def test_where_the_alignment_is_unsure_nothing_is_guessed():
    finding = Checker("es").check("Estaba aturdido.", "He was dazed. I was dazed.", FEMININE)
    assert (finding.rewrites.feminine, finding.needs_review) == ("Estaba aturdido.", True)


def reports(language, text):
    """Speech that is reported without marks may go on, so it casts doubt on the next sentences."""
    return any(term.reason == Doubt.REPORTED.value for term in Checker(language).check(text).terms)


def plain_cases(language):
    """Those that are whole sentences, with a source, and that neither quote nor report."""
    return [
        (case.texts[Gender.MASCULINE], case.source)
        for case in CASES
        if case.language == language
        and case.source
        and case.template[-1] in ".।"
        and set('"«“„:(<').isdisjoint(case.template + case.source)
        and not reports(language, case.texts[Gender.MASCULINE])
    ]


@pytest.mark.parametrize("language", languages())
def test_a_sentence_is_read_the_same_inside_a_passage_or_flagged(language):
    rng, cases = random.Random(0), plain_cases(language)
    for _ in range(60):
        texts, sources = zip(*rng.sample(cases, 5), strict=True)
        alone = " ".join(fixed(language, *pair) for pair in zip(texts, sources, strict=True))
        whole = Checker(language).check(" ".join(texts), " ".join(sources), FEMININE)
        doubted = {word for term in whole.terms if term.needs_review for word in words(term.text)}
        pairs = zip(words(whole.rewrites.feminine), words(alone), strict=True)
        assert {inside for inside, own in pairs if inside != own} <= doubted


@pytest.mark.parametrize("language", languages())
def test_a_fixed_passage_changes_again_only_where_it_needed_review(language):
    rng, cases, checker = random.Random(1), plain_cases(language), Checker(language)
    for _ in range(60):
        text, source = map(" ".join, zip(*rng.sample(cases, 3), strict=True))
        text = rng.choice([text, " ".join(words(text)).replace("' ", "'")])
        source, gender = rng.choice([source, None]), rng.choice(list(Gender))
        once = (first := checker.check(text, source, gender)).rewrites.form(gender)
        twice = checker.check(once, source, gender).rewrites.form(gender)
        doubted = {word for term in first.terms if term.needs_review for word in words(term.text)}
        assert set(words(once)) - set(words(twice)) <= doubted


@pytest.mark.parametrize("language", languages())
def test_tags_and_sound_labels_change_nothing(language):
    rng = random.Random(2)
    for text, source in plain_cases(language):
        token = rng.choice([token for token in tokenize(text) if text[token.start - 1] == " "])
        word = text[token.start : token.end]
        noise = rng.choice(
            ["<i>{}</i>", '<font color="red">{}</font>', "{{\\i1}}{}", "(Applause) {}", "[♪] {}"]
        )
        noisy = text[: token.start] + noise.format(word) + text[token.end :]
        result = blank_brackets(blank_markup(fixed(language, noisy, source)))
        assert "".join(result.split()) == "".join(fixed(language, text, source).split()), noisy


def test_a_quotation_that_is_never_closed_hides_nothing_and_doubts_only_its_neighbours():
    text = "Mi padre dijo: «Estoy harto. Estoy cansado. Llovía. Hacía frío. Era tarde. Estoy perdido."
    terms = Checker("es").check(text).terms
    assert [(term.text, term.doubtful) for term in terms] == [("cansado", True), ("perdido", False)]


def test_a_quotation_may_close_with_another_kind_of_mark():
    text = 'Mon père a dit: «Je suis prêt." Je suis {}.'
    assert fixed("fr", text.format("parti"), None) == text.format("partie")
