"""The services need no C compiler, which PyTorch's Triton kernels would."""

import subprocess
import sys

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from sayso.results.term import FormPair
from sayso.transport.deployment import Deployment
from sayso_services.ilm.estimate import IlmTask, estimate
from sayso_services.models.hypothesis import Contrast, Hypothesis

triton_impl = pytest.importorskip("torch._native.ops.bmm_outer_product.triton_impl")


def test_the_ilm_has_a_product_that_cuda_would_give_to_triton(whisper):
    products = []

    class Recording(TorchDispatchMode):
        def __torch_dispatch__(self, function, types, arguments=(), keywords=None):
            if function is torch.ops.aten.bmm.default:
                products.append(triton_impl._is_outer_product(*arguments))
            return function(*arguments, **keywords or {})

    task = IlmTask(Hypothesis("Estoy cansada.", "es"), [Contrast(6, FormPair("cansada", "cansado"))])
    with Recording():
        estimate(whisper, [task])
    assert any(products)


def test_a_service_s_process_turns_those_kernels_off(monkeypatch):
    monkeypatch.delenv("TORCH_DISABLE_NATIVE_JIT", raising=False)
    script = "from torch._native.common_utils import check_native_jit_disabled as off; assert off()"
    subprocess.run([sys.executable, "-c", script], env=Deployment().command()[1], check=True)
