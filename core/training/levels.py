"""Fit the boosted trees, forecasting each fold from the ones before it on the way."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import huber

from appealcast.core.features.feature import Matrix
from appealcast.core.features.history import TARGETS
from appealcast.core.features.timeline import Floats
from appealcast.core.forecast import level
from appealcast.core.models.trees import Trees
from appealcast.core.progress import Progress
from appealcast.core.training.examples import FOLDS

ROUNDS = (20, 40, 70, 110, 160, 240)
STARTER_ROUNDS = (60,)  # with each account left out in turn, more helped only national media
WILD_MISS = 2.5  # beyond this a miss is not squared, or a few would choose the rounds


@dataclass(frozen=True)
class Lesson:
    """What one target's trees learn from."""

    x: Matrix
    y: Floats  # the distance from the usual that similar posts leave unexplained
    weights: Floats  # 0 where there is nothing to learn
    reach: Floats  # of the starter's effects

    @classmethod
    def of(
        cls, examples: pl.DataFrame, target: str, x: Matrix, weights: Floats, *, is_starter: bool
    ) -> "Lesson":
        y = examples["gaps"].to_numpy()[:, TARGETS.index(target)] - x[:, -1]
        y = y / examples["surprise"].to_numpy() if is_starter else y
        return cls(x, np.nan_to_num(y), np.where(np.isnan(y), 0, weights), level.starter_reach(examples))

    def fit(self, rounds: int, seed: int, weights: Floats | float = 1) -> Trees | None:
        weights = self.weights * weights
        rows = weights > 0
        return (
            Trees.fit(self.x[rows], level.NAMES, self.y[rows], rounds, seed, weights[rows])
            if rows.any()
            else None
        )


@dataclass(frozen=True)
class Levels:
    trees: Trees | None
    rounds: int
    rolling: Floats  # each post's departure from its usual, as forecast from earlier folds


def fit_levels(
    lesson: Lesson,
    folds: Floats,
    starter: Trees | None,
    seed: int,
    progress: Progress,
) -> Levels:
    """With no `starter` to lean on, it is the starter's trees that are being fitted."""
    choices = ROUNDS if starter else STARTER_ROUNDS
    so_far: list[Trees | None] = []
    errors = np.zeros(len(choices))
    for fold in range(FOLDS):
        progress("training.stage.trees", fold / FOLDS)
        trees, rows = lesson.fit(choices[-1], seed, np.where(folds < fold, 1.0, 0.0)), folds == fold
        so_far.append(trees)
        if trees and rows.any():
            for place, rounds in enumerate(choices):
                misses = trees.first(rounds).predict(lesson.x[rows], level.NAMES) - lesson.y[rows]
                # Later folds count for more, as their trees are more like the final ones.
                errors[place] += fold**2 * lesson.weights[rows] @ huber(WILD_MISS, misses)
    rounds = choices[int(errors.argmin())]
    rolling = np.zeros(len(folds))
    for fold, trees in enumerate(so_far):
        if (rows := folds == fold).any():
            trees, share = trees and trees.first(rounds), level.own_share(int((folds < fold).sum()))
            blend = (starter, trees, share) if starter else (trees, None, 0.0)
            rolling[rows] = level.effects(lesson.x[rows], lesson.reach[rows], *blend).total
    return Levels(lesson.fit(rounds, seed), rounds, rolling)


def fit_refits(lesson: Lesson, rounds: int, seed: int) -> list[Trees]:
    """Bayesian bootstrap: the same fit with each post's weight drawn at random."""
    random = np.random.default_rng(seed)
    refits = (
        lesson.fit(rounds, seed + each, random.exponential(size=len(lesson.y)))
        for each in range(level.REFITS)
    )
    return [trees for trees in refits if trees]
