"""Finds names by their capitals. Nothing here knows or guesses a name's gender."""

from __future__ import annotations

from collections.abc import Callable, Container

from sayso_services.grammar.people.english import NOT_PEOPLE
from sayso_services.grammar.people.mention import Kind, Mention, Personhood
from sayso_services.grammar.sentence import Sentence

_LONGEST_NAME = 8


def name_at(
    sentence: Sentence, index: int, declared: Container[str], is_word: Callable[[int], bool]
) -> Mention | None:
    """The name that starts at `index`. `is_word` says whether a token is better read as an ordinary word."""

    def is_part(at: int) -> bool:
        if at >= len(sentence) or not sentence.written(at)[0].isupper():
            return False
        if sentence.words[at] in declared:
            return True
        if sentence.words[at].endswith("'") and sentence.words[at] not in ("l'", "d'"):  # O'Neill
            return sentence.is_name(at + 1)
        is_copied = at > index and sentence.is_name(at)
        return is_copied or not is_word(at)

    end = index
    while end - index < _LONGEST_NAME and is_part(after := end + (end > index and sentence.is_hyphen(end))):
        end = after + 1
    if end == index:
        return None
    is_acronym = end == index + 1 and sentence.written(index).isupper()
    personhood = Personhood.POSSIBLE if is_acronym or sentence.words[index] in NOT_PEOPLE else Personhood.SURE
    return Mention(Kind.NAME, sentence, index, index, end, personhood, " ".join(sentence.words[index:end]))
