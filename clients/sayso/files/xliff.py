"""XLIFF 1.2 and 2. Each target, or each of its segments, is checked with its own source."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace

from sayso.errors import InputError, Setting
from sayso.files.options import ReadOptions
from sayso.files.passage import Entry, Passage
from sayso.files.rows import read_notes, row_entry
from sayso.files.variants import split_key, with_siblings
from sayso.files.xml_tree import Element, element_pattern, parse_xml, xml_escaping
from sayso.results.term import Gender
from sayso.results.unchecked import NO_TRANSLATION, Cause, Unchecked
from sayso.text.markup import BLOCKS, OBJECT
from sayso.text.sentences import Span

_HTML_BLOCK = rf"/?(?i:{BLOCKS})(?![\w:-])"
_ESCAPING = xml_escaping(
    "bpt|ept|it",  # They hold the original format's own tags.
    "cp",
    (rf"<{_HTML_BLOCK}[^<>]*>|<(?:bpt|ept|it|ph)\b[^<>]*>&lt;{_HTML_BLOCK}[^<>]*</\w+>", "\n\n"),
    (r"<(?i:br)\s*/?>|<ph\b[^<>]*>&lt;br[^<>]*</ph>|<x\b[^<>]*ctype=.lb[^<>]*/>", "\n"),
    (element_pattern("ph|x", "placeholder"), OBJECT),
)
_YES = ("true", "locked", "yes")

_Unit = tuple[Hashable, str, Gender | None, Entry]


def read(raw: str, options: ReadOptions) -> Passage:
    root = parse_xml(raw)
    if root.name != "xliff":
        raise InputError(
            f"the XML's root is <{root.name}>, and XLIFF's is <xliff>; name the right ", Setting("format")
        )
    found = list(_Document(raw, options).read(root, "yes", root.attributes.get("trgLang", "")))
    units = with_siblings([each for each in found if isinstance(each, tuple)])
    contents = [*units, *(each for each in found if isinstance(each, Unchecked))]
    return Passage(raw, sorted(contents, key=lambda each: each.line or 0))


class _Document:
    def __init__(self, raw: str, options: ReadOptions) -> None:
        self._raw, self._options = raw, options

    def read(self, parent: Element, translate: str, language: str) -> Iterator[_Unit | Unchecked]:
        """`translate` and the language are inherited, and an element may override them."""
        for each in parent.children:
            own = (
                each.attributes.get("translate", translate),
                each.attributes.get("target-language", language),
            )
            yield from (self._unit if each.name in ("trans-unit", "unit") else self.read)(each, *own)

    def _unit(self, unit: Element, translate: str, language: str) -> Iterator[_Unit | Unchecked]:
        fields = {"id": unit.attributes.get("id"), **self._notes(unit)}
        locked = {each.attributes.get("id") for each in unit.find_all("seg") if _is_locked(each)}
        for holder, source, target in self._segments(unit):
            text, line = self._text(target), (target or holder).line
            tag = target.attributes.get("lang", language) if target else language
            if not target or not text.strip():
                reason = NO_TRANSLATION
            elif translate == "no":
                reason = 'it is marked translate="no"'
            elif _is_locked(unit) or target.attributes.get("mid", "") in locked:
                reason = "it is locked"
            elif self._options.excludes(tag):
                reason = f"its language is {tag}"
            else:
                entry = row_entry(
                    line, text, target.inner, _ESCAPING, fields | {"source": self._text(source).strip()}
                )
                protected = list(self._protected(target, target))
                yield *_variant(unit, holder, entry), replace(entry, protected=protected)
                if not protected:
                    continue
                reason = "a part of it is protected"
            yield Unchecked(line, reason, Cause.EXCLUDED, fields["id"])

    def _segments(self, unit: Element) -> Iterator[tuple[Element, Element | None, Element | None]]:
        """Each has the element that holds it, its source and its target. XLIFF 1.2 marks them in the text."""
        for holder in [each for each in unit.children if each.name == "segment"] or [unit]:
            target, segmented = holder.child("target"), holder.child("seg-source")
            parts = list(_marked_segments(target)) if target else []
            letters = (sum(map(str.isalpha, "".join(map(self._text, each)))) for each in (parts, [target]))
            if parts and segmented and len(set(letters)) == 1:
                sources = {each.attributes.get("mid"): each for each in _marked_segments(segmented)}
                yield from ((holder, sources.get(each.attributes.get("mid")), each) for each in parts)
            else:
                yield holder, holder.child("source"), target

    def _protected(self, target: Element, parent: Element) -> Iterator[Span]:
        """In the target's text. XLIFF 2 may mark the two ends apart."""
        for each in parent.children:
            if each.attributes.get("translate") == "no" or each.attributes.get("mtype") == "protected":
                ends = (
                    e
                    for e in target.find_all("em")
                    if e.attributes.get("startRef") == each.attributes.get("id")
                )
                end = next((e.start for e in ends), target.inner_end) if each.name == "sm" else each.end
                first, stop = (
                    len(_ESCAPING.read(self._raw[target.inner_start : at])) for at in (each.start, end)
                )
                yield first, stop
            else:
                yield from self._protected(target, each)

    def _notes(self, unit: Element) -> dict[str, str]:
        notes = [*unit.find_all("note"), *unit.find_all("context")]
        kinds = (
            each.attributes.get("category")
            or each.attributes.get("from")
            or each.attributes.get("context-type", "")
            for each in notes
        )
        texts = list(map(self._text, notes))
        labelled = [f"{kind.removeprefix('x-')}: {text}" for kind, text in zip(kinds, texts, strict=True)]
        return read_notes([*labelled, *texts])

    def _text(self, element: Element | None) -> str:
        return _ESCAPING.read(self._raw[slice(*element.inner)]) if element else ""


def _marked_segments(parent: Element) -> Iterator[Element]:
    for each in parent.children:
        yield from [each] if each.attributes.get("mtype") == "seg" else _marked_segments(each)


def _is_locked(element: Element) -> bool:
    """As Trados, memoQ and Phrase mark it."""
    return element.attributes.get("locked") in _YES


def _variant(unit: Element, segment: Element, entry: Entry) -> tuple[Hashable, str, Gender | None]:
    """The message that a segment is a variant of, the key that selects it, and the gender that this names."""
    cases = zip(
        *(e.attributes.get(n, "").split() for e, n in ((unit, "switch"), (segment, "case"))), strict=False
    )
    for switch, case in cases:
        if switch.startswith(("gender:", "select:")):
            return unit, switch, split_key(case)[1]
    return (segment, id(entry)), "", None
