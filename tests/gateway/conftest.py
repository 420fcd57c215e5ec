import pytest

from tests.support.proxy import proxying


@pytest.fixture(scope="session")
def proxy(text_server):
    with proxying(text_server) as running:
        yield running
