import pytest

from sayso.results.term import FormPair
from sayso_services.grammar.checker import Checker
from sayso_services.models.backends import load_model
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.text.profiles import languages
from sayso_services.translation import encoder_cache
from sayso_services.translation.translator import ScoringTask, TranslationTask, Translator, is_usable_retry
from testkit.planted import utterance
from testkit.processes import eventually

SPEECH = utterance(1, cue=True)


@pytest.fixture
def model(cue_model):
    """The tiny Whisper, with a count of the items that its encoder has seen."""
    model = load_model(str(cue_model))
    model.passes = []
    first_layer = model._network.model.encoder.conv1
    first_layer.register_forward_hook(lambda _, inputs, __: model.passes.extend(inputs[0]))
    return model


def test_translation_a_second_attempt_the_transcript_and_all_scores_take_one_encoder_pass(model):
    translator = Translator(model)
    best = translator.translate([TranslationTask(SPEECH, "fr")])[0].hypotheses[0]
    translator.translate([TranslationTask(SPEECH.copy(), "en")])
    contrasts = [Contrast(8, FormPair("contente", "content")), Contrast(20, FormPair("prête", "prêt"))]
    (scores,) = translator.score([ScoringTask(SPEECH, best, contrasts)])
    assert best.prompt
    assert scores.shape == (2, 2)
    assert len(model.passes) == 1


def test_what_was_heard_is_soon_forgotten(model, monkeypatch):
    monkeypatch.setattr(encoder_cache, "_KEPT_SECONDS", 0.01)
    cache = encoder_cache.EncoderCache(model)
    eventually(lambda: cache.encode([SPEECH]) and len(model.passes) > 1)


def test_silence_never_reaches_the_model(model):
    assert not Translator(model).translate([TranslationTask(0 * SPEECH, "es")])[0].hypotheses
    assert not model.passes


def test_the_prompt_conditions_scoring(model):
    prompted = Translator(model).translate([TranslationTask(SPEECH, "fr")])[0].hypotheses[0]
    bare = Hypothesis(prompted.text, "fr", "", prompted.pieces)
    contrasts = [Contrast(8, FormPair("contente", "content"))]
    under_prompt, without = Translator(model).score(
        [ScoringTask(SPEECH, h, contrasts) for h in (prompted, bare)]
    )
    assert under_prompt[0, 0].item() == pytest.approx(prompted.log_probs[2], abs=0.02)
    assert without[0, 0].item() != pytest.approx(prompted.log_probs[2], abs=0.02)


@pytest.mark.parametrize("language", languages())
def test_no_prompt_marks_anyones_gender(model, language):
    finding = Checker(language).check(model.prompt(language), "I, we, you.")
    assert len(model.prompt(language)) > 100
    assert (finding.verdict, finding.terms) == ("unmarked", ())


@pytest.mark.parametrize(
    ("attempt", "mended"),
    [
        ("Je ne le savais pas du tout.", True),
        ("Je lui disais qu'il n'y avait pas le temps.", False),
        ("I did not know that at all.", False),
    ],
)
def test_an_echo_of_the_prompt_is_no_translation(model, attempt, mended):
    assert is_usable_retry(Hypothesis(attempt, "fr", model.prompt("fr"))) is mended
