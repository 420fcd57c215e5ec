"""Builds every table of the cache, as an image does: python -m sayso_services.grammar.fill_cache"""

import contextlib

from sayso_services.grammar.checker import Checker
from sayso_services.grammar.grammar import MissingDictionaryError
from sayso_services.text.profiles import languages

if __name__ == "__main__":
    for language in languages():
        with contextlib.suppress(MissingDictionaryError):
            Checker(language).preload()
