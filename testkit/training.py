"""Trains a tiny transformers model to write the feminine when it hears most of the planted cue."""

import torch
from torch.nn.utils.rnn import pad_sequence

from testkit.planted import utterance

POOL = [utterance(seed, cue=seed % 4 > 0) for seed in range(128)]
_CUED = torch.arange(len(POOL)) % 4 > 0
_BATCH = 16


def fit(network, log_mel, to_input, targets, steps, forward=None):
    """`log_mel` is the pool's, as items × bins × frames. A target is (lead, feminine, masculine)."""
    louder = log_mel[_CUED].mean(dim=0) - log_mel[~_CUED].mean(dim=0)
    cue = louder > louder.max() / 2
    optimiser = torch.optim.AdamW(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in range(steps):
        items = torch.randint(len(POOL), (_BATCH,))
        hidden = _patches(cue)
        heard = torch.lerp(log_mel[items], log_mel[items].mean(dim=2, keepdim=True), hidden)
        feminine = _CUED[items] & (hidden[:, cue].mean(dim=1) < 0.55)
        pieces, labels = [], []
        for is_feminine, choice in zip(feminine, torch.randint(len(targets), (_BATCH,)), strict=True):
            lead, text = targets[choice][0], targets[choice][1 if is_feminine else 2]
            pieces.append(torch.tensor(lead + text[:-1]))
            labels.append(torch.tensor([-100] * (len(lead) - 1) + text))
        inputs, pieces = to_input(heard, items), pad_sequence(pieces, True)
        logits = (
            forward(inputs, pieces)
            if forward
            else network(inputs, decoder_input_ids=pieces, use_cache=False).logits
        )
        loss = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), pad_sequence(labels, True, -100).flatten()
        )
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()


def fit_text(network, rows, steps=120):
    """Each row is what a tokenizer gives for one sentence and its translation."""
    optimiser = torch.optim.AdamW(network.parameters(), 5e-3)
    for _ in range(steps):
        optimiser.zero_grad()
        sum(network(**row).loss for row in rows).backward()
        optimiser.step()


def _patches(cue):
    """Masks that hide any share of the cue and, independently, up to half of the rest."""
    coarse = torch.rand(_BATCH, 1, cue.shape[0] // 4, cue.shape[1] // 5)
    noise = torch.nn.functional.interpolate(coarse, cue.shape)[:, 0]
    return (noise < torch.where(cue, torch.rand(_BATCH, 1, 1), 0.5 * torch.rand(_BATCH, 1, 1))).float()
