import threading
from concurrent.futures import CancelledError

import pytest
import torch

from sayso.errors import InputError, ModelError
from sayso_services.models.backends import load_model
from sayso_services.models.batch_size import BatchSize
from sayso_services.models.worker import Batcher, ModelWorker


def exhaust(device):
    return torch.empty(1 << 55, dtype=torch.uint8, device=device)


@pytest.mark.parametrize("device", ["cpu", pytest.param("gpu", marks=pytest.mark.gpu)])
def test_out_of_memory_halves_the_batch_and_loses_no_item(device, request):
    device = request.getfixturevalue("gpu") if device == "gpu" else device
    size = BatchSize(16)
    done = list(size.run(lambda batch: exhaust(device) if len(batch) > 5 else sum(batch), range(22)))
    assert [list(batch) for batch, _ in done][:2] == [[0, 1, 2, 3], [4, 5, 6, 7]]
    assert sum(total for _, total in done) == sum(range(22))
    assert size.items == 4


@pytest.mark.parametrize(
    "said",
    [
        "CUDA error: out of memory",
        "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`",
    ],
)
def test_cuda_s_own_errors_halve_the_batch_too_and_are_named_while_loading(said, cue_model, monkeypatch):
    def work(batch):
        if len(batch) > 2:
            raise RuntimeError(said)

    assert len(list(BatchSize(8).run(work, range(8)))) == 4
    monkeypatch.setattr(torch.nn.Module, "to", lambda *_: work(range(8)))
    with pytest.raises(ModelError, match="does not fit"):
        load_model(str(cue_model))


def test_one_item_that_does_not_fit_is_an_error():
    with pytest.raises(RuntimeError, match="allocate"):
        list(BatchSize(4).run(lambda _: exhaust("cpu"), range(4)))


def test_other_errors_do_not_shrink_the_batch():
    size = BatchSize(4)
    with pytest.raises(RuntimeError, match="shape"):
        list(size.run(lambda _: torch.ones(2, 3) @ torch.ones(2, 3), range(4)))
    assert size.items == 4


@pytest.fixture
def busy(whisper):
    """A batcher whose worker is busy until released, and the batches that it has seen."""
    worker, release, batches = ModelWorker(whisper), threading.Event(), []

    def double(items):
        batches.append(list(items))
        if -1 in items:
            raise InputError("negative")
        return [2 * item for item in items]

    worker.submit(release.wait)
    yield Batcher(worker, double), release.set, batches
    release.set()


def test_calls_that_arrive_while_the_model_is_busy_share_a_batch(busy):
    batcher, release, batches = busy
    futures = [batcher.submit(item) for item in range(6)]
    release()
    assert [future.result() for future in futures] == [0, 2, 4, 6, 8, 10]
    assert batches == [[0, 1, 2, 3], [4, 5]]


def test_one_callers_mistake_or_leaving_harms_no_other(busy):
    batcher, release, batches = busy
    good, bad, left, last = (batcher.submit(item) for item in (1, -1, 7, 2))
    left.cancel()
    release()
    assert (good.result(), last.result()) == (2, 4)
    assert isinstance(bad.exception(), InputError)
    with pytest.raises(CancelledError):
        left.result()
    assert not any(7 in batch for batch in batches)
