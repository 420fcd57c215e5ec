"""Finds names by their capitals. Nothing here knows or guesses a name's gender."""

from __future__ import annotations

from collections.abc import Callable, Container

from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood, Word
from sayso_services.grammar.english.vocabulary import ENGLISH

_LONGEST_NAME = 8


def name_at(first: Word, declared: Container[str], is_word: Callable[[Word], bool]) -> Mention | None:
    """The name that starts at `first`. `is_word` says whether a token is better read as an ordinary word."""
    is_copied = first.sentence.is_name

    def is_part(word: Word) -> bool:
        if not word.written[:1].isupper():
            return False
        if word.form in declared:
            return True
        if word.form.endswith("'") and word.form not in ("l'", "d'"):  # O'Neill
            return bool(word.next.form) and is_copied(word.next.id)
        return (word is not first and is_copied(word.id)) or not is_word(word)

    after = first
    while after.id - first.id < _LONGEST_NAME:
        part = after.next if after is not first and after.is_hyphen else after
        if not is_part(part):
            break
        after = part.next
    if after is first:
        return None
    is_acronym = after is first.next and first.written.isupper()
    personhood = Personhood.POSSIBLE if is_acronym or first.form in ENGLISH.not_people else Personhood.SURE
    return Mention(
        MentionKind.NAME, first, first, after, personhood, " ".join(word.form for word in first.until(after))
    )
