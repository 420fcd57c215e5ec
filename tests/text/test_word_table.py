import random
import subprocess
import sys

import pytest

from sayso_services.text.word_table import WordTable, cached_table, pack
from testkit.processes import records, sayso

WORDS = {"gata": "gato", "niña": "niño", "ata": "", "a": "ata"}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_CACHE", str(folder := tmp_path / "cache"))
    return folder


@pytest.mark.parametrize("size", [0, 1, 9, 3000])
def test_a_table_answers_as_its_dictionary_does(size):
    rng = random.Random(size)

    def word():
        return "".join(rng.choices("abñé' 中", k=rng.randint(0, 6)))

    words = {word(): word() for _ in range(size)}
    table = WordTable(pack(words), pytest.fail)
    for each in [*words, *(word() for _ in range(3000)), "\ud800"]:
        assert table.get(each) == words.get(each)


def test_the_source_is_read_only_once(cache):
    cached_table("words", "simplemma", WORDS.copy)
    assert cached_table("words", "simplemma", pytest.fail).get("niña") == "niño"


@pytest.mark.parametrize("kept", [0, 3, 9, -1])
def test_a_file_that_was_cut_short_is_built_again(cache, kept):
    cached_table("words", "simplemma", WORDS.copy)
    (file,) = cache.iterdir()
    file.write_bytes((whole := file.read_bytes())[:kept])
    assert cached_table("words", "simplemma", WORDS.copy).get("gata") == "gato"
    assert file.read_bytes() == whole


@pytest.mark.parametrize("seed", range(60))
def test_a_damaged_file_of_the_right_length_gives_no_wrong_answer(cache, seed):
    rng, words = random.Random(seed), {f"w{n}": str(n) for n in range(100)}
    cached_table("words", "simplemma", words.copy)
    (file,) = cache.iterdir()
    whole = file.read_bytes()
    start = rng.choice([0, rng.randrange(len(whole))])
    length = min(rng.choice([1, 4, 100, len(whole)]), len(whole) - start)
    file.write_bytes(whole[:start] + rng.choice([bytes, rng.randbytes])(length) + whole[start + length :])
    table = cached_table("words", "simplemma", words.copy)
    assert {word: table.get(word) for word in words} == words
    assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file, and not a folder")
    assert cached_table("words", "simplemma", WORDS.copy).get("gata") == "gato"


@pytest.mark.slow
def test_after_the_cache_is_filled_a_check_adds_nothing_to_it(cache):
    subprocess.run([sys.executable, "-m", "sayso_services.grammar.fill_cache"], check=True)
    filled = set(cache.iterdir())
    arguments = ["--source", "I was lost.", "--translation", "Estaba perdido.", "--people", "--json"]
    assert records(sayso("check", "--to", "es", *arguments))[0]["verdict"] == "assumed"
    assert set(cache.iterdir()) == filled
