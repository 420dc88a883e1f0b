"""How high a post will go, in log2(1 + x): the account's usual plus what the trees and similar posts add."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from appealcast.core.features.feature import Matrix, matrix
from appealcast.core.features.history import TARGETS
from appealcast.core.features.registry import FEATURES
from appealcast.core.features.timeline import Floats
from appealcast.core.models.similar_posts import NOISE, Echo
from appealcast.core.models.trees import Trees

NAMES = (*(feature.name for feature in FEATURES), "familiarity", "similar_posts")
REFITS = 6
COLUMNS = len(TARGETS) + REFITS  # of `residuals`
HALF_OWN_POSTS = 200  # with this many posts, a workspace's own model and the starter count equally


def own_share(posts: int) -> float:
    return posts / (posts + HALF_OWN_POSTS)


def residuals(gaps: Floats) -> Floats:
    """[post, column] for `SimilarPosts`: `History.gaps`, then the refits' noise."""
    noise = np.random.default_rng(0).normal(0, np.sqrt(NOISE), (len(gaps), REFITS))
    return np.column_stack([np.nan_to_num(gaps), noise])


def inputs(rows: pl.DataFrame, similar: Echo) -> dict[str, Matrix]:
    """For each target, the trees' input: the registry's features, then what similar posts suggest."""
    features = matrix(rows, FEATURES)
    return {
        target: np.column_stack([features, similar.familiarity, similar.effects[:, at]]).astype(np.float32)
        for at, target in enumerate(TARGETS)
    }


@dataclass(frozen=True)
class Effects:
    base: Floats
    by_name: Floats  # [post, NAMES]
    values: Matrix  # of the features that had those effects

    @property
    def total(self) -> Floats:
        return np.asarray(self.base + self.by_name.sum(1))


def starter_reach(rows: pl.DataFrame) -> Floats:
    """What the starter's effects, learnt in units of an account's `surprise`, are multiplied by.

    With each account left out in turn, steady accounts did better with less than their full unit.
    """
    surprise = rows["surprise"].fill_null(1).to_numpy()
    return np.asarray(surprise * np.minimum(surprise, 1))


def effects(x: Matrix, reach: Floats, starter: Trees | None, own: Trees | None, share: float) -> Effects:
    """The starter's and the workspace's own, blended. Own trees are fitted to what similar posts leave."""
    base, by_name = np.zeros(len(x)), np.zeros(x.shape)
    for trees, weight in ((starter, (1 - share) * reach), (own, np.full(len(x), share))):
        if trees is not None:
            their_base, their_effects = trees.explain(x, NAMES)
            base, by_name = base + weight * their_base, by_name + weight[:, None] * their_effects
    by_name[:, -1] += x[:, -1]
    return Effects(base, by_name, x)
