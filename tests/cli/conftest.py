import pytest

from tests.support.command import sayso


@pytest.fixture
def check(text_server):
    return lambda *arguments, **options: sayso(
        "check", "--to", "es", "--server", text_server, *arguments, **options
    )
