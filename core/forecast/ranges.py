"""The 80% range: conformal quantiles of out-of-time residuals, by what was seen, age, horizon and size.

Residuals are in log2(1 + reposts still to come), so a range never reaches below what was seen.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from appealcast.core.features.timeline import Floats
from appealcast.core.forecast.result import DAY
from appealcast.core.models.casms.settings import HOURS

COVERAGE = 0.8
MIN_RESIDUALS = 100  # with fewer, the starter's are borrowed
NEIGHBOURS = 200  # the fewest residuals nearest in size that a cell is made from, where there are that many
AGES = (0.1, 0.4, 1.0, 2.5, 5.0, 10.0, 20.0, 60.0)
SIZES = (0.0, 0.5, 1.0, 2.0, 3.0, 4.5, 6.0, 7.5, 9.0, 11.0, 13.0)  # of the forecast, in log2(1 + x)
STRANGER_POSTS = 3  # an account with fewer earlier posts than this has a level that is mostly guessed
MIN_ACCOUNT_SPREAD = 1.5  # how far apart accounts are taken to lie, at least, in log2(1 + x)
DAY_COLUMN = HOURS.index(DAY)


class Seen(IntEnum):
    DRAFT = 0
    STRANGER = 1  # a draft by an account with next to no history
    TYPED = 2
    CASCADE = 3


@dataclass(frozen=True)
class Residuals:
    seen: Seen
    age: float
    forecast: Floats  # [post, horizon], NaN where there is nothing to compare
    actual: Floats


def conformal_bounds(errors: Floats) -> Floats:
    """The order statistics that a new error falls between with probability at least COVERAGE."""
    rank = max(int((len(errors) + 1) * (1 - COVERAGE) / 2 + 1e-9), 1)
    ordered = np.sort(errors)
    return np.array([min(ordered[rank - 1], 0), max(ordered[-rank], 0)])


def _by_size(batches: Sequence[Residuals]) -> Floats:
    """[horizon, size, low and high]; NaN where there are too few residuals."""
    table = np.full((len(HOURS), len(SIZES), 2), np.nan)
    for horizon in range(len(HOURS) if batches else 0):
        sizes = np.concatenate([batch.forecast[:, horizon] for batch in batches])
        errors = np.concatenate([batch.actual[:, horizon] for batch in batches]) - sizes
        sizes, errors = sizes[~np.isnan(errors)], errors[~np.isnan(errors)]
        if len(errors) >= MIN_RESIDUALS:
            for column, size in enumerate(SIZES):
                nearest = np.argsort(np.abs(sizes - size), kind="stable")[: max(NEIGHBOURS, len(errors) // 5)]
                table[horizon, column] = conformal_bounds(errors[nearest])
    return table


@dataclass(frozen=True)
class Ranges:
    table: Floats  # [seen, age, horizon, size, low and high]; a draft's is the same at every age

    @classmethod
    def fit(cls, residuals: Sequence[Residuals], account_spread: float, starter: "Ranges | None") -> "Ranges":
        def of(*kinds: Seen, age: float = 0) -> Floats:
            return _by_size([batch for batch in residuals if batch.seen in kinds and batch.age == age])

        draft = _or(of(Seen.DRAFT), of(Seen.DRAFT, Seen.STRANGER))
        later = np.array([[of(seen, age=age) for age in AGES] for seen in (Seen.TYPED, Seen.CASCADE)])
        if starter is not None:
            # Borrowed widths are scaled by how this workspace's first day compares with the starter's.
            theirs = starter.table[Seen.DRAFT, 0]
            ratio = np.nan_to_num(
                np.ptp(draft[DAY_COLUMN], axis=-1) / np.ptp(theirs[DAY_COLUMN], axis=-1), nan=1
            )
            draft = _or(draft, theirs * ratio[:, None])
            later = _or(later, starter.table[Seen.TYPED :] * np.minimum(ratio, 1)[:, None])
        for age in range(1, len(AGES)):  # a horizon already passed at one age takes the age before
            later[:, age] = _or(later[:, age], later[:, age - 1])
        # 1.28 standard deviations span 80% of a normal distribution.
        widened = np.hypot(draft, 1.28 * max(account_spread, MIN_ACCOUNT_SPREAD)) * [-1, 1]
        stranger = _or(of(Seen.STRANGER), widened)
        drafts = np.array([draft, stranger])[:, None].repeat(len(AGES), 1)
        return cls(np.concatenate([drafts, later]))

    def around(self, further: Floats, seen: Sequence[Seen], ages: Floats) -> tuple[Floats, Floats]:
        """The low and high ends for [post, horizon] forecasts of log2(1 + reposts still to come)."""
        grid = (np.arange(len(Seen)), np.log(AGES), np.arange(len(HOURS)), SIZES)
        points = np.broadcast_arrays(
            np.array(seen)[:, None],
            np.log(np.clip(ages, AGES[0], AGES[-1]))[:, None],
            np.arange(len(HOURS)),
            np.clip(further, SIZES[0], SIZES[-1]),
        )
        offsets = RegularGridInterpolator(grid, self.table, bounds_error=False, fill_value=None)(
            tuple(points)
        )
        low, high = (np.maximum(further + offsets[..., end], 0) for end in (0, 1))
        low[low < np.log2(1.5)] = 0  # said as 0, so it must hold a post that gets none
        high[np.array(HOURS) <= ages[:, None]] = 0
        # Each end is only ever moved outwards to keep it from falling.
        return np.minimum.accumulate(low[:, ::-1], 1)[:, ::-1], np.maximum.accumulate(high, 1)


def _or(first: Floats, second: Floats) -> Floats:
    return np.where(np.isnan(first), second, first)


def seen_of(ages: Floats, typed: Floats, history_posts: Floats) -> list[Seen]:
    """Which kind of range each forecast takes. `history_posts` is NaN where the usual was typed in."""
    before = np.where(history_posts < STRANGER_POSTS, Seen.STRANGER, Seen.DRAFT)
    return [Seen(kind) for kind in np.where(ages > 0, np.where(typed >= 0, Seen.TYPED, Seen.CASCADE), before)]
