"""Tells when a text is not in the language that it should be in.

Each word gives evidence for a rival language: how much more frequent it is there than in the expected one.
The text is wrong when the evidence for one rival adds up, or when a long stretch of it is English. With
little evidence, as in a short sentence, a name or a number, the text gets the benefit of the doubt.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat

from sayso.text.sentences import Span, split_sentences
from sayso.text.tokens import LONGEST_WORD, normal_form, words
from sayso_services.text.frequency import JointFrequencies, Zipf, frequencies
from sayso_services.text.profiles import languages, profile

_USUAL_RIVALS = ("en", "de", "es", "fr", "it", "pl", "pt", "nl")
"""Every text is held against these, which share one table. English comes first. A profile may name more."""

_UNLISTED: Zipf = 2.5
"""What a word counts as in a language whose list lacks it."""
_UNKNOWN_LANGUAGE: Zipf = 4.0
"""What every word counts as in a language without a list, so that only common English tells against it."""
_MOST_FROM_A_WORD = 2.5
_FROM_A_FOREIGN_WORD = 3.9
_FROM_A_SHARED_WORD = -0.1
_ENOUGH = 3.0
_ENOUGH_IN_A_STRETCH = 8.0
_STRETCH_SHARE = 0.4
_SHORTEST_FOREIGN_SENTENCE = 3
"""In words."""

_QUOTATION = re.compile(r'"[^"]{1,200}"|«[^«»]{1,200}»|[“„][^“„”]{1,200}[”“]')
_NAME = re.compile(r"(?<=[^.!?¿¡:\s] )[A-ZÀ-ÞĆŁŚŹŻЁА-Я][^\W\d_]+")
_SEVERAL_SENTENCES = re.compile(r"[.!?।\n]\s+\S")
_SCRIPTS = {"Cyrillic": re.compile("[\u0400-\u04ff]"), "Devanagari": re.compile("[\u0900-\u097f]")}
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff]")


def is_wrong_language(text: str, language: str) -> bool:
    """Whether `text` is clearly not in `language`, a primary subtag, or is largely in English."""
    script = _script(language)
    if script == "Latin" and not text.isascii() and _is_in_another_script(text):
        return True
    own = [word for word in _own_words(text) if len(word) <= LONGEST_WORD]
    if script in _SCRIPTS and _lacks_script(text, own, script):
        return True
    if sum(map(_strongest_evidence, own, repeat(language))) < _ENOUGH:
        return False
    evidence = [_evidence(word, language) for word in own]
    if max(map(sum, zip(*evidence, strict=True))) >= _ENOUGH:
        return True
    return _has_english_stretch([rivals[0] for rivals in evidence])


def foreign_sentences(text: str, language: str) -> list[Span]:
    """The sentences in another language, of a text that passes as a whole. A short one may be a title."""
    if not _SEVERAL_SENTENCES.search(text):
        return []
    unquoted = _QUOTATION.sub(lambda match: " " * len(match[0]), text)
    return [
        (start, end)
        for start, end in split_sentences(unquoted, language)
        if unquoted.count(" ", start, end) + 1 >= _SHORTEST_FOREIGN_SENTENCE
        and is_wrong_language(unquoted[start:end], language)
    ]


def zipf(word: str, language: str) -> Zipf:
    """How common a word is in a language that has a profile; 0 if it is rare."""
    return rival_frequencies(language).zipfs(word)[_rivals(language).index(language)]


@lru_cache(maxsize=64)
def _rivals(language: str) -> tuple[str, ...]:
    own = (language, *profile(language).neighbours.split()) if language in languages() else ()
    return tuple(dict.fromkeys((*_USUAL_RIVALS, *own)))


@lru_cache(maxsize=64)
def _script(language: str) -> str:
    return (
        "Latin" if language in _USUAL_RIVALS else profile(language).script if language in languages() else ""
    )


def _lacks_script(text: str, own: Sequence[str], script: str) -> bool:
    """Names and brands often keep their Latin letters, so only a text with none of the script is sure."""
    return not _SCRIPTS[script].search(text) and (
        sum(map(str.isalpha, own)) > 1 or _is_in_another_script(text)
    )


def _is_in_another_script(text: str) -> bool:
    foreign = len(_OTHER_SCRIPT.findall(text))
    return foreign > 3 and 2 * foreign > sum(map(str.isalpha, normal_form(text)))


def _own_words(text: str) -> list[str]:
    """The words outside names and quotations, which may be in any language."""
    unquoted = _QUOTATION.sub(" ", text)
    if 4 * len(unquoted) > len(text):
        text = unquoted
    has_names = not text[1:].islower() and not text.isupper()
    return words(_NAME.sub(" ", text) if has_names else text)


@lru_cache(maxsize=50_000)
def _strongest_evidence(word: str, language: str) -> float:
    """The most that `word` adds for any rival. Most texts are cleared by the sum of these alone."""
    return max(0.0, *_evidence(word, language))


@lru_cache(maxsize=50_000)
def _evidence(word: str, language: str) -> tuple[float, ...]:
    """How strongly `word` speaks for each rival, and last for any other. Below 0, it is for `language`."""
    rivals = _rivals(language)
    if not word.isalpha() and any(map(str.isdigit, word)):
        return (0.0,) * (len(rivals) + 1)
    zipfs = [each or _UNLISTED for each in rival_frequencies(language).zipfs(word)]
    if language in rivals or frequencies(language):
        own = zipfs[rivals.index(language)] if language in rivals else frequencies(language).zipf(word)
        leads = [each - (own or _UNLISTED) for each in zipfs]
    else:
        leads = [zipfs[0] - _UNKNOWN_LANGUAGE] + [0.0] * len(rivals[1:])
    most = _MOST_FROM_A_WORD
    capped = [most if lead > most else -most if lead < -most else lead for lead in leads]
    return (*capped, _unlisted_evidence(word, language))


def _unlisted_evidence(word: str, language: str) -> float:
    """For neighbours that wordfreq has no list of, such as Galician and Belarusian."""
    own = profile(language) if language in languages() else None
    if not own or not (own.foreign_letters or own.foreign_words):
        return 0.0
    is_listed = any(
        word == each or (each[0] == "-" and word.endswith(each[1:])) for each in own.foreign_words.split()
    )
    is_foreign = is_listed or not set(own.foreign_letters).isdisjoint(word)
    return _FROM_A_FOREIGN_WORD if is_foreign else _FROM_A_SHARED_WORD


def rival_frequencies(language: str = "en") -> JointFrequencies:
    return _joint_frequencies(_rivals(language))


_joint_frequencies = cache(JointFrequencies)


def _has_english_stretch(evidence: list[float]) -> bool:
    total, length = 0.0, 0
    for lead in evidence:
        total, length = (total + lead, length + 1) if total + lead > 0 else (0.0, 0)
        if total >= _ENOUGH_IN_A_STRETCH and lead > 0 and length >= _STRETCH_SHARE * len(evidence):
            return True
    return False
