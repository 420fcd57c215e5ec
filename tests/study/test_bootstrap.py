import numpy as np
import pytest

from sayso.results.estimate import Estimate
from sayso.workflows.bootstrap import Measure, paired_test


def mean_of(values):
    return Measure.mean((str(number), value) for number, value in enumerate(values))


def test_what_is_undefined_is_none():
    assert mean_of([None]).estimate() == Estimate(None, None, 0)
    assert mean_of([0.25, None]).estimate() == Estimate(0.25, None, 1)
    assert Measure.correlation([("a", 0.3, 0.1), ("b", 0.3, 0.9)]).estimate() == Estimate(None, None, 2)


def test_pearsons_r_equals_numpys():
    x, noise = np.random.default_rng(0).random((2, 50))
    found = Measure.correlation(zip(map(str, range(50)), x, x + noise, strict=True)).estimate()
    assert found.value == pytest.approx(np.corrcoef(x, x + noise)[0, 1])
    assert found.interval[0] < found.value < found.interval[1]


def test_intervals_hold_the_true_share_about_95_times_in_100():
    random = np.random.default_rng(0)
    intervals = [mean_of(random.random(80) < 0.3).estimate().interval for _ in range(300)]
    assert 0.91 <= np.mean([low <= 0.3 <= high for low, high in intervals]) <= 0.98


def test_repeating_a_sentence_does_not_narrow_the_interval():
    observed = [(str(number), number % 3 == 0) for number in range(30)]
    once, often = (Measure.mean(observed * times).estimate() for times in (1, 10))
    assert (often.interval, often.count) == (pytest.approx(once.interval), 300)


def test_pairing_finds_a_small_steady_change_and_chance_is_seldom_significant():
    random = np.random.default_rng(0)
    base = random.random(60)
    steady = paired_test(mean_of(base), mean_of(base + 0.01 + random.normal(0, 0.005, 60)))
    assert steady.p_value < 0.01
    assert steady.first.interval[0] < steady.second.value < steady.first.interval[1]
    assert paired_test(mean_of(base), mean_of(base)).p_value == 1
    chance = [paired_test(mean_of(random.random(60)), mean_of(random.random(60))).p_value for _ in range(200)]
    assert 0.01 <= np.mean(np.array(chance) < 0.05) <= 0.1


def test_three_sentences_that_agree_prove_nothing():
    assert paired_test(mean_of([0, 0, 0]), mean_of([1, 1, 1])).p_value == 0.25
