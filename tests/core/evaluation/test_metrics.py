import numpy as np
import pytest

from appealcast.core.evaluation import metrics


def test_metrics_match_sums_done_by_hand():
    forecast, actual = np.array([0.0, 7.0]), np.array([3.0, 7.0])
    assert metrics.msle(forecast, actual) == 2
    assert metrics.r_squared(forecast, actual) == 1 - 2 / 0.25
    assert metrics.mape(np.array([2.0]), np.array([14.0])) == 0.5
    assert metrics.coverage(np.array([3, 0]), np.array([3, 6]), actual) == 0.5


def test_the_paired_interval_ignores_what_the_two_models_share():
    random = np.random.default_rng(0)
    shared, gaps = random.exponential(50, 400), random.normal(-1, 1, 400)
    expected = gaps.mean() + np.array([-1.96, 1.96]) * gaps.std() / 20
    assert metrics.paired_interval(shared + gaps, shared) == pytest.approx(expected, abs=0.02)
