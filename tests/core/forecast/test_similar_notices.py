from datetime import UTC, datetime, timedelta

import polars as pl
import pytest

from appealcast.core.corpus.outcomes import outcomes
from appealcast.core.corpus.tables import Corpus
from appealcast.core.forecast.similar_notices import SimilarNotices

WANTED = "悬赏通告：犯罪嫌疑人{}，男，35岁，涉嫌抢劫，现在逃。提供线索者奖励5万元。"
PAST = [
    ("今日有雨，请广大驾驶员减速慢行。", 3),
    ("", 3),
    (WANTED.format("张伟"), 15),
    ("寻人启事：老人走失，身穿蓝色外套。", 3),
    (WANTED.format("李强"), None),
]


@pytest.fixture(scope="module")
def notices():
    posts = pl.DataFrame(PAST, ["text", "reposts"], orient="row").with_row_index("post_id")
    days = pl.Series([datetime(2025, 1, 1, tzinfo=UTC) + timedelta(days=2 * day) for day in range(len(PAST))])
    return SimilarNotices(
        outcomes(Corpus.of(posts=posts.with_columns(account_id=pl.lit("a"), posted_at=days)))
    )


def test_the_closest_come_first_with_how_they_did_against_the_usual(notices):
    found = notices.like(WANTED.format("王磊").replace("抢劫", "盗窃"))
    assert found.select("post_id", "lift").rows() == [("4", None), ("2", pytest.approx(4))]


def test_the_subjects_name_makes_no_notice_closer(notices):
    assert notices.like(WANTED.format("张伟"))["likeness"].to_list() == pytest.approx([1, 1])


def test_an_accounts_first_post_has_no_usual_to_be_compared_with(notices):
    assert notices.like(PAST[0][0]).select("post_id", "lift").row(0) == ("0", None)


@pytest.mark.parametrize("text", ["", "Completely different words"])
def test_nothing_is_offered_when_nothing_is_alike(notices, text):
    assert notices.like(text).is_empty()
