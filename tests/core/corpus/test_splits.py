from appealcast.core.corpus.splits import trainable, with_split
from tests.posts import corpus, post


def test_posts_are_split_70_10_20_by_time():
    posts = corpus(posts=[post(f"p{hour}", hour) for hour in reversed(range(20))]).posts
    assert (
        with_split(posts).sort("posted_at")["split"].to_list()
        == ["train"] * 14 + ["valid"] * 2 + ["test"] * 4
    )


def test_a_cases_posts_stay_together():
    posts = corpus(posts=[post(f"p{n}", n, case_id="c" if n in (0, 19) else None) for n in range(20)]).posts
    assert with_split(posts).filter(case_id="c")["split"].to_list() == ["train", "train"]


def test_a_given_split_is_kept_and_its_test_posts_are_never_trainable():
    posts = corpus(posts=[post("a", 0, split="test"), post("b", 1, split="valid"), post("c", 2)]).posts
    assert with_split(posts)["split"].to_list() == ["test", "valid", "train"]
    assert trainable(posts)["post_id"].to_list() == ["b", "c"]
