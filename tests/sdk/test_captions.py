import asyncio
import queue
import random
from itertools import groupby

import pytest

from sayso import AsyncClient, Caption, Check, Partial, Row
from sayso.errors import InputError, LanguageError
from sayso.live.captions import Captioner
from sayso_services.grammar.checker import Checker

SPEECH = (
    "Hola, soy un buen médico. Estoy muy cansado hoy. El Dr. Ruiz dice que estoy enfermo. ¿Estoy listo? Sí."
)
FEMININE = (
    "Hola, soy una buena médica. Estoy muy cansada hoy. El Dr. Ruiz dice que estoy enferma. ¿Estoy lista? Sí."
)


def captions(client, *texts):
    partials = [Partial(text, ends=number == len(texts)) for number, text in enumerate(texts, start=1)]
    return list(client.captions(partials, "es", speaker="feminine"))


def test_a_growing_text_ends_as_its_check_does(text_client):
    found = captions(text_client, *(SPEECH[:end] for end in range(1, len(SPEECH) + 1)))
    assert found[-1] == Caption(FEMININE, "")
    assert [FEMININE[len(final) :][:4] for final in dict.fromkeys(each.final for each in found)] == [
        "Hola",
        " Est",
        " El ",
        " ¿Es",
        " Sí.",
        "",
    ]


@pytest.mark.parametrize("revised", ["Estoy muy cansado.", "Yo estoy agotado,", "Estoy.", "estoy cansado"])
def test_a_revision_of_final_text_is_neither_shown_nor_repeated(text_client, revised):
    found = captions(text_client, "Estoy cansado.", "Estoy cansado. Soy", f"{revised} Soy médico.")
    assert found[1:] == [Caption("Estoy cansada.", " Soy"), Caption("Estoy cansada. Soy médica.", "")]


def test_final_text_never_changes_whatever_is_revised(text_client):
    rng = random.Random(0)
    for _ in range(40):
        words, texts = [], []
        for word in SPEECH.split():
            words.append(word)
            if rng.random() < 0.3:
                at = rng.randrange(len(words))
                words[at : at + rng.randint(0, 3)] = rng.sample(SPEECH.split(), rng.randint(0, 2))
            texts.append(" ".join(words))
        finals = [each.final for each in captions(text_client, *texts)]
        assert all(map(str.startswith, finals[1:], finals))


def test_each_caption_comes_before_the_next_partial_is_sent(text_client):
    partials = queue.SimpleQueue()
    stream = text_client.captions(iter(partials.get, None), "fr", speaker="feminine")
    for partial, caption in (
        (Partial("Je suis prêt", ends=True), Caption("Je suis prête", "")),
        (Partial("Oui"), Caption("", "Oui")),
    ):
        partials.put(partial)
        assert next(stream) == caption
    partials.put(None)
    assert not list(stream)


def test_asynchronous_partials(text_server):
    async def partials():
        yield Partial("Estaba perdido", "I was lost")

    async def main():
        async with AsyncClient(text_server) as client:
            return [each.text async for each in client.captions(partials(), "es", speaker="neutral")]

    assert asyncio.run(main()) == ["Estaba perdide"]


def test_failures_are_raised(text_client):
    with pytest.raises(LanguageError):
        list(text_client.captions([Partial("Hej")], "sv"))
    with pytest.raises(InputError, match="the limit is"):
        list(text_client.captions([Partial("a" * 20_001)], "es"))


def test_the_addressee_is_corrected_too(text_client):
    (caption,) = text_client.captions([Partial("¿Estás listo?", ends=True)], "es", addressee="feminine")
    assert caption == Caption("¿Estás lista?", "")


@pytest.mark.parametrize("sentence", ["Estoy solo un poco cansado.", "Estoy solo un poco.", SPEECH])
def test_no_word_goes_back_to_a_form_that_it_had(text_client, sentence):
    words = sentence.split()
    found = captions(text_client, *(" ".join(words[:end]) for end in range(1, len(words) + 1)), sentence)
    for at in range(len(words)):
        forms = [form for form, _ in groupby(each.text.split()[at] for each in found[at:])]
        assert len(forms) == len(set(forms)), forms
    assert found[-1].final == text_client.check(sentence, "es", speaker="feminine").corrected


@pytest.mark.parametrize("stop", [".", ""])
def test_an_utterance_that_never_ends_becomes_final_and_no_check_grows(stop):
    captioner, checker, sizes = Captioner("es"), Checker("es"), []
    said = f"y ayer fuimos al mercado pero ahora estoy muy cansado{stop} " * 400
    english = "And yesterday we went to the market but now I am very tired. " * 400
    for end in [*range(0, len(said), 90), len(said)]:
        partial = Partial(said[:end], english[: end * len(english) // len(said)])
        row = captioner.row(partial, Row("", None, "feminine"))
        caption = captioner.caption(partial, Check.of(row, checker.check_row(row), "es"))
        sizes.append(max(len(row.translation), len(row.source or ""), len(caption.pending)))
    assert (caption.text, max(sizes) < 2_000) == (said.replace("cansado", "cansada"), True)


def test_an_utterance_may_be_longer_than_one_text(text_client):
    sentence = "Hoy estoy muy cansado de todo esto. "
    found = captions(text_client, *(sentence * count for count in range(100, 800, 100)))
    assert found[-1] == Caption(sentence.replace("cansado", "cansada") * 700, "")


def test_a_doubt_in_final_text_is_told(text_client):
    assert [each.needs_review for each in captions(text_client, "Estaba cansado", "Estaba cansado.")] == [
        False,
        True,
    ]
