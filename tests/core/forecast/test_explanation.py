from math import log2

import pytest

from appealcast.core.forecast.explanation import reasons
from appealcast.core.forecast.result import Forecast, Step


def explained(**factors):
    steps = [Step("usual", 3), Step("base", 0), Step("so_far", 0)]
    steps += [Step(name, log2(factor), 1) for name, factor in factors.items()]
    shown = reasons(Forecast([], [], [], [], [], 0, steps))[1:]
    return {reason.name: (1 + reason.after) / (1 + reason.before) for reason in shown}


def test_a_trifle_never_has_a_bar_of_its_own():
    assert explained(has_time=0.96, has_place=0.98, has_link=1.01, asks_to_share=1.2) == pytest.approx(
        {"asks_to_share": 1.2, "case": 0.96 * 0.98, "rest": 1.01}
    )


def test_features_that_say_the_same_thing_are_one_step():
    assert explained(hour=1.1, period=1.1, has_exclamation=0.9) == pytest.approx(
        {"time": 1.21, "structure": 0.9, "rest": 1}
    )
