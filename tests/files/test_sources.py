"""The English comes from a file of its own, however it is cut."""

import random

import pytest

from sayso.errors import InputError
from tests.support.subtitles import before_and_after, srt

PAIRS = [
    ("I was lost in the old town.", "Estaba perdid⟨o|a⟩ en el casco antiguo."),
    ("He was tired.", "Estaba cansado."),
    (
        "In 1998 the hospital had twelve doctors and only one telephone.",
        "En 1998 el hospital tenía doce médicos y un solo teléfono.",
    ),
    ("Why?", "¿Por qué?"),
    (
        "The train to Madrid left at night, and nobody came.",
        "El tren a Madrid salió de noche, y no vino nadie.",
    ),
]


def story(length, seed=0):
    rng = random.Random(seed)
    return [pair for _ in range(length // len(PAIRS)) for pair in rng.sample(PAIRS, len(PAIRS))]


def recut(sentences):
    """Each cue has the end of one sentence and the start of the next, and so is half a cue later."""
    halves = [(words[: len(words) // 2], words[len(words) // 2 :]) for words in map(str.split, sentences)]
    cues = zip([[], *(end for _, end in halves)], [*(start for start, _ in halves), []], strict=True)
    return [" ".join(end + start) for end, start in cues]


@pytest.mark.parametrize(
    "write",
    [
        lambda english: ("en.srt", srt(*english, start=10)),
        lambda english: ("en.srt", srt(*recut(english), start=9)),
        lambda english: ("en.srt", srt(*english, start=17)),
        lambda english: ("en.txt", "\n".join(english)),
        lambda english: ("en.txt", "\n".join(recut(english))),
        lambda english: ("en.txt", " ".join(english)),
    ],
    ids=["same cues", "other cues", "shifted times", "lines", "other lines", "one paragraph"],
)
def test_the_english_settles_who_is_meant(fix, write):
    english, spanish = zip(*story(300), strict=True)
    before, after = before_and_after(srt(*spanish, start=10))
    assert fix("a.srt", before, "feminine", source=write(english)).text == after


def test_another_files_english_is_refused(fix):
    with pytest.raises(InputError, match="matches neither by time nor by order"):
        fix(
            "a.srt",
            srt(*["Estaba perdido en el casco antiguo de la ciudad."] * 40),
            source=("en.txt", "No.\n" * 3),
        )


def test_an_hours_paragraph_is_corrected_with_its_source(text_client):
    english, spanish = (" ".join(side) for side in zip(*story(1500), strict=True))
    before, after = before_and_after(spanish)
    check = text_client.check(before, "es", source=english, speaker="feminine")
    assert (check.verdict, check.rewrites.feminine) == ("misgendered", check.corrected)
    outcomes = {
        new == wanted
        for old, new, wanted in zip(before.split(), check.corrected.split(), after.split(), strict=True)
        if new != old
    }
    assert outcomes == {True}
    assert (
        check.corrected.count("perdida") + sum(t.needs_review and t.text == "perdido" for t in check.terms)
        == 300
    )
    assert check.corrected.count("perdida") > 290
