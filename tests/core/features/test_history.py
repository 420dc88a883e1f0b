import numpy as np
import pytest

from appealcast.core.corpus.outcomes import outcomes
from appealcast.core.features.history import PRIOR_POSTS, History, ProfilePrior
from tests.posts import corpus, post


def plain_usual(posts, asked):
    settled = [each for each in posts if (asked["posted_at"] - each["posted_at"]).total_seconds() >= 86_400]
    if not settled:
        return None
    own = [np.log2(1 + each["reposts"]) for each in settled if each["account_id"] == asked["account_id"]][
        -50:
    ]
    overall = np.mean([np.log2(1 + each["reposts"]) for each in settled])
    return (sum(own) + PRIOR_POSTS * overall) / (len(own) + PRIOR_POSTS)


def test_the_usual_equals_a_plain_version():
    random = np.random.default_rng(0)
    posts = [
        post(
            f"p{n:03}",
            4 * n,
            int(random.integers(100)),
            str(random.choice(["a", "b", "c"], p=[0.7, 0.28, 0.02])),
        )
        for n in range(200)
    ]
    known = outcomes(corpus(posts=posts))
    assert History(known).of(known)["usual_reposts"].to_list() == pytest.approx(
        [plain_usual(posts, p) for p in posts]
    )


def test_a_strangers_level_follows_its_followers():
    known = outcomes(corpus(posts=[post("p", 0, 15)]))
    strangers = corpus(posts=[post(name, 48, account_id=name) for name in "xyz"]).posts
    strangers = strangers.with_columns(followers=np.array([255, 4095, np.nan])).fill_nan(None)
    found = History(known).of(strangers, ProfilePrior(slope=0.5, centre=10))
    assert found["usual_reposts"].to_list() == pytest.approx([3, 5, 4])
    assert found["history_posts"].to_list() == [0, 0, 0]
