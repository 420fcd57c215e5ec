"""Language tags, as users type them."""

from __future__ import annotations

import re

from sayso.errors import LanguageError

LANGUAGE_NAMES = {"en": "English", "es": "Spanish", "fr": "French", "it": "Italian", "de": "German"}


def primary_language(tag: str) -> str:
    """The primary subtag of a BCP-47 tag: `fr` for `fr-CA`, `fr_FR` and `FR`."""
    if match := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]{1,8}){0,4}", tag.strip().lower()):
        return match[1]
    raise LanguageError(f"{tag[:40]!r} is not a language code; give one such as es, fr, it or de")
