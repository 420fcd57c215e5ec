"""Trains the teacher or the student, on a GPU if there is one. A run that was stopped resumes.

python -m training.fit teacher --rows 600000
python -m training.fit student --rows 2000000 --teacher build/tagger/teacher.safetensors
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.utils.data import DataLoader

from sayso_services.grammar.tagger.encoding import Encoder
from sayso_services.grammar.tagger.model import open_session, probabilities
from training.batches import Batch, Sampler
from training.examples import read_examples
from training.export import to_onnx
from training.marks import WORK
from training.network import STUDENT, TEACHER, Network

_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_PIECES_OF_A_BATCH = {"cuda": 12_000, "cpu": 1_200}[_DEVICE]
_ROWS_OF_A_ROUND = {"cuda": 10_000, "cpu": 4_000}[_DEVICE]
_RATES = {"teacher": 7e-4, "student": {"cuda": 3e-4, "cpu": 1.5e-4}[_DEVICE]}
_WARM_UP, _RULES_UNTIL, _DECAY_FROM = 0.02, 0.15, 0.4
"""As shares of a run."""
_FROM_RULES = {"rules marked": 0.4, "rules clean": 0.15, "written marked": 0.3, "written clean": 0.15}
_FROM_LABELS = {
    "labelled marked": 0.2,
    "labelled clean": 0.2,
    "written marked": 0.35,
    "written clean": 0.19,
    "case marked": 0.04,
    "case clean": 0.02,
}
_FROM_TEACHER = {name: share * 0.4 for name, share in _FROM_LABELS.items()} | {
    "rules marked": 0.25,
    "rules clean": 0.35,
}


def _loss(logits: Tensor, batch: Batch, taught: Tensor | None) -> Tensor:
    """A teacher's output stands in for the rules', and counts for half beside a label."""
    targets = batch.targets
    if taught is not None:
        targets = torch.lerp(taught.float().softmax(-1), targets, batch.is_labelled[..., None] / 2)
    return -(batch.weights * (targets * logits.float().log_softmax(-1)).sum(-1)).sum() / _PIECES_OF_A_BATCH


def _rounds(
    sampler: Sampler, numbers: range, student: Network | None, is_taught: bool, is_new: bool
) -> Iterator[list[Batch]]:
    """With a `student`, the rows that it already gets right are mostly skipped."""
    first, count = numbers.start, numbers.stop

    def draw(numbers: list[int]) -> list[Batch]:
        is_early = is_new and numbers[0] < count * _RULES_UNTIL
        shares = _FROM_TEACHER if is_taught else _FROM_RULES if is_early else _FROM_LABELS
        predict = student and partial(probabilities, open_session(to_onnx(student).SerializeToString()))
        return list(sampler.batches(numbers[0], _ROWS_OF_A_ROUND, shares, _PIECES_OF_A_BATCH, predict))

    workers = 10 if _DEVICE == "cuda" else 0
    return iter(DataLoader(range(first, count), collate_fn=draw, num_workers=workers))


def fit(role: str, network: Network, teacher: Network | None, rows: int, is_new: bool) -> None:
    learned = [each for each in network.to(_DEVICE).train().parameters() if each.requires_grad]
    optimiser = torch.optim.AdamW(learned, betas=(0.9, 0.98), fused=True)
    checkpoint, first, count = WORK / f"{role}.checkpoint", 0, max(rows // _ROWS_OF_A_ROUND, 1)
    if checkpoint.exists():
        first, weights, state = torch.load(checkpoint)
        network.load_state_dict(weights, strict=False)
        optimiser.load_state_dict(state)
    sampler = Sampler(read_examples(WORK / "examples.jsonl.xz"), Encoder(WORK / "pieces.model"))
    started = saved = time.monotonic()
    skips = role == "student" and _DEVICE == "cpu" and not teacher
    rounds = _rounds(sampler, range(first, count), network if skips else None, teacher is not None, is_new)
    for number, batches in enumerate(rounds, first):
        losses = []
        for step, batch in enumerate(batches, 1):
            done = (number + step / len(batches)) / count
            rate = _RATES[role] * min(done / _WARM_UP, 1, (1 - done) / (1 - _DECAY_FROM))
            optimiser.param_groups[0]["lr"] = rate
            batch = Batch(*(each.to(_DEVICE) for each in batch))
            with torch.autocast(_DEVICE, torch.bfloat16, enabled=_DEVICE == "cuda"):
                with torch.no_grad():
                    taught = teacher(*batch[:4]) if teacher else None
                loss = _loss(network(*batch[:4]), batch, taught)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(learned, 1)
            optimiser.step()
            optimiser.zero_grad()
            losses.append(loss.detach())
        now = time.monotonic()
        mean = f"loss {torch.stack(losses).mean():.4f} over {len(losses)} steps"
        print(f"{role} {number + 1}/{count}: {mean}, {now - started:.0f} s", flush=True)
        if now - saved > 45 or number + 1 == count:
            torch.save((number + 1, network.learned(), optimiser.state_dict()), WORK / "draft")
            (WORK / "draft").replace(checkpoint)
            save_file(
                {name: each.half() for name, each in network.learned().items()}, WORK / f"{role}.safetensors"
            )
            saved = now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("role", choices=["teacher", "student"])
    parser.add_argument("--rows", type=int, required=True, help="how many varied rows to train on")
    parser.add_argument("--teacher", type=Path, help="the adapter of a teacher to distil")
    parser.add_argument("--start", type=Path, help="the weights of an earlier run, to go on from")
    options = parser.parse_args()
    torch.manual_seed(0)
    dropout, teacher = 0.1 if _DEVICE == "cuda" else 0, None  # A CPU sees each row too few times to overfit.
    if options.teacher:
        teacher = Network(TEACHER).with_adapter().to(_DEVICE).eval()
        teacher.load_state_dict(load_file(options.teacher), strict=False)
    network = (
        Network(STUDENT, dropout) if options.role == "student" else Network(TEACHER, dropout).with_adapter()
    )
    if options.start:
        network.load_state_dict(load_file(options.start), strict=False)
    fit(options.role, network, teacher, options.rows, options.role == "student" and not options.start)


if __name__ == "__main__":
    main()
