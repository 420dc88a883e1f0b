import pytest

from appealcast.core.forecast.result import Forecast
from appealcast.core.forecast.sentence import forecast_sentence


def forecast(low, mid, high, comments, **seen):
    return Forecast([24, 168], [low] * 2, [mid] * 2, [high] * 2, [mid] * 2, comments, [], **seen)


@pytest.mark.parametrize(
    ("numbers", "sentence"),
    [
        (
            (3.2, 8.6, 30, 2.4),
            "About 9 reposts and 2 comments in a day; 8 times in 10, between 3 and 30 reposts.",
        ),
        ((0, 1.2, 4, 0.7), "About 1 repost and 1 comment in a day; 8 times in 10, between 0 and 4 reposts."),
        (
            (0, 0.2, 1, 0.1),
            "Most likely no reposts and no comments in a day; 8 times in 10, between 0 and 1 reposts.",
        ),
        (
            (432, 1264, 15_678, 99),
            "About 1,300 reposts and 99 comments in a day; 8 times in 10, between 430 and 16,000 reposts.",
        ),
    ],
)
def test_it_reads_well_at_any_size(numbers, sentence):
    assert forecast_sentence(forecast(*numbers), "en") == sentence


def test_rounding_never_goes_below_what_was_seen():
    sentence = forecast_sentence(forecast(1234, 1240, 1420, 5, seen_hours=30, seen_reposts=1234), "zh")
    assert sentence == "一周内约 1,234 次转发；十次中有八次，转发数在 1,234 到 1,400 之间。"
