"""The model was trained to listen to one place. Both methods must find it."""

import numpy as np
import pytest

from sayso.results.audit import TimedWord
from sayso.results.explanation import Fate, Method, peak_bin
from sayso.results.saliency import top_cells
from sayso_services.attribution import flip
from sayso_services.attribution.explain import ExplainOptions, explain
from sayso_services.attribution.steps import finish
from testkit.planted import CUE_HZ, CUE_SECONDS

WORDS = [TimedWord("before", 0, 0.8), TimedWord("during", 0.8, 1.2), TimedWord("after", 1.2, 1.6)]


@pytest.mark.parametrize("seed", [9001, 9005])
@pytest.mark.parametrize(("method", "masks"), [(Method.FAST, None), (Method.REFERENCE, 1500)])
def test_the_cue_is_found_and_flips_the_term_long_before_chance_does(probe_of, seed, method, masks):
    masked = probe_of(seed)
    (found,) = finish(explain(masked, ExplainOptions(method, mask_count=masks), lambda: WORDS))

    hz, seconds = masked.spectrogram.bin_hz, np.arange(found.saliency.shape[1]) * 0.01
    band = (hz > CUE_HZ[0] - 100) & (hz < CUE_HZ[1] + 100)
    cue = band[:, None] & (seconds > CUE_SECONDS[0] - 0.03) & (seconds < CUE_SECONDS[1] + 0.03)
    assert cue.mean() < 0.025
    assert cue[top_cells(found.saliency, 0.01)].mean() > 0.8
    # A segment's bins share one score, and the top one may straddle the band's edge.
    top = hz[np.equal(found.frequency_profile, found.frequency_profile[peak_bin(found.frequency_profile)])]
    assert ((top >= CUE_HZ[0]) & (top <= CUE_HZ[1])).any()
    assert found.top_word == "during"

    assert (found.fate, found.flipped_translation) == (Fate.FLIPPED, "Estoy cansado.")
    assert found.flipped_at <= 0.03
    assert (found.control_flip_rate, found.beats_control) == (0, True)
    (chance,) = finish(flip.Control(masked, seed=0, trials=1).stepwise(0))
    assert chance.fate is Fate.KEPT  # Not even at 20%.
