"""The built-in corpus: wordfreq's lists of general language, which give shares but no counts."""

from __future__ import annotations

import wordfreq

from sayso.errors import LanguageError
from sayso.results.corpus import BUILT_IN_CORPUS, Corpus, Prevalence
from sayso.results.term import FormPair
from sayso.text.tokens import words

# For the other languages, wordfreq needs tokenizers that it doesn't install.
_LANGUAGES = sorted(wordfreq.available_languages().keys() - {"ja", "ko", "zh"})


def corpora() -> list[Corpus]:
    return [Corpus(BUILT_IN_CORPUS, language, None, None) for language in _LANGUAGES]


def prevalence(language: str, pair: FormPair) -> Prevalence:
    """The masculine form's share. The lists hold single words, so a phrase has none."""
    if language not in _LANGUAGES:
        raise LanguageError(
            f"{BUILT_IN_CORPUS} has no list for the language {language!r}; "
            "index a corpus of your own with `sayso corpus add`"
        )
    forms = words(pair.feminine), words(pair.masculine)
    if any(len(form) != 1 for form in forms):
        return Prevalence(BUILT_IN_CORPUS, None, None, None)
    feminine, masculine = (wordfreq.word_frequency(form[0], language) for form in forms)
    return Prevalence(BUILT_IN_CORPUS, None, None, Prevalence.share(feminine, masculine))
