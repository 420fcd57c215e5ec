import pytest
import torch

from sayso.errors import ModelError
from sayso_services.models.backends import load_model
from sayso_services.models.int8 import quantise
from sayso_services.models.kernels import has_avx, speed_up
from sayso_services.models.placement import Placement

pytestmark = pytest.mark.skipif(not has_avx(), reason="int8 needs an x86 CPU")


@pytest.fixture
def layers():
    """A layer of an encoder and one of a decoder, and the same two quantised."""

    def build():
        torch.manual_seed(0)
        parts = {
            side: torch.nn.ModuleDict({"fc": torch.nn.Linear(512, 256)}) for side in ("encoder", "decoder")
        }
        network = torch.nn.ModuleDict({"model": torch.nn.ModuleDict(parts)}).requires_grad_(False)
        speed_up(network)
        return network

    exact, rounded = build(), build()
    quantise(rounded)
    return {side: (exact.model[side].fc, rounded.model[side].fc) for side in ("encoder", "decoder")}


@pytest.mark.parametrize(("side", "error"), [("encoder", 0.02), ("decoder", 0.001)])
def test_each_row_is_close_whatever_the_size_of_the_others(layers, side, error):
    exact, rounded = layers[side]
    rows = torch.randn(2, 3, 512) * torch.tensor([1, 30, 1000])[:, None]
    errors = (rounded(rows) - exact(rows)).norm(dim=-1) / exact(rows).norm(dim=-1)
    assert 0 < errors.min() <= errors.max() < error
    torch.testing.assert_close(rounded(rows[:1, :1]), rounded(rows)[:1, :1])
    torch.testing.assert_close(rounded(torch.zeros(1, 512))[0], exact.bias)


def test_gradients_pass_through(layers):
    rows = torch.randn(3, 512, requires_grad=True)
    for both in layers.values():
        torch.testing.assert_close(*(torch.autograd.grad(each(rows).sum(), rows) for each in both))


def test_a_model_that_would_ignore_it_is_refused(speech2text_model):
    with pytest.raises(ModelError, match="can't run in int8"):
        load_model(str(speech2text_model), Placement.parse("cpu", "int8"))


def test_auto_is_int8_only_for_a_model_and_a_processor_that_have_it(
    cue_model, speech2text_model, monkeypatch
):
    def chosen(model):
        return load_model(str(model), Placement.parse("cpu", "auto")).placement.dtype_name

    assert (chosen(cue_model), chosen(speech2text_model)) == ("int8", "float32")
    monkeypatch.setattr("sayso_services.models.placement.has_avx", lambda: False)
    assert chosen(cue_model) == "float32"
