import httpx
import pytest

from tests.support.processes import serving


@pytest.fixture(scope="session")
def gateway(server):
    """A gateway that stands alone, before all five services on the tiny Whisper."""
    with serving("gateway", "--http-port", "0", "--server", server) as running:
        yield running


@pytest.fixture(scope="session")
def http(gateway):
    with httpx.Client(base_url=gateway.url, timeout=300, trust_env=False) as client:
        yield client
