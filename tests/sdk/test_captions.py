import asyncio
import queue
import random

import pytest

from sayso import AsyncClient, Caption, Partial
from sayso.errors import InputError, LanguageError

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
        list(text_client.captions([Partial("Olá")], "pt"))
    with pytest.raises(InputError, match="the limit is"):
        list(text_client.captions([Partial("a" * 20_001)], "es"))


def test_the_addressee_is_corrected_too(text_client):
    (caption,) = text_client.captions([Partial("¿Estás listo?", ends=True)], "es", addressee="feminine")
    assert caption == Caption("¿Estás lista?", "")
