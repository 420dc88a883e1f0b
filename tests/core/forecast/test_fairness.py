from datetime import UTC, datetime

import pytest

from appealcast.core.forecast.draft import Draft
from tests.core.notice.subjects import STUFFED, SWAPS

NOON = datetime(2026, 3, 4, 4, tzinfo=UTC)


def curves(forecaster, texts, field="text"):
    """Equal rows of one batch can differ in float32's last digits, hence the tolerances below."""
    drafts = [Draft(**{"text": "悬赏通告", field: text}, posted_at=NOON, account_id="u0") for text in texts]
    return [[*each.low, *each.mid, *each.high, each.comments] for each in forecaster.drafts(drafts)]


@pytest.mark.parametrize("field", ["text", "poster_text"])
def test_who_the_subject_is_changes_no_forecast(trained_forecaster, field):
    for versions in SWAPS:
        first, *others = curves(trained_forecaster, versions, field)
        assert all(other == pytest.approx(first, abs=1e-3) for other in others), versions[0]


def test_repeating_a_keyword_or_hashtag_changes_no_forecast(trained_forecaster):
    for versions in STUFFED:
        first, *others = curves(trained_forecaster, versions)
        assert all(other == pytest.approx(first, abs=1e-3) for other in others), versions[0]


def test_what_the_notice_says_does_change_it(trained_forecaster):
    first, *others = curves(trained_forecaster, [versions[0] for versions in SWAPS])
    assert all(other != pytest.approx(first, rel=1e-3) for other in others)
