"""Which columns of a table hold translations: `translation`, or those that are named by language."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sayso.errors import InputError, Setting
from sayso.files import manifest
from sayso.files.options import ReadOptions
from sayso.results.unchecked import Cause, Unchecked
from sayso.text.language_tags import language_of

WANTED = "a column `translation`, or columns by language such as `en` and `es`"

_NO_LANGUAGES = ("id", "no")
_KEYS = ("id", "key", "keys")
_COMPANIONS = {*_KEYS, "source", "speaker", "context", "comment"}


def names_translation(names: Sequence[str]) -> bool:
    return "translation" in names or manifest.TRANSLATION in names


def names_languages(names: Sequence[str]) -> bool:
    languages = _languages(names)
    return bool(set(languages.values()) - {"en"}) and len({*languages, *_COMPANIONS.intersection(names)}) > 1


def is_header(names: Sequence[str]) -> bool:
    return names_translation(names) or names_languages(names)


def _languages(names: Sequence[str]) -> dict[str, str]:
    return {name: code for name in names if name not in _NO_LANGUAGES and (code := language_of(name))}


class Columns(NamedTuple):
    translations: Sequence[str]
    """Those of any language."""
    wanted: Sequence[str]
    aliases: Mapping[str, str]
    """For `source` and `id`, the column that stands in."""

    @classmethod
    def of(cls, names: Sequence[str], options: ReadOptions) -> Columns:
        languages = _languages(names)
        english = [name for name, code in languages.items() if code == "en"]
        english += [manifest.SOURCE] * (manifest.SOURCE in names)
        found = {"source": english, "id": [name for name in _KEYS if name in names]}
        aliases = {field: own[0] for field, own in found.items() if own and field not in names}
        if names_translation(names):
            own = ["translation" if "translation" in names else manifest.TRANSLATION]
            return cls(own, own, aliases)
        others = [name for name in languages if name not in english]
        same = [name for name in languages if languages[name] == options.language] if options.to else others
        tag = options.to.lower().replace("_", "-")
        exact = [name for name in same if tag != options.language and tag in name.replace("_", "-")]
        return cls(list(dict.fromkeys([*others, *same])), exact or same, aliases)

    def fields(self, row: Mapping[str, str]) -> dict[str, str | None]:
        named = {name: text.strip() or None for name, text in row.items()}
        return named | {field: named.get(name) for field, name in self.aliases.items()}

    def left_out(self) -> Iterator[Unchecked]:
        for name in self.translations:
            if name not in self.wanted:
                yield Unchecked(None, f"the column `{name}` is for another language", Cause.EXCLUDED)


def no_header() -> InputError:
    return InputError(f"no header row names {WANTED}; add one, or use ", Setting("format"), " lines")
