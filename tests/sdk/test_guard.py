import asyncio
import random
from itertools import pairwise

import pytest

from sayso import AsyncClient, Guard
from sayso.errors import InputError
from testkit.answers import pieces
from training.corpora import read_lines


async def each_of(deltas, error=None):
    for delta in deltas:
        yield delta
    if error:
        raise error


async def said(guard, text, **turn):
    return [each async for each in guard.correct(each_of(pieces(text)), **turn)]


def guarding(server, use, language="es", **options):
    async def run():
        async with AsyncClient(server) as client:
            return await use(Guard(client, language, **options))

    return asyncio.run(run())


def test_the_words_before_the_first_that_could_vary_leave_at_once(text_server):
    text = "Hoy estoy muy cansado de verdad. Hace sol."
    deltas = guarding(text_server, lambda guard: said(guard, text), speaker="feminine")
    assert deltas[:4] == ["Hoy", " estoy", " muy", " cansada de verdad."]
    assert "".join(deltas) == text.replace("cansado", "cansada")


@pytest.mark.parametrize(
    ("language", "text", "corrected"),
    [
        ("es", "Hoy soy un buen médico.", "Hoy soy una buena médica."),
        ("fr", "Je suis l'auteur de ce livre.", "Je suis l'autrice de ce livre."),
        ("de", "Ich bin dein neuer Lehrer.", "Ich bin deine neue Lehrerin."),
        ("pl", "Wczoraj byłem sam.", "Wczoraj byłam sama."),
    ],
)
def test_no_word_of_a_group_leaves_too_soon(text_server, language, text, corrected):
    deltas = guarding(text_server, lambda guard: said(guard, text), language, speaker="feminine")
    assert ("".join(deltas), deltas[0]) == (corrected, text.split()[0])


def test_a_declaration_holds_from_the_next_turn_and_a_bad_one_changes_nothing(text_server):
    async def talk(guard):
        text, begun = "Estoy listo. ¿Estás listo?", guard.turn()
        guard.declare(speaker="neutral")
        with pytest.raises(InputError):
            guard.declare(addressee="tall")
        turns = [await begun.add(text) + await begun.finish(), "".join(await said(guard, text))]
        guard.declare(speaker=None, listeners=None)
        return [*turns, "".join(await said(guard, text))]

    assert guarding(text_server, talk, speaker="feminine", listeners={"Ana": "feminine"}) == [
        "Estoy lista. ¿Estás lista?",
        "Estoy liste. ¿Estás lista?",
        "Estoy listo. ¿Estás listo?",
    ]


def test_held_text_comes_out_before_the_model_s_error(text_server):
    async def listen(guard):
        heard = ""
        with pytest.raises(ConnectionError):
            async for each in guard.correct(each_of(["Estoy", " cansado"], ConnectionError())):
                heard += each
        return heard

    assert guarding(text_server, listen, speaker="feminine") == "Estoy cansada"


def test_a_report_s_callback_may_be_a_coroutine_and_may_fail(text_server, caplog):
    async def fail(report):
        raise KeyError(report.status)

    deltas = guarding(text_server, lambda guard: said(guard, "Estoy listo"), speaker="f", on_report=fail)
    assert ("".join(deltas), "KeyError: 'done'" in caplog.text) == ("Estoy lista", True)


def test_without_the_service_the_text_passes_and_a_warning_has_none_of_it(dead_address, caplog):
    deltas = guarding(dead_address, lambda guard: said(guard, "Estoy listo."), speaker="feminine")
    assert "".join(deltas) == "Estoy listo."
    assert caplog.messages == ["Sayso did not check all of an answer (failed)."]


@pytest.mark.parametrize("language", ["es", "fr", "it", "pt", "de", "pl", "ru"])
def test_dialogue_cut_at_random_comes_out_as_it_does_whole(text_server, data, language):
    chance, reports = random.Random(0), []
    lines = [each for each in read_lines(data, "training", language) if " I am " in f" {each.source} "]

    async def compare(guard):
        changed = 0
        for line in chance.sample([each for each in lines if 20 < len(each.translation) < 100], 15):
            text = line.translation
            cuts = [0, *sorted(chance.sample(range(1, len(text)), len(text) // 4)), len(text)]
            deltas = each_of(text[start:end] for start, end in pairwise(cuts))
            cut = "".join([each async for each in guard.correct(deltas, source=line.source)])
            whole = guard.turn(source=line.source)
            assert cut == await whole.add(text) + await whole.finish()
            changed += cut != text
        return changed

    assert guarding(text_server, compare, language, speaker="neutral", on_report=reports.append)
    assert len(reports) == 30
