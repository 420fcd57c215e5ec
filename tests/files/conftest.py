from dataclasses import dataclass

import pytest

from sayso import Cause, FileCheck


@dataclass
class Fixed:
    result: FileCheck

    @property
    def data(self):
        return self.result.corrected

    @property
    def text(self):
        return self.data.decode()

    @property
    def checked(self):
        return [each for passage in self.result.passages for each in passage.checked]

    @property
    def problems(self):
        return {each.line: each.reason for each in self.result.unchecked if each.cause is Cause.UNREADABLE}

    @property
    def left(self):
        return [each.reason for each in self.result.unchecked]

    @property
    def translations(self):
        return [each.translation for each in self.result.findings]

    @property
    def voices(self):
        return [each.voice for each in self.result.findings]

    @property
    def to_review(self):
        return [term.text for each in self.result.findings for term in each.terms if term.needs_review]


@pytest.fixture
def fix(text_client, tmp_path):
    """Checks a file through the real grammar service, and returns all that came of it.

    `source` and `voices` are each a name and a text.
    """

    def write(name, content):
        data = content if isinstance(content, bytes) else content.encode(errors="surrogateescape")
        (path := tmp_path / name).write_bytes(data)
        return path

    def fix_file(name, content, *speakers, to="es", source=None, voices=None, **options):
        companions = {"source_file": source and write(*source), "voices": voices and write(*voices)}
        result = text_client.check_file(write(name, content), to, speaker=speakers, **companions, **options)
        assert isinstance(result.corrected, bytes)
        return Fixed(result)

    return fix_file
