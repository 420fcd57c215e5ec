import numpy as np
import pytest

from sayso.results.term import FormPair
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.models.backends import load_model
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.models.placement import Placement
from testkit.planted import utterance


@pytest.fixture(scope="session", params=["cue_model", "speech2text_model"])
def model(request):
    return load_model(str(request.getfixturevalue(request.param)), Placement.parse("cpu"))


@pytest.fixture
def probe_of(model):
    def make(seed, forms=("cansada/cansado",), changed=np.asarray):
        contrasts = [Contrast("Estoy cansada.".index(pair[:3]), FormPair.parse(pair)) for pair in forms]
        return MaskedModel(
            model, changed(utterance(seed, cue=True)), Hypothesis("Estoy cansada.", "es"), contrasts
        )

    return make
