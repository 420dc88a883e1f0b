import numpy as np
import pytest

from appealcast.core.corpus.outcomes import outcomes
from appealcast.core.features.history import LEAST_SURPRISE, PRIOR_POSTS, History, ProfilePrior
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


def test_a_new_accounts_first_day_is_measured_against_itself():
    big = [post(f"big{n}", 10 * n, 1023, "big") for n in range(20)]
    known = outcomes(corpus(posts=[*big, *(post(f"new{n}", 300 + n, 0, "new") for n in range(20))]))
    gaps = History(known).gaps(known)[20:, 0]
    assert gaps[0] == -10
    assert np.abs(gaps[10:]).max() < 0.5


def test_surprise_tells_a_steady_account_from_a_wild_one():
    steady = [post(f"s{n}", 30 * n, 7, "steady") for n in range(80)]
    wild = [post(f"w{n}", 30 * n, (0, 63)[n % 2], "wild") for n in range(80)]
    known = outcomes(corpus(posts=steady + wild))
    first, *_, of_steady, of_wild = History(known).of(known.sort("posted_at", "post_id"))["surprise"]
    assert (first, of_steady) == (1, LEAST_SURPRISE)
    assert of_wild == pytest.approx(2.8, abs=0.1)
