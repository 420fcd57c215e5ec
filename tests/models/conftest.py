import pytest

from sayso_services.models.backends import load_model
from sayso_services.models.placement import Placement


@pytest.fixture(scope="session")
def whisper(cue_model):
    return load_model(str(cue_model), Placement.parse("cpu"))


@pytest.fixture(scope="session")
def speech2text(speech2text_model):
    return load_model(str(speech2text_model), Placement.parse("cpu"))
