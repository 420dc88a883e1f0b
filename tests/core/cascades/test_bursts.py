import numpy as np
import pytest

from appealcast.core.cascades.bursts import find_bursts
from tests.core.cascades.trees import cascade


def fading(count, seed=0):
    hours = np.random.default_rng(seed).pareto(0.8, count) * 0.5
    return [(f"a{i}", None, min(hour, 5000)) for i, hour in enumerate(hours)]


def surge(count, via, start):
    hours = start + np.random.default_rng(1).exponential(0.3, count)
    return [(f"b{i}", via, hour) for i, hour in enumerate(hours)]


@pytest.mark.parametrize("count", [0, 1, 8, 60, 600])
def test_a_cascade_that_only_fades_has_no_burst(count):
    assert [find_bursts(cascade(fading(count, seed))) for seed in range(10)] == [[]] * 10


def test_a_burst_is_credited_to_its_hub_and_not_to_the_hubs_parent():
    tree = cascade([*fading(200), ("relay", None, 29.9), ("hub", "relay", 30), *surge(80, "hub", 30)])
    (burst,) = find_bursts(tree)
    assert burst.start == pytest.approx(30, abs=0.15)
    assert tree.nodes["hours"][burst.source] == 30
    assert 60 <= burst.from_source <= burst.reposts


def test_a_burst_straight_from_the_post_has_no_source():
    (burst,) = find_bursts(cascade([*fading(200), ("x", "a1", 30.1), *surge(80, None, 30)]))
    assert burst.source is None


def test_two_bursts_come_in_time_order():
    second = [(f"c{who}", via, hour) for who, via, hour in surge(90, None, 70)]
    bursts = find_bursts(cascade([*fading(100), *surge(40, None, 20), *second]))
    assert [round(burst.start) for burst in bursts] == [20, 70]
