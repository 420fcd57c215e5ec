import io
from dataclasses import dataclass

import pytest

from sayso.files.formats import read_passages
from sayso.files.passage import UnreadableRow
from sayso.workflows.check.declarations import Declarations
from sayso.workflows.check.passages import check_passages


@dataclass
class Fixed:
    text: str
    checked: list
    problems: dict

    @property
    def translations(self):
        return [entry.translation for entry, _ in self.checked]


@pytest.fixture
def fix(text_client, tmp_path):
    """Checks a file through the real grammar service, and returns all that came of it."""

    def fix_file(name, text, *speakers, to="es"):
        (path := tmp_path / name).write_bytes(text.encode(errors="surrogateescape"))
        declarations, corrected = Declarations(speakers), io.StringIO(newline="")
        passages = read_passages(path, names=declarations.names)
        outcomes = list(
            check_passages(passages, lambda rows: text_client.check_many(rows, to), declarations, corrected)
        )
        problems = {each.line: each.message for each in outcomes if isinstance(each, UnreadableRow)}
        return Fixed(corrected.getvalue(), [each for each in outcomes if isinstance(each, tuple)], problems)

    return fix_file
