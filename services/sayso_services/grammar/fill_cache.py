"""Builds every table of the cache, as an image does: python -m sayso_services.grammar.fill_cache"""

from sayso_services.grammar.english.vocabulary import wordnet
from sayso_services.grammar.inflection.dictionary import Dictionary
from sayso_services.text.language import rival_frequencies
from sayso_services.text.profiles import languages

if __name__ == "__main__":
    rival_frequencies()
    wordnet()
    for language in languages():
        Dictionary(language)
