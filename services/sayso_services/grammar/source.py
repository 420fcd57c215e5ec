"""What the English source says about whom a translated word describes."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property

from sayso.tokens import words


def _set(entries: str) -> frozenset[str]:
    return frozenset(entries.split())


_WORD = re.compile(r"\w{2,}")
_SPEAKER = _set("i i'm i'd i've i'll")
_OTHERS = _set(
    "he he's he'd he'll she she's she'd she'll it it's it'd it'll you you're you'd you've you'll "
    "we we're we'd we've we'll they they're they'd they've they'll that's there's who's what's"
)
_FINITE_LINKS = _set(
    "am is are was were isn't aren't wasn't weren't felt got became grew looked seemed sounded stayed "
    "remained feels gets becomes looks seems sounds"
)
_OTHER_LINKS = _set("be been being feel feeling get getting gotten become becoming look seem stay remain")
_CONTRACTED_LINKS = ("'m", "'re", "'s")
_MODALS = _set("would could should might must will can had has wouldn't couldn't hadn't hasn't won't didn't")
_FILLERS = _MODALS | _set(
    "have not never always also just still already once too often sometimes ever even all"
)
_COORDINATORS = _set("and but or then")
_AFTER_PREDICATE = _set("my when while because that who so but with to in at for from by")
FEMININE_NOUNS = _set(
    "woman girl lady daughter sister mother mom mum wife aunt niece grandmother grandma granddaughter "
    "girlfriend bride queen princess mrs ms miss madam"
)
MASCULINE_NOUNS = _set(
    "man boy guy gentleman son brother father dad husband uncle nephew grandfather grandpa grandson "
    "boyfriend groom king prince mr sir"
)
_GENDERED_NOUNS = FEMININE_NOUNS | MASCULINE_NOUNS


class Source:
    """A stretch of the English source. Nothing is read until it is asked for."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> list[str]:
        return words(self._text)

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(self._words)

    def mentions(self, candidates: Iterable[str]) -> bool:
        return not self._vocabulary.isdisjoint(candidates)

    def has_name(self, written: str) -> bool:
        """Whether a capitalised word of the translation is copied from here."""
        return unicodedata.normalize("NFC", written) in self._names

    @cached_property
    def _names(self) -> frozenset[str]:
        return frozenset(
            word for word in _WORD.findall(unicodedata.normalize("NFC", self._text)) if word[0].isupper()
        )

    @property
    def has_speaker(self) -> bool:
        return self.mentions(_SPEAKER) or self.mentions(("me", "my", "myself"))

    @cached_property
    def states_gender(self) -> bool:
        """Whether it has a predicate like "your sister", whose gender is the speaker's own choice of word."""
        in_predicate = False
        for word in self._words:
            if in_predicate and word in _GENDERED_NOUNS:
                return True
            opens = word in _FINITE_LINKS or word in _OTHER_LINKS or word in ("i'm", "as")
            in_predicate = opens or (in_predicate and word not in _AFTER_PREDICATE)
        return False

    def is_speaker_subject(self, position: float, linking: bool, relative: bool) -> bool | None:
        """Whether "I" is the subject of the verb that stands `position` (0 to 1) of the way through.

        A linking verb is matched with the nearest English one, and any other with the nearest subject. The
        subject of a `relative` clause may have no English pronoun. None if the source does not settle it.
        """
        if not self.mentions(_SPEAKER):
            return bool(self._links) and self._nearest(position, True)
        if linking and self._links:
            return self._nearest(position, True)
        if relative or (linking and self.mentions(_OTHERS)):
            return None
        return self._nearest(position, False)

    def _nearest(self, position: float, linking: bool) -> bool:
        subjects = self._links if linking else self._subjects
        index = position * len(self._words)
        after = bisect(subjects, (index, False))
        return min(subjects[max(after - 1, 0) : after + 1], key=lambda subject: abs(subject[0] - index))[1]

    @cached_property
    def _subjects(self) -> list[tuple[float, bool]]:
        """Where each subject pronoun stands, and whether it is the speaker."""
        pronouns = _SPEAKER | _OTHERS
        return [(index, word in _SPEAKER) for index, word in enumerate(self._words) if word in pronouns]

    @cached_property
    def _links(self) -> list[tuple[float, bool]]:
        """Where the subject of each linking verb stands, and whether it is the speaker."""
        links: list[tuple[float, bool]] = []
        speaker = False  # The last subject seen.
        previous, start = "", 0  # The last word that is not a filler.
        for index, word in enumerate(self._words):
            following = self._words[index + 1] if index + 1 < len(self._words) else ""
            pronoun = word in _SPEAKER or word in _OTHERS
            if pronoun or (word == "me" and following in ("to", "feel", "be", "look")):
                speaker = word not in _OTHERS
            elif (word in _FINITE_LINKS or word in _MODALS) and previous not in _SPEAKER:
                if following == "i":
                    speaker = True
                elif previous not in _COORDINATORS and previous not in _FINITE_LINKS:
                    speaker = False
            if pronoun and word.endswith(_CONTRACTED_LINKS):
                links.append((index, speaker))
            elif word in _FINITE_LINKS or word in _OTHER_LINKS:
                links.append((start, speaker))
            if word not in _FILLERS and not word.endswith("ly"):
                previous, start = word, index
        return links
