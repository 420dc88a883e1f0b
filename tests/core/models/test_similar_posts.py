import numpy as np
import polars as pl

from appealcast.core.models import similar_posts
from appealcast.core.models.similar_posts import NOISE, SimilarPosts, kernel
from appealcast.core.models.wording import WordIndex, Wording
from tests.posts import corpus, post


def test_each_effect_is_the_posterior_mean_given_only_earlier_posts(monkeypatch):
    monkeypatch.setattr(similar_posts, "STRIDE", 10)
    random = np.random.default_rng(0)
    words = ["wanted", "missing", "theft", "通缉", "悬赏", "rain"]
    posts = corpus(
        posts=[post(f"p{n}", 9 * n, None, "ab"[n % 2], " ".join(random.choice(words, 3))) for n in range(70)]
    ).posts
    vectors = random.normal(size=(70, 5)).astype(np.float32)
    passages, y = Wording.fit(posts["text"], vectors).passages(posts, vectors), random.normal(size=(70, 1))
    found = SimilarPosts(passages.times, y, passages.__getitem__).echo(passages, passages.times - 86_400)

    k = kernel(passages, passages, WordIndex(passages.words))
    np.testing.assert_allclose(
        WordIndex(passages.words).cosines(passages.words),
        (passages.words @ passages.words.T).toarray(),
        atol=1e-6,
    )
    for row in range(70):
        known = max(row - 2, 0)
        used = slice(max(known // 10 - 3, 0) * 10, known)
        weights = np.linalg.solve(k[used, used] + NOISE * np.eye(used.stop - used.start), y[used])
        np.testing.assert_allclose(found.effects[row], k[row, used] @ weights, atol=1e-5)


def test_a_post_with_no_text_is_like_no_other():
    posts = corpus(posts=[post("a", 0), post("b", 1)]).posts.with_columns(text=pl.Series(["wanted", None]))
    vectors = np.array([[1, 0], [0, 0]], np.float32)
    passages = Wording.fit(posts["text"], vectors).passages(posts, vectors)
    assert kernel(passages, passages, WordIndex(passages.words))[1].tolist() == [0, 0]
