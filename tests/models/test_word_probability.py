import itertools
import math
import zlib

import pytest
import torch
from transformers import WhisperForConditionalGeneration

from sayso.errors import InputError
from sayso.results.term import FormPair
from sayso_services.models.hypothesis import Contrast, Fork, Hypothesis, locate
from sayso_services.models.preference import score_forks
from sayso_services.models.vocabulary import Vocabulary
from testkit.planted import utterance

SURFACES = ["", " professor", " la", "e", "ssa", "'", "."]
END, PROFESSOR, LA, E, SSA, APOSTROPHE, STOP = range(len(SURFACES))
TOY = Vocabulary([surface.encode() for surface in SURFACES], split=None, end=END)


def toy_distribution(seed, context):
    generator = torch.Generator().manual_seed(zlib.crc32(bytes([seed, *context])))
    return torch.randn(len(SURFACES), generator=generator, dtype=torch.float64).log_softmax(dim=0)


def brute_force(seed, context, word):
    """Spell out every continuation of four pieces, and add up those whose first word is `word`."""
    total = any_word = 0.0
    distributions = {}
    for pieces in itertools.product(range(len(SURFACES)), repeat=4):
        chance = 1.0
        for count, piece in enumerate(pieces):
            prefix = context + pieces[:count]
            if prefix not in distributions:
                distributions[prefix] = toy_distribution(seed, prefix).exp().tolist()
            chance *= distributions[prefix][piece]
        text = "".join(SURFACES[piece] or "$" for piece in pieces)
        any_word += chance * (text[0] in " .$")
        total += chance * any(text.startswith(f" {word}{after}") for after in " .$")
    return total / any_word


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("feminine", "masculine"),
    [
        ((PROFESSOR, E, SSA), (PROFESSOR, E)),  # One form begins the other.
        ((LA, PROFESSOR, SSA), (PROFESSOR,)),  # Several words, and unequal numbers of pieces.
        ((LA, APOSTROPHE, E), (LA,)),  # An apostrophe is no boundary.
    ],
)
def test_word_probabilities_equal_a_brute_force_sum(seed, feminine, masculine):
    def decoder(contexts):
        return torch.stack([toy_distribution(seed, context) for context in contexts[0]])[None]

    context = (LA, E)
    scored = score_forks(decoder, TOY, [Fork(context, feminine, masculine)])[0, 0].exp().tolist()
    expected = [brute_force(seed, context, TOY.spell(form).strip()) for form in (feminine, masculine)]
    assert scored == pytest.approx(expected, rel=1e-9)


def test_the_shorter_form_does_not_count_the_longer_in_a_real_network(whisper, cue_model):
    hypothesis = Hypothesis("Sono una professoressa.", "it")
    fork = locate(whisper, hypothesis, Contrast(9, FormPair("professoressa", "professore")))
    assert fork.feminine[: len(fork.masculine)] == fork.masculine
    window = whisper.spectrogram(utterance(1, cue=True)).model_input()
    scored = score_forks(whisper.decoder(whisper.encode([window])), whisper.vocabulary, [fork])[0, 0]

    network = WhisperForConditionalGeneration.from_pretrained(cue_model).requires_grad_(False)
    surfaces = whisper.vocabulary.surfaces
    ends = [
        n
        for n, s in enumerate(surfaces)
        if s[:1] and s[:1] in b' \t\n\v\f\r\x1c\x1d\x1e\x1f!"#%&()*,-./:;?@[\\]_{}'
    ]

    def following(pieces):
        return (
            network(window[None], decoder_input_ids=torch.tensor([pieces])).logits[0, -1].double().softmax(0)
        )

    def boundary(pieces):
        return following(pieces)[[*ends, whisper.vocabulary.end]].sum()

    for word, log_prob in zip((fork.feminine, fork.masculine), scored, strict=True):
        pieces = math.prod(following(fork.context + word[:n])[piece] for n, piece in enumerate(word))
        expected = pieces * boundary(fork.context + word) / boundary(fork.context)
        assert log_prob.item() == pytest.approx(expected.log().item(), abs=1e-3)
    assert scored[0] > scored[1] + 1


@pytest.mark.parametrize(
    ("text", "start", "forms", "expected"),
    [
        ("Estoy cansada.", 6, "cansada/cansado", (" Estoy", " cansada", " cansado")),
        ("Cansado estoy.", 0, "Cansada/Cansado", ("", " Cansada", " Cansado")),
        ("Je suis l'étudiante.", 10, "étudiante/étudiant", (" Je suis", " l'étudiante", " l'étudiant")),
        ("Hola. ¡Encantada!", 7, "Encantada/Encantado", (" Hola.", " ¡Encantada", " ¡Encantado")),
        ("Sono un professore", 5, "una prof/un prof", (" Sono", " una prof", " un prof")),
    ],
)
def test_a_fork_holds_whole_words(whisper, text, start, forms, expected):
    fork = locate(whisper, Hypothesis(text, "es"), Contrast(start, FormPair.parse(forms)))
    assert tuple(map(whisper.vocabulary.spell, (fork.context, fork.feminine, fork.masculine))) == expected


def test_the_models_own_pieces_are_scored_even_where_the_tokenizer_would_split_otherwise(whisper):
    letters = tuple(piece for letter in " Estoy cansada." for piece in whisper.vocabulary.split(letter))
    hypothesis = Hypothesis("Estoy cansada.", "es", pieces=letters)
    fork = locate(whisper, hypothesis, Contrast(6, FormPair("cansada", "cansado")))
    assert (fork.context, fork.feminine) == (whisper.lead("es") + letters[:6], letters[6:14])
    assert fork.masculine == whisper.vocabulary.split(" cansado")


@pytest.mark.parametrize("start", [-1, 15])
def test_an_offset_outside_the_text_is_refused(whisper, start):
    with pytest.raises(InputError, match="outside"):
        locate(whisper, Hypothesis("Estoy cansada.", "es"), Contrast(start, FormPair("a", "o")))
