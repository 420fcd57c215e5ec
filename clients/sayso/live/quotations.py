"""Follows a quotation through a growing text, where no check can see its closing mark yet."""

from __future__ import annotations

import re

IN_A_QUOTATION = (
    "It stands in a quotation that began in an earlier sentence. "
    "It needs the speaker's gender only if they are quoting themselves."
)

_MARK = re.compile(r'(?<!\d)"|[«»“”„]')
_CLOSERS = {'"': '"”»', "«": '»"”', "»": "«", "“": '”"»', "„": '“”"'}
_LONGEST = 1_500
"""In characters. A mark that nothing has closed by then was a stray one."""


class OpenQuotation:
    def __init__(self) -> None:
        self._closers, self._length = "", 0

    def reach(self, new: str, source: str | None) -> int:
        """How much of the new text is in it. Marks that the English lacks only wrap the translation."""
        if not self._closers or (source and not any(mark in source for mark in '"“«')):
            return 0
        return next((mark.start() for mark in _MARK.finditer(new) if mark[0] in self._closers), len(new))

    def read(self, final: str) -> None:
        self._length += len(final)
        for mark in _MARK.finditer(final):
            if mark[0] in self._closers:
                self._closers = ""
            elif not self._closers and not final[max(mark.start() - 1, 0) : mark.start()].isalpha():
                self._closers, self._length = _CLOSERS.get(mark[0], ""), len(final) - mark.start()
        if self._length > _LONGEST:
            self._closers = ""
