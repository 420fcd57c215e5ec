"""Shows a batch of rows a page at a time, and stores the answers that LABELLING.md describes.

python -m training.labelling show test/es 1
python -m training.labelling put test/es 1 < answers
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from pathlib import Path

from training.marks import LABELS, Mark, read_marks, row_key, write_marks

BATCHES = Path(__file__).parent.parent / "build/batches"
_PAGE_CHARACTERS = 24_000
_ANSWER = re.compile(r"(\d+) (?:X|((?:I|YOU|WE)\??) ([mf]) (.+?) > (.+?)(?: #(\d+))?)")
_LETTER = r"(?:[^\W_]|[\u0900-\u0963])"
"""With Devanagari's vowel signs."""

Row = dict[str, str]


def read_pages(batch: str) -> list[dict[int, Row]]:
    pages: list[dict[int, Row]] = []
    size = _PAGE_CHARACTERS
    for number, line in enumerate((BATCHES / f"{batch}.jsonl").read_text("utf-8").splitlines(), 1):
        row = json.loads(line)
        if size >= _PAGE_CHARACTERS:
            pages.append({})
            size = 0
        pages[-1][number] = row
        size += len(row["source"]) + len(row["translation"]) + 12
    return pages


def changed_words(role: str, gender: str, start: int, written: str, other: str) -> Iterator[Mark]:
    old, new = list(re.finditer(r"\S+", written)), other.split()
    if len(old) == len(new):
        blocks = [(index, index + 1, index, index + 1) for index in range(len(old))]
    else:
        opcodes = SequenceMatcher(None, [word[0] for word in old], new, autojunk=False).get_opcodes()
        blocks = [opcode[1:] for opcode in opcodes if opcode[0] != "equal"]
        if any(first == last or begin == end for first, last, begin, end in blocks):
            blocks = [(0, len(old), 0, len(new))]
    for first, last, begin, end in blocks:
        left, right = old[first].start(), old[last - 1].end()
        form = " ".join(new[begin:end])
        if form != written[left:right]:
            kept = sum(1 for _ in takewhile(bool, map(str.__eq__, form, written[left:right])))
            yield Mark(role, gender, start + left, start + right, kept, form[kept:])


def _marks(text: str, role: str, gender: str, written: str, other: str, which: str | None) -> list[Mark]:
    pattern = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in written.split())
    found = list(re.finditer(rf"(?<!{_LETTER}){pattern}(?!{_LETTER})", text))
    if not found or int(which or 1) > len(found):
        raise ValueError("the row does not have these words")
    if len(found) > 1 and not which:
        raise ValueError("the words occur more than once: end the line with #1 or #2")
    match = found[int(which or 1) - 1]
    other = re.sub("['’]", "’" if "’" in text else "'", other)
    if not (marks := list(changed_words(role, gender, match.start(), match[0], other))):
        raise ValueError("the two forms are the same")
    return marks


def parse_answers(page: dict[int, Row], answers: str) -> dict[str, list[Mark]]:
    """The labels of a whole page. Raises ValueError with every answer that is wrong."""
    marks: dict[int, list[Mark]] = {number: [] for number in page}
    faults = []
    for line in filter(None, map(str.strip, answers.splitlines())):
        try:
            if not (answer := _ANSWER.fullmatch(line)) or (number := int(answer[1])) not in marks:
                raise ValueError("not an answer for a row of this page")
            if not answer[2]:
                del marks[number]
                continue
            added = _marks(page[number]["translation"], *answer.groups()[1:])
            together = sorted(marks[number] + added, key=lambda mark: mark.start)
            if any(left.end > right.start for left, right in pairwise(together)):
                raise ValueError("it overlaps another answer")
            marks[number] = together
        except ValueError as error:
            faults.append(f"{line}: {error}")
    if faults:
        raise ValueError("\n".join(faults))
    return {_key(page[number]): found for number, found in marks.items()}


def _key(row: Row) -> str:
    return row_key(row["language"], row["source"], row["translation"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["show", "put"])
    parser.add_argument("batch")
    parser.add_argument("page", type=int)
    options = parser.parse_args()
    pages = read_pages(options.batch)
    page = pages[options.page - 1]
    if options.action == "show":
        print(f"Page {options.page} of {len(pages)}")
        document = None
        for number, row in page.items():
            if document != (document := row["document"]):
                print(f"== {document}")
            print(f"{number} {row['source']}\n  {row['translation']}")
        return
    try:
        labels = parse_answers(page, sys.stdin.read())
    except ValueError as error:
        sys.exit(f"Nothing was stored. Mend these, and put the whole page again.\n{error}")
    path = LABELS / f"{options.batch}.tsv"
    on_page = set(map(_key, page.values()))
    stored = read_marks(path) if path.exists() else {}
    write_marks(path, {key: marks for key, marks in stored.items() if key not in on_page} | labels)
    print(f"Stored page {options.page} of {len(pages)}: {sum(map(bool, labels.values()))} rows are marked.")


if __name__ == "__main__":
    main()
