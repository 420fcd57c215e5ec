"""New words of any length leave every line of a subtitle with words of its own."""

import random
import re

import pytest

from sayso import reword
from sayso.errors import InputError
from tests.support.subtitles import srt


def reworded(client, text, *wordings):
    blocks = client.check_file(text.encode(), "es", name="a.srt", speaker="f").blocks()
    keys = [
        part.key
        for block in blocks
        for line in block.lines
        for part in line.parts
        if not isinstance(part, str)
    ]
    return reword(
        text.encode(), dict(zip(dict.fromkeys(keys), wordings, strict=True)), name="a.srt"
    ).corrected_text


@pytest.mark.parametrize("seed", range(60))
def test_cues_stay_well_formed(text_client, seed):
    rng = random.Random(seed)
    words = [
        "Creo",
        "que",
        "soy",
        "el",
        "mejor",
        "nuevo",
        "médico" + rng.choice([".", " de aquí.", ", ¿no?"]),
    ]
    gaps = [rng.choice("  \n|") for _ in words[3:]]
    text = "Creo que soy" + "".join(gap + word for gap, word in zip(gaps, words[3:], strict=True))
    wording = " ".join(rng.choices(["la", "el", "mejor", "doctora", "jefa"], k=rng.randint(1, 6)))
    before = srt(*text.split("|"))
    try:
        after = reworded(text_client, before, wording)
    except InputError as error:
        assert "too short" in str(error) and len(wording.split()) < sum(gap != " " for gap in gaps)
        return
    lines = [
        (old, new)
        for old, new in zip(before.split("\n"), after.split("\n"), strict=True)
        if re.search("[a-z]", old)
    ]
    assert all(re.match(r"[\w¿]", new) and new == new.strip() for _, new in lines), (before, after)
    assert " ".join(new for _, new in lines) == " ".join(words).replace("el mejor nuevo médico", wording)


def test_a_line_keeps_its_other_words_and_tags(text_client):
    before = srt("<i>Sí</i>, soy un buen\nmédico.", "Ahora soy el", "primer ministro", "de <b>aquí</b>.")
    after = srt("<i>Sí</i>, soy\ndoctora.", "Ahora soy", "presidenta", "de <b>aquí</b>.")
    assert reworded(text_client, before, "doctora", "presidenta") == after
