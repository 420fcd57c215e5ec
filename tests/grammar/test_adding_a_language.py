"""A language is two files, and a fault in its data file is an error that names the key."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sayso_services
from sayso.errors import LanguageError
from sayso_services.grammar.data.schema import DataTable
from sayso_services.grammar.grammar import build_grammar
from sayso_services.grammar.romance.grammar import RomanceGrammar
from sayso_services.text.profiles import tomllib
from testkit.processes import records, sayso

ADDED = Path(__file__).with_name("added_language")
REWRITE = """
import json, sys
from sayso_services.grammar.checker import Checker
from sayso_services.grammar.tagger import tagging
tagging.LANGUAGES = ()  # As for a language that the tagger was not trained on.
print(json.dumps([Checker("pt").check(text).rewrites.feminine for text in sys.argv[1:]]))
"""


def test_two_files_add_a_language(tmp_path):
    package = shutil.copytree(Path(sayso_services.__file__).parent, tmp_path / "sayso_services")
    for name in ("pt.py", "pt.toml"):
        shutil.copy(ADDED / name, package / "grammar/languages")
    rewrites = {
        "Estou muito cansado e nervoso.": "Estou muito cansada e nervosa.",
        "Eu sou um professor.": "Eu sou uma professora.",
        "Fiquei assustado.": "Fiquei assustada.",
        "Fiquei parado.": "Fiquei parado.",
        "Ele está cansado.": "Ele está cansado.",
    }
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", REWRITE, *rewrites], env=environment)
    assert json.loads(output) == list(rewrites.values())


def test_one_profile_reaches_the_command_and_the_other_services(tmp_path):
    package = shutil.copytree(Path(sayso_services.__file__).parent, tmp_path / "sayso_services")
    shutil.copy(ADDED / "pt.py", package / "grammar/languages")
    keys = 'name = "Portuguese"\nscript = "Latin"\narticles = "o a"\nwhisper_prompt = "Bom, vou contar."\n'
    (package / "grammar/languages/pt.toml").write_text(keys + (ADDED / "pt.toml").read_text("utf-8"), "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    (listed,) = (
        each for each in records(sayso("languages", "--json", env=environment)) if each["code"] == "pt"
    )
    assert (listed["code"], listed["name"], listed["articles"]) == ("pt", "Portuguese", ["o", "a"])
    prompt = "from sayso_services.text.profiles import profile; print(profile('pt').whisper_prompt, end='')"
    assert subprocess.check_output([sys.executable, "-c", prompt], env=environment) == b"Bom, vou contar."


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("adverbs =", "adverbz =", "`words.adverbz` is not a known key; did you mean `adverbs`"),
        ("witnesses =", "witness =", "`verbs.conjugations.witness` is not a known key"),
        ("speech_verbs =", "colour =", "`colour` is not a known key; remove it"),
        ("forms =", "form =", "`lexicon.forms` is missing; is `form` a misspelling"),
        ("[phrases]", "[phrase]", "`phrases` is missing"),
        ('copulas = "ser"', 'copula = "ser"', "did you mean `copulas`"),
        ('adverbs = "muito"', 'adverbs = ["muito"]', "`words.adverbs` must be a string"),
        ('{ 1s = "me" }', '{ 4s = "me" }', "`words.clitics`: .*4s"),
    ],
)
def test_a_fault_in_the_data_file_is_named(right, wrong, message):
    data = tomllib.loads((ADDED / "pt.toml").read_text("utf-8").replace(right, wrong))
    with pytest.raises(LanguageError, match=f"^pt.toml: .*{message}"):
        build_grammar(RomanceGrammar, "pt", DataTable(data, "pt.toml"))
