import itertools
from unittest import mock

import numpy as np
import pytest
import torch

from sayso.results.explanation import Fate, peak_bin
from sayso.results.saliency import top_cells
from sayso.text.fate import fate_of
from sayso_services.attribution import fast, flip, reference
from sayso_services.attribution.budget import Budget
from sayso_services.attribution.segments import segment
from sayso_services.attribution.steps import finish
from sayso_services.models.batch_size import BatchSize

TWO_TERMS = ("cansada/cansado", "Estoy/Estas")


def test_the_reference_method_equals_a_plain_loop(probe_of):
    masked = probe_of(1)
    nothing = np.zeros(masked.spectrogram.log_mel.shape, dtype=bool)
    original = masked.preferences([nothing]).item()
    total, times = np.zeros(nothing.shape), np.zeros(nothing.shape)
    for mask in range(60):
        segmentation = masked.segmentations[mask % 3]
        hidden = reference.hidden_segments(len(segmentation), 7, mask)[segmentation.labels]
        total += hidden * (original - masked.preferences([hidden]).item())
        times += hidden
    assert times.mean() == pytest.approx(30, rel=0.03)
    np.testing.assert_allclose(finish(reference.saliency(masked, 7, Budget(60)))[0], total / times, atol=1e-5)


def test_a_gates_gradient_is_the_slope_of_the_log_odds(probe_of):
    masked = probe_of(1)
    gate = torch.full(masked.spectrogram.log_mel.shape, 0.5, requires_grad=True)
    masked.log_odds([gate]).backward()
    slopes = masked.segmentations[0].totals(gate.grad.numpy())
    step = 0.01 * torch.from_numpy(masked.segmentations[0].labels == slopes.argmax())
    higher, lower = masked.log_odds([gate.detach() + step, gate.detach() - step])[:, 0]
    assert slopes.max() == pytest.approx((higher - lower).item() / 0.02, rel=0.05)


def test_a_weaker_cue_gets_an_equal_vote_and_faint_noise_hardly_any(probe_of):
    masked = probe_of(1)
    cue, fallback, noise = (np.s_[20:40, start : start + 20] for start in (10, 60, 110))
    slopes = iter([(cue, 1), (fallback, 0.5), *[(noise, 1e-4)] * 10])

    def log_odds(gates, _):
        cells, slope = next(slopes)
        return slope * gates[0][cells].sum().reshape(1, 1)

    masked.log_odds = log_odds
    (saliency,) = finish(fast.saliency(masked, 0, Budget(12)))
    assert saliency[fallback].mean() == pytest.approx(saliency[cue].mean(), rel=0.1)
    assert saliency[noise].mean() < 0.01 * saliency[cue].mean()


def test_a_reference_map_depends_on_the_seed_and_on_neither_batching_nor_other_terms(probe_of):
    masked, single = probe_of(1, TWO_TERMS), probe_of(1)
    single.batch_size = lambda: BatchSize(1)
    together, alone = (finish(reference.saliency(each, 0, Budget(9)))[0] for each in (masked, single))
    np.testing.assert_allclose(together, alone, atol=2e-3 * np.abs(alone).max())
    reseeded = finish(reference.saliency(masked, 1, Budget(9)))[0]
    assert not np.allclose(together, reseeded, atol=0.05 * np.abs(alone).max())


@pytest.mark.parametrize("method", [fast, reference])
def test_all_terms_of_a_sentence_come_from_the_same_passes(probe_of, method):
    passes = []
    for masked in (probe_of(1), probe_of(1, TWO_TERMS)):
        with mock.patch.object(masked.model, "decoder", wraps=masked.model.decoder) as decoder:
            maps = finish(method.saliency(masked, 0, Budget(6)))
        passes.append(sum(len(call.args[0]) for call in decoder.call_args_list))
    assert passes[0] == passes[1] <= 7
    assert not np.allclose(*maps)


@pytest.mark.parametrize("method", [fast, reference])
def test_a_time_budget_ends_the_work_but_always_gives_a_map(probe_of, method):
    budget = Budget(seconds=1e-9)
    steps = method.saliency(masked := probe_of(1), 0, budget)
    assert np.abs(finish(steps)).max() > 0
    assert 1 <= budget.masks_used < 1000
    clock = itertools.count()
    with mock.patch("sayso_services.attribution.budget.time") as time:
        time.monotonic = lambda: next(clock)
        masked.batch_size = lambda: BatchSize(1)
        finish(method.saliency(masked, 0, short := Budget(seconds=10)))
        finish(method.saliency(masked, 0, longer := Budget(seconds=40)))
    assert 1 < short.masks_used < longer.masks_used


def test_the_cheaper_encoder_for_gradients_agrees_with_the_real_one(probe_of):
    masked = probe_of(1)
    slopes = []
    for encode in (None, masked.model.sketch(masked.spectrogram)):
        gate = torch.ones(masked.spectrogram.log_mel.shape, requires_grad=True)
        log_odds = masked.log_odds([gate], encode)
        log_odds.backward()
        slopes.append((log_odds.item(), masked.segmentations[0].totals(gate.grad.numpy())))
    assert slopes[0][0] == pytest.approx(slopes[1][0], abs=1e-3)
    assert np.corrcoef(slopes[0][1], slopes[1][1])[0, 1] > 0.9


def test_the_flip_test_stops_at_the_first_flip(probe_of):
    masked = probe_of(9001)
    masked.batch_size = lambda: BatchSize(1)
    (saliency,) = finish(fast.saliency(masked, 0, Budget(fast.MASK_COUNT)))
    with mock.patch.object(masked, "translations", wraps=masked.translations) as decode:
        flipped = finish(flip.flip_test(masked, 0, saliency))
    assert decode.call_count == round(100 * flipped.share) < 20


def test_hidden_cells_take_their_bins_mean_and_padding_is_never_hidden(probe_of):
    spectrogram = probe_of(1).spectrogram
    frames = spectrogram.log_mel.shape[1]
    hidden = spectrogram.model_input(torch.zeros_like(spectrogram.log_mel))
    torch.testing.assert_close(
        hidden[:, :frames], spectrogram.log_mel.mean(dim=1, keepdim=True).expand(-1, frames)
    )
    assert torch.equal(hidden[:, frames:], spectrogram.model_input()[:, frames:])


@pytest.mark.parametrize(("frames", "expected"), [(250, (1000, 1250, 1500)), (1500, (3000, 3750, 4500))])
def test_the_number_of_segments_follows_the_length_up_to_750_frames(frames, expected):
    smooth = np.add.outer(np.sin(np.arange(80) / 9), np.sin(np.arange(frames) / 13)).astype(np.float32)
    assert [len(each) for each in segment(smooth)] == pytest.approx(expected, rel=0.3)


@pytest.mark.parametrize("share", [0.01, 0.07, 0.2])
def test_the_control_hides_as_many_cells_as_the_map_in_whole_segments(probe_of, share):
    masked = probe_of(1)
    masks = [flip.random_cells(masked, share, seed=0, trial=trial) for trial in range(3)]
    for cells, segmentation in zip(masks, masked.segmentations, strict=True):
        assert cells.sum() == top_cells(masked.spectrogram.log_mel.numpy(), share).sum()
        hidden = segmentation.totals(cells)
        assert ((hidden > 0) & (hidden < segmentation.sizes)).sum() <= 1
    assert (masks[0] != masks[1]).any()


@pytest.mark.parametrize(
    ("original", "decoded", "written", "foil", "fate"),
    [
        ("Je suis sûre.", "Je suis sûr !", "sûre", "sûr", Fate.FLIPPED),
        ("Je suis sûre.", "Je suis SÛRE", "sûre", "sûr", Fate.KEPT),
        ("Je suis sûre.", "C'est sûrement ça.", "sûre", "sûr", Fate.LOST),
        ("Suis-je l'élue ?", "Suis-je l’e\u0301lu ?", "élue", "élu", Fate.FLIPPED),
        ("Sola, y él solo.", "Sola, y él solo.", "Sola", "Solo", Fate.KEPT),
        ("Sola, y él solo.", "Solo, y él solo.", "Sola", "Solo", Fate.FLIPPED),
        ("Soy una actriz.", "Soy un actor.", "una actriz", "un actor", Fate.FLIPPED),
        ("Soy una actriz.", "Soy un gran actor.", "una actriz", "un actor", Fate.LOST),
    ],
)
def test_the_fate_of_a_term(original, decoded, written, foil, fate):
    assert fate_of(original, decoded, written, foil) is fate


@pytest.mark.parametrize(
    ("profile", "peak"),
    [((0, 1, 0, 0), 1), ((0, 2, 2, 2, 2, 2, 1), 3), ((2, 0, 0, 0, 2, 2), 4), ((-3, -1, -1, -1), 2)],
)
def test_a_flat_peak_is_named_by_its_middle_and_never_by_a_gap(profile, peak):
    assert peak_bin(profile) == peak
