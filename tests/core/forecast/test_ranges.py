import numpy as np
import pytest

from appealcast.core.forecast.forecaster import load_starter
from appealcast.core.forecast.ranges import DAY_COLUMN, Ranges, Residuals, Seen, conformal_bounds
from appealcast.core.models.casms.settings import HOURS
from appealcast.core.models.device import CPU


@pytest.fixture(scope="module")
def starter():
    return load_starter(CPU).ranges


def drafts(random, count):
    """Small accounts with small, skewed errors, and large accounts with large ones."""
    size = random.choice([4.0, 10.0], count)
    actual = size + (random.exponential(size=count) - 0.7) * size / 6
    return Residuals(Seen.DRAFT, 0, *(np.tile(each[:, None], len(HOURS)) for each in (size, actual)))


def test_the_range_covers_80_in_100_for_small_and_large_accounts_alike(starter):
    random = np.random.default_rng(0)
    ranges, later = Ranges.fit([drafts(random, 10_000)], 0, starter), drafts(random, 6000)
    low, high = ranges.around(later.forecast, [Seen.DRAFT] * 6000, np.zeros(6000))
    covered = ((low <= later.actual) & (later.actual <= high))[:, DAY_COLUMN]
    for size in (4, 10):
        assert covered[later.forecast[:, 0] == size].mean() == pytest.approx(0.8, abs=0.03)


def test_the_bounds_are_the_conformal_order_statistics():
    assert conformal_bounds(np.arange(-49.0, 50)).tolist() == [-40, 40]


def test_too_few_residuals_borrow_the_starters(starter):
    few = Ranges.fit([drafts(np.random.default_rng(0), 99)], 0, starter)
    np.testing.assert_array_equal(
        few.table[[Seen.DRAFT, Seen.TYPED]], starter.table[[Seen.DRAFT, Seen.TYPED]]
    )
