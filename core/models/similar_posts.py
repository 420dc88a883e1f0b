"""What earlier posts like this one say about it: a Gaussian process on their distance from the usual."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from appealcast.core.features.feature import Matrix
from appealcast.core.features.timeline import Floats, Integers
from appealcast.core.models.posterior import Posterior, windows
from appealcast.core.models.wording import Passages, WordIndex

STRIDE, STRIDES_KEPT = 1000, 3  # a forecast draws on its last 3,000 to 4,000 posts
BLOCK = 100  # rows of the kernel at a time, so that its working arrays stay in the cache
NOISE = 1.8
MEANING, CLOSE_MEANING = 0.15, 0.4  # weights of the vectors' cosine and its square, beside the words' 1
OTHER_ACCOUNT = 0.45
FRESH, FRESH_DAYS = 0.9, 6  # a topic is worth this much more while it is in the news


def kernel(posts: Passages, earlier: Passages, index: WordIndex) -> Matrix:
    """[post, earlier post]. `index` is of `earlier.words`."""
    meaning = posts.meaning @ earlier.meaning.T
    alike: Matrix = index.cosines(posts.words) + meaning * (MEANING + CLOSE_MEANING * meaning)
    days = (np.abs(posts.times[:, None] - earlier.times) / 86_400).astype(np.float32)
    alike *= 1 + FRESH * np.exp(-np.minimum(days / FRESH_DAYS, 30))
    return np.where(posts.accounts[:, None] == earlier.accounts, alike, alike * OTHER_ACCOUNT)


@dataclass(frozen=True)
class _Window:
    posts: Passages
    words: WordIndex
    posterior: Posterior


@dataclass(frozen=True)
class Echo:
    """What earlier posts say of each post."""

    effects: Floats  # [post, column of the residuals]
    familiarity: Floats  # how much of its prior variance they explain: 0 for a post like no other

    @classmethod
    def none(cls, posts: int, columns: int) -> "Echo":
        return cls(np.zeros((posts, columns)), np.zeros(posts))


class SimilarPosts:
    def __init__(self, times: Integers, residuals: Floats, read: Callable[[slice], Passages]) -> None:
        """Settled posts in time order, with [post, column] residuals. `read` is called only when needed."""
        self._times, self._residuals, self._read = times, residuals.astype(np.float32), read
        self._window = lru_cache(maxsize=2)(self._factorise)
        self._factorising = threading.Lock()

    def _factorise(self, start: int, end: int) -> _Window:
        posts = self._read(slice(start, end))
        words = WordIndex(posts.words)
        blocks = (posts[first : first + BLOCK] for first in range(0, len(posts.times), BLOCK))
        covariance = np.concatenate([kernel(block, posts, words) for block in blocks])
        covariance[np.diag_indices_from(covariance)] += NOISE
        return _Window(posts, words, Posterior(covariance, self._residuals[start:end]))

    def echo(self, posts: Passages, settled_by: Integers) -> Echo:
        """For each post, from the posts made at or before its `settled_by`."""
        known = np.searchsorted(self._times, settled_by, "right")
        echo = Echo.none(len(known), self._residuals.shape[1])
        for start, end, rows in windows(known, STRIDE, STRIDES_KEPT):
            with self._factorising:
                window = self._window(start, end)
            echo.effects[rows], echo.familiarity[rows] = window.posterior.given_first(
                known[rows] - start, kernel(posts[rows], window.posts, window.words)
            )
        return echo
