from dataclasses import dataclass

import pytest

from sayso.files.document import ReadOptions
from sayso.files.passage import UnreadableRow
from sayso.files.voices.names import VoiceHints
from sayso.workflows.check.declarations import Declarations
from sayso.workflows.check.files import open_job
from sayso.workflows.check.jobs import Job
from sayso.workflows.check.passages import PassageChecker


@dataclass
class Fixed:
    data: bytes
    checked: list
    problems: dict

    @property
    def text(self):
        return self.data.decode()

    @property
    def translations(self):
        return [entry.translation for entry, _ in self.checked]

    @property
    def voices(self):
        return [entry.voice for entry, _ in self.checked]

    @property
    def to_review(self):
        return [term.text for _, check in self.checked for term in check.terms if term.needs_review]


@pytest.fixture
def fix(text_client, tmp_path):
    """Checks a file through the real grammar service, and returns all that came of it.

    `source` and `voices` are each a name and a text.
    """

    def write(name, content):
        data = content if isinstance(content, bytes) else content.encode(errors="surrogateescape")
        (path := tmp_path / name).write_bytes(data)
        return path

    def fix_file(name, content, *speakers, to="es", encoding=None, source=None, voices=None, **roles):
        declarations, out = Declarations(speakers, **roles), tmp_path / "fixed"
        job = Job(write(name, content), out, source and write(*source), voices and write(*voices))
        checker, outcomes = PassageChecker(lambda rows: text_client.check_many(rows, to), declarations), []
        with open_job(job, ReadOptions(None, encoding, VoiceHints(declarations.names))) as (document, save):
            for checked in checker.check(document.passages):
                save(checked.corrected())
                outcomes += checked.outcomes
        problems = {each.line: each.message for each in outcomes if isinstance(each, UnreadableRow)}
        return Fixed(out.read_bytes(), [each for each in outcomes if isinstance(each, tuple)], problems)

    return fix_file
