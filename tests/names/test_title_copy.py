import pytest

from sayso_services.mining.title_copy import has_binary_pronoun, title_copies
from testkit.datasets import pud
from testkit.datasets.pud import TARGETS, is_found, is_kept


@pytest.mark.parametrize(
    ("source", "translation", "names"),
    [
        ("I saw Tom.", "J'ai vu Tom.", ["Tom"]),
        ("Ask Øystein and Łukasz.", "Demande à Øystein et à Łukasz.", ["Øystein", "Łukasz"]),
        ("It was Jean-Luc O'Neill.", "C'était Jean-Luc O’Neill.", ["Jean-Luc O'Neill"]),
        ("Call Ζωή or Дмитрий.", "Appelle Ζωή ou Дмитрий.", ["Ζωή", "Дмитрий"]),
        ("This is Ana's dog.", "C'est le chien d'Ana.", ["Ana"]),
        ("An Obama-era law.", "Une loi de l'ère Obama.", ["Obama"]),
        ("Read J. K. Rowling.", "Lis J. K. Rowling.", ["J. K. Rowling"]),
        ("Thank Tom. Mary left.", "Remercie Tom. Mary est partie.", ["Tom", "Mary"]),
        ("Thank Wei Zhang.", "Remercie Zhang Wei.", ["Wei", "Zhang"]),
        ("Tom likes Tom.", "Tom aime Tom.", ["Tom"]),
        ("Ask Tom.", "Demande à Tommy.", []),
        ("Ask Mary.", "Demande à Marie.", []),
        ("Don't use R2D2 or an iPhone.", "Don Juan usa R2D2 y un iPhone.", []),
    ],
)
def test_names(source, translation, names):
    found = title_copies(source, translation)
    assert [name.text for name in found] == names
    for name in found:
        assert source.startswith(name.text, name.source_start)
        assert translation.replace("’", "'").startswith(name.text, name.start)


@pytest.mark.parametrize(
    ("source", "has"),
    [("HE left.", True), ("It's hers.", True), ("She's here.", True), ("The shelf is theirs.", False)],
)
def test_binary_pronouns(source, has):
    assert has_binary_pronoun(source) is has


@pytest.mark.parametrize("language", TARGETS)
def test_names_that_a_translation_keeps_are_found(data, language):
    found = [
        is_found(text[start:end], title_copies(text, target.text))
        for (text, spans), target in zip(pud.person_spans(data), pud.treebank(data, language), strict=True)
        for start, end in spans
        if is_kept(text[start:end], target.text)
    ]
    assert len(found) > 300
    assert sum(found) >= 0.97 * len(found)
