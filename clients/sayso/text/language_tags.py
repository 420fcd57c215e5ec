"""Language tags as users type them, and the English names of languages."""

from __future__ import annotations

import re

from sayso.errors import LanguageError

LANGUAGE_NAMES = {
    "af": "Afrikaans", "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "ca": "Catalan", "cs": "Czech",
    "cy": "Welsh", "da": "Danish", "de": "German", "el": "Greek", "en": "English", "es": "Spanish",
    "et": "Estonian", "eu": "Basque", "fa": "Persian", "fi": "Finnish", "fr": "French", "ga": "Irish",
    "gl": "Galician", "he": "Hebrew", "hi": "Hindi", "hr": "Croatian", "hu": "Hungarian",
    "id": "Indonesian", "is": "Icelandic", "it": "Italian", "ja": "Japanese", "ko": "Korean",
    "lt": "Lithuanian", "lv": "Latvian", "mk": "Macedonian", "nl": "Dutch", "no": "Norwegian",
    "pl": "Polish", "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sk": "Slovak",
    "sl": "Slovenian", "sr": "Serbian", "sv": "Swedish", "sw": "Swahili", "ta": "Tamil", "th": "Thai",
    "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu", "vi": "Vietnamese", "zh": "Chinese",
}  # fmt: skip
"""For columns and files that are named in English. Which languages have a grammar is the service's to say."""

_THREE_LETTERS = {
    "afr": "af", "arb": "ar", "bul": "bg", "ben": "bn", "cat": "ca", "ces": "cs", "cym": "cy", "dan": "da",
    "deu": "de", "ell": "el", "eng": "en", "spa": "es", "est": "et", "eus": "eu", "pes": "fa", "fin": "fi",
    "fra": "fr", "gle": "ga", "glg": "gl", "heb": "he", "hin": "hi", "hrv": "hr", "hun": "hu", "ind": "id",
    "isl": "is", "ita": "it", "jpn": "ja", "kor": "ko", "lit": "lt", "lvs": "lv", "mkd": "mk", "nld": "nl",
    "nob": "no", "pol": "pl", "por": "pt", "ron": "ro", "rus": "ru", "slk": "sk", "slv": "sl", "srp": "sr",
    "swe": "sv", "swh": "sw", "tam": "ta", "tha": "th", "tur": "tr", "ukr": "uk", "urd": "ur", "vie": "vi",
    "cmn": "zh", "zho": "zh",
}  # fmt: skip
"""ISO 639-3, as SeamlessM4T and NLLB name their languages."""

_OTHER_NAMES = {
    "en": "eng", "es": "spa español", "fr": "fra fre français", "it": "ita italiano", "de": "deu ger deutsch",
    "pt": "por português", "pl": "pol polski", "ru": "rus русский", "hi": "hin हिन्दी हिंदी",
}  # fmt: skip
_CODES = {
    word: code
    for code, name in LANGUAGE_NAMES.items()
    for word in (code, name.lower(), *_OTHER_NAMES.get(code, "").split())
}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_](?:[a-z]{2}|\d{3}|latn|cyrl|deva|han[st])){0,2}(?:[.@]\S+)?")


def primary_language(tag: str) -> str:
    """The primary subtag of a BCP-47 tag: `fr` for `fr-CA`, `fr_FR` and `FR`."""
    if match := re.fullmatch(r"([a-z]{2,3})([-_][a-z0-9]{1,8}){0,4}", tag.strip().lower()):
        return match[1]
    raise LanguageError(f"{tag[:40]!r} is not a language code; give one such as es, fr, it or de")


def two_letter_code(code: str) -> str:
    """A code that has none stays as it is."""
    return _THREE_LETTERS.get(code, code)


def language_of(label: str) -> str | None:
    """The language that a column, a track or a header names: "es-MX", "spa", "Español", "French(fr)"."""
    name, _, remark = (part.strip(" )]") for part in label.lower().replace("[", "(").partition("("))
    tags = (tag[1] for each in (name, remark) if (tag := _TAG.fullmatch(each)))
    found = (_CODES.get(each) for each in (name, *tags))
    return next(filter(None, found), None)
