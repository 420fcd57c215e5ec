"""Parses XML into elements that know where they stand, which ElementTree's don't."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from sayso.errors import InputError
from sayso.files.passage import Escaping
from sayso.text.sentences import Span

MAX_DEPTH = 100

_TAG = r"""<(?![\s\d=<])(?:[^<>"']|"[^"]*"|'[^']*')*>"""
"""In CDATA, a `<` may be text."""
_START_TAG = re.compile(_TAG)
_CDATA_START, _CDATA_END = "<![CDATA[", "]]>"


def element_pattern(names: str, group: str) -> str:
    """Matches an element of one of these names, content and all."""
    return rf"<(?P<{group}>(?:\w+:)?(?:{names}))(?=[\s/>])(?:[^<>]*/>|.*?</(?P={group})\s*>)"


def xml_escaping(hidden: str, spaces: str = r"(?!)", *special: tuple[str, str]) -> Escaping:
    """An element named in `hidden` stands for nothing, and one in `spaces` for a space.

    `special` are other patterns, each with the text that it stands for. They come first.
    """
    meanings = [
        *special,
        (rf"{element_pattern(spaces, 'space')}|[ \t]*[\r\n]\s*", " "),
        (rf"<!--.*?-->|<!\[CDATA\[|\]\]>|{element_pattern(hidden, 'hidden')}|{_TAG}", ""),
    ]
    patterns = [(re.compile(pattern, re.DOTALL), text) for pattern, text in meanings]
    return Escaping(
        re.compile("|".join([*(pattern for pattern, _ in meanings), r"&#?\w{1,8};"]), re.DOTALL),
        lambda raw: (
            html.unescape(raw) if raw[0] == "&" else next(text for p, text in patterns if p.match(raw))
        ),
        encode_at=_encode,
    )


def _encode(text: str, raw: str, at: int) -> str:
    """In CDATA nothing is an escape, so the section ends around what needs one."""
    escaped = html.escape(text, quote=False)
    is_in_cdata = escaped != text and raw.rfind(_CDATA_START, 0, at) > raw.rfind(_CDATA_END, 0, at)
    return f"{_CDATA_END}{escaped}{_CDATA_START}" if is_in_cdata else escaped


@dataclass(slots=True, eq=False)
class Element:
    """Names have no namespace prefix."""

    name: str
    attributes: dict[str, str]
    line: int
    start: int
    inner_start: int
    inner_end: int = 0
    end: int = 0
    children: list[Element] = field(default_factory=list)

    @property
    def inner(self) -> Span:
        return self.inner_start, self.inner_end

    def child(self, name: str) -> Element | None:
        return next((each for each in self.children if each.name == name), None)

    def find_all(self, name: str) -> Iterator[Element]:
        """The outermost elements of that name inside this one."""
        for each in self.children:
            yield from [each] if each.name == name else each.find_all(name)


def parse_xml(raw: str) -> Element:
    """The root. A document that declares entities is refused, since they can expand without limit."""
    data, parser = raw.encode(), expat.ParserCreate("utf-8")
    stack, done, done_bytes = [Element("", {}, 0, 0, 0)], 0, 0

    def position() -> int:
        nonlocal done, done_bytes
        done, done_bytes = (
            done + len(data[done_bytes : parser.CurrentByteIndex].decode()),
            parser.CurrentByteIndex,
        )
        return done

    def open_element(name: str, attributes: dict[str, str]) -> None:
        if len(stack) > MAX_DEPTH:
            raise InputError(
                f"line {parser.CurrentLineNumber}: elements nest more than {MAX_DEPTH} deep; flatten them"
            )
        local = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        element = Element(
            name.rpartition(":")[2], local, parser.CurrentLineNumber, position(), _tag_end(raw, done)
        )
        stack[-1].children.append(element)
        stack.append(element)

    def close_element(_: str) -> None:
        element = stack.pop()
        is_empty = raw[element.inner_start - 2] == "/"
        element.inner_end = element.inner_start if is_empty else position()
        element.end = element.inner_end if is_empty else _tag_end(raw, done)

    def refuse_entity(*_: object) -> None:
        raise InputError("the XML declares entities, which Sayso does not expand; save it without them")

    parser.StartElementHandler, parser.EndElementHandler = open_element, close_element
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        raise InputError(f"the XML is broken ({error}); mend it there") from None
    return stack[0].children[0]


def _tag_end(raw: str, start: int) -> int:
    tag = _START_TAG.match(raw, start)
    return tag.end() if tag else start
