"""A Gaussian process over posts in time order, asked about any moment without reading a later post.

With K = LL', the posterior mean given only the first m posts is (L⁻¹k)[:m] · (L⁻¹y)[:m]. So one
factorisation answers for every moment.
"""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from appealcast.core.features.feature import Matrix
from appealcast.core.features.timeline import Floats, Integers


class Posterior:
    def __init__(self, covariance: Matrix, values: Matrix) -> None:
        """`covariance` includes the noise, and is overwritten. `values` is [post, column]."""
        self._factor = cholesky(covariance.T, lower=True, overwrite_a=True, check_finite=False)
        self._whitened = self._solve(values)

    def given_first(self, known: Integers, covariance: Matrix) -> tuple[Matrix, Matrix]:
        """From [question, post] covariances: each question's means, and the variance that they explain."""
        weights = self._solve(covariance.T)
        weights[np.arange(len(weights))[:, None] >= known] = 0
        return weights.T @ self._whitened, np.square(weights).sum(0)

    def lately_missed(self, known: Integers, last: int) -> Floats:
        """How large the errors on the `last` known posts were, where 1 is as large as the process expected.

        L⁻¹y holds each post's error given those before it, in its own standard deviations.
        """
        running = np.append(0, np.cumsum(np.abs(self._whitened[:, 0]) / np.sqrt(2 / np.pi)))
        start = np.maximum(known - last, 0)
        return np.asarray((running[known] - running[start] + 5) / (known - start + 5))

    def _solve(self, values: Matrix) -> Matrix:
        solved: Matrix = solve_triangular(self._factor, values, lower=True, check_finite=False)
        return solved


def windows(known: Integers, stride: int, kept: int) -> Iterator[tuple[int, int, Integers]]:
    """(start, end, questions) for questions that each know the first `known` posts.

    A question draws on its last `kept` strides of posts and the one under way, so the cost is linear.
    """
    starts = np.maximum(known // stride - kept, 0) * stride
    for start in np.unique(starts[known > 0]).tolist():
        asking = np.flatnonzero((starts == start) & (known > 0))
        for questions in np.array_split(asking, -(-len(asking) // stride)):
            yield start, start + (kept + 1) * stride, questions
