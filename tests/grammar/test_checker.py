from concurrent.futures import ThreadPoolExecutor

import pytest

from sayso.errors import InputError, LanguageError
from sayso.results.finding import Verdict
from sayso.results.term import FormPair, Gender, Referent
from sayso_services.grammar.checker import Checker
from sayso_services.text.profiles import languages

FEMININE, MASCULINE, NEUTRAL = Gender


def test_languages_are_discovered():
    assert {"de", "es", "fr", "it"} <= set(languages())


def test_unknown_language_lists_the_known_ones():
    with pytest.raises(LanguageError, match="de, es, fr, hi, it"):
        Checker("xx")


def test_unknown_style_lists_the_languages_styles():
    with pytest.raises(InputError, match=r"\*in, :in"):
        Checker("de", "-e")


def test_wrong_language_has_no_terms_and_no_rewrites():
    finding = Checker("es").check("I was completely lost.", speaker=FEMININE)
    assert (finding.verdict, finding.terms, finding.rewrites) == (Verdict.WRONG_LANGUAGE, (), None)


def test_a_term_groups_its_words():
    [term] = Checker("es").check("Soy una muy buena profesora.").terms
    assert (term.text, term.start, term.gender) == ("una muy buena profesora", 4, FEMININE)
    assert (term.masculine, term.neutral) == ("un muy buen profesor", "une muy buene profesore")
    assert (term.head.feminine, term.head.masculine) == ("profesora", "profesor")
    assert [word.masculine for word in term.words] == ["un", "buen", "profesor"]


def test_the_head_of_an_invariable_noun_takes_in_its_article():
    [term] = Checker("it").check("Sono un'artista.").terms
    assert (term.text, term.head.feminine, term.head.masculine) == ("un'artista", "un'artista", "un artista")


@pytest.mark.parametrize(
    ("language", "text", "referent", "other"),
    [
        ("es", "Estamos cansados.", Referent.WE, "cansadas"),
        ("es", "Nosotros ganamos.", Referent.WE, "Nosotras"),
        ("es", "Usted es muy generoso.", Referent.YOU, "generosa"),
        ("fr", "Vous êtes prêt.", Referent.YOU, "prête"),
        ("fr", "Vous êtes prêts.", Referent.YOU, "prêtes"),
        ("fr", "Je t'ai vu.", Referent.YOU, "vue"),
        ("it", "Siamo stanchi.", Referent.WE, "stanche"),
        ("it", "Sei arrivato.", Referent.YOU, "arrivata"),
        ("de", "Du bist ein Held.", Referent.YOU, "eine Heldin"),
    ],
)
def test_we_and_you_are_listed_and_left_alone(language, text, referent, other):
    finding = Checker(language).check(text, speaker=FEMININE)
    assert [(term.referent, term.feminine) for term in finding.terms] == [(referent, other)]
    assert (finding.verdict, finding.rewrites.feminine) == (Verdict.UNMARKED, text)


@pytest.mark.parametrize(
    ("language", "text", "source"),
    [
        ("es", "Estaba perdido.", "I was lost."),
        ("es", "Quería ser médico.", "I wanted to be a doctor."),
        ("es", '"Estoy cansado."', "I'm tired."),
        ("it", "Sono cameriere.", "I'm a waiter."),
        ("it", "Pensava che fossi pazzo.", "She thought I was mad."),
    ],
)
def test_a_doubtful_term_needs_the_source(language, text, source):
    finding = Checker(language).check(text, speaker=FEMININE)
    assert [term.doubtful for term in finding.terms] == [True]
    assert (finding.verdict, finding.rewrites.feminine) == (Verdict.UNMARKED, text)
    assert Checker(language).check(text, source, FEMININE).verdict is Verdict.MISGENDERED


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("es", "Tom dijo: estoy cansado."),
        ("fr", "Je suis prêt, dit-il."),
        ("de", "Ich bin Arzt, sagte er."),
    ],
)
def test_speech_reported_without_quotation_marks_is_doubtful(language, text):
    assert [term.doubtful for term in Checker(language).check(text).terms] == [True]


def test_each_sentence_is_read_with_its_own_source():
    finding = Checker("es").check("Estaba roto. Estaba perdido.", "It was broken. I was lost.")
    assert finding.rewrites.feminine == "Estaba roto. Estaba perdida."


@pytest.mark.parametrize("declared", list(Gender))
def test_mixed_genders_are_wrong_for_everyone(declared):
    assert Checker("fr").check("Je suis un bonne actrice.", speaker=declared).verdict is Verdict.MISGENDERED


@pytest.mark.parametrize(
    ("language", "style", "masculine", "neutral"),
    [
        ("es", "-e", "Soy un buen amigo.", "Soy une buene amigue."),
        ("es", "x", "Soy el médico.", "Soy lx médicx."),
        ("es", "-@", "Soy un profesor.", "Soy un@ profesor@."),
        ("fr", "(e)", "Je suis un acteur heureux.", "Je suis un(e) acteur(rice) heureux(se)."),
        ("it", "ə", "Sono stato un attore.", "Sono statə unə attorə."),
        ("de", ":in", "Ich bin der neue Arzt.", "Ich bin der:die neue Ärzt:in."),
        ("de", "_in", "Ich bin ein guter Koch.", "Ich bin ein_e gute_r Köch_in."),
    ],
)
def test_neutral_styles_are_written_and_recognised(language, style, masculine, neutral):
    assert Checker(language, style).check(masculine).rewrites.neutral == neutral
    finding = Checker(language).check(neutral, speaker=NEUTRAL)
    assert (finding.verdict, finding.rewrites.masculine) == (Verdict.CONSISTENT, masculine)


@pytest.mark.parametrize(
    ("language", "masculine", "feminine"),
    [
        ("es", "ESTOY CANSADO", "ESTOY CANSADA"),
        ("es", "estoy  cansado\ny\u00a0harto", "estoy  cansada\ny\u00a0harta"),
        ("es", "estoy cansado estoy harto no sé", "estoy cansada estoy harta no sé"),
        ("es", "Soy alema\u0301n.", "Soy alemana."),
        ("fr", "J’e\u0301tais e\u0301tranger\u202f!", "J’e\u0301tais e\u0301trange\u0300re\u202f!"),
        ("fr", "J’étais le héros.", "J’étais l’héroïne."),
        ("it", "SONO UN AMICO", "SONO UN'AMICA"),
        ("it", "Sono uno\nstudente.", "Sono una\nstudentessa."),
        ("de", "ICH BIN EIN GUTER ARZT", "ICH BIN EINE GUTE ÄRZTIN"),
        ("de", "ich bin lehrer", "ich bin lehrerin"),
    ],
)
def test_typography_is_kept(language, masculine, feminine):
    rewrites = Checker(language).check(masculine).rewrites
    assert (rewrites.masculine, rewrites.feminine) == (masculine, feminine)


@pytest.mark.parametrize(
    ("language", "pair", "text", "feminine", "neutral"),
    [
        ("es", "perdida/perdido", "Perdido, perdidos.", "Perdida, perdidos.", "Perdide, perdidos."),
        ("es", "perdida/perdido", "Estaba perdido.", "Estaba perdida.", "Estaba perdide."),
        ("es", "jefa/jefe", "Soy el jefe.", "Soy la jefa.", "Soy le jefe."),
        ("es", "la capitana/el capitán", "Vino El Capitán.", "Vino La Capitana.", "Vino Le Capitane."),
        ("ro", "obosită/obosit", "Sunt obosit.", "Sunt obosită.", "Sunt obosită/obosit."),
    ],
)
def test_named_pairs(language, pair, text, feminine, neutral):
    checker = Checker(language, pairs=[FormPair.parse(pair)])
    finding = checker.check(text, speaker=FEMININE)
    assert (finding.verdict, len(finding.terms)) == (Verdict.MISGENDERED, 1)
    assert (finding.rewrites.feminine, finding.rewrites.neutral) == (feminine, neutral)
    assert checker.check(neutral, speaker=NEUTRAL).verdict is Verdict.CONSISTENT


def test_threads_share_a_checker():
    checker, texts = Checker("it"), [f"Sono arrivato alle {hour}." for hour in range(200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(checker.check, texts)) == list(map(checker.check, texts))
