"""The 80% range: conformal quantiles of out-of-time residuals, by what was seen, age, horizon and size.

Residuals are in log2(1 + reposts still to come), so a range never reaches below what was seen. Each is
divided by its `spread`, the size of error that was to be expected, and a range is multiplied by its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.interpolate import RegularGridInterpolator

from appealcast.core.features.history import STRANGER_POSTS
from appealcast.core.features.timeline import Floats
from appealcast.core.models.casms.settings import DAY, HOURS
from appealcast.core.models.similar_cascades import Opinion

COVERAGE = 0.8
MIN_RESIDUALS = 100  # with fewer, the starter's are borrowed
NEIGHBOURS = (200, 400)  # a cell takes the half of the residuals nearest in size, within these, or a fifth
AGES = (0.1, 0.4, 1.0, 2.5, 5.0, 10.0, 20.0, 60.0)
SIZES = (0.0, 0.5, 1.0, 2.0, 3.0, 4.5, 6.0, 7.5, 9.0, 11.0, 13.0)  # of the forecast, in log2(1 + x)
STEADINESS = 0.75  # the power of an account's `surprise` that its errors grow with
ACCOUNT_HOURS = 1  # by this age, the reposts seen have halved that power
MIN_ACCOUNT_SPREAD = 1.5  # how far apart accounts are taken to lie, at least, in log2(1 + x)
HALF_TRUSTED = 20  # with this many strangers' residuals, they and the guess count equally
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
    spread: Floats  # [post]


def spread_of(surprise: Floats, ages: Floats | float = 0, similar: Opinion | None = None) -> Floats:
    """From similar cascades as far as there are any, and otherwise from the account's record."""
    spread = np.nan_to_num(surprise, nan=1) ** (STEADINESS / (1 + ages / ACCOUNT_HOURS))
    return np.asarray(
        spread ** (1 - similar.support) * similar.spread**similar.support if similar else spread
    )


def conformal_bounds(errors: Floats) -> Floats:
    """The order statistics that a new error falls between with probability at least COVERAGE."""
    rank = max(int((len(errors) + 1) * (1 - COVERAGE) / 2 + 1e-9), 1)
    ordered = np.sort(errors)
    return np.array([min(ordered[rank - 1], 0), max(ordered[-rank], 0)])


def _errors(batches: Sequence[Residuals], horizon: int) -> tuple[Floats, Floats]:
    """The forecasts that have an outcome at this horizon, and their errors in spreads."""
    pairs = [
        [each.forecast[:, horizon], (each.actual - each.forecast)[:, horizon] / each.spread]
        for each in batches
    ]
    sizes, errors = np.concatenate([np.empty((2, 0)), *pairs], 1)
    return sizes[~np.isnan(errors)], errors[~np.isnan(errors)]


def _by_size(batches: Sequence[Residuals]) -> Floats:
    """[horizon, size, low and high]; NaN where there are too few residuals."""
    table = np.full((len(HOURS), len(SIZES), 2), np.nan)
    for horizon in range(len(HOURS)):
        sizes, errors = _errors(batches, horizon)
        if len(errors) >= MIN_RESIDUALS:
            count = max(int(np.clip(len(errors) // 2, *NEIGHBOURS)), len(errors) // 5)
            for column, size in enumerate(SIZES):
                nearest = np.argsort(np.abs(sizes - size), kind="stable")[:count]
                table[horizon, column] = conformal_bounds(errors[nearest])
    return table


@dataclass(frozen=True)
class Ranges:
    table: Floats  # [seen, age, horizon, size, low and high]; a draft's is the same at every age
    uses_spread: bool = True  # whether the table is in spreads, or in plain log2(1 + x)

    @classmethod
    def fit(cls, residuals: Sequence[Residuals], account_spread: float, starter: "Ranges | None") -> "Ranges":
        def of(*kinds: Seen, age: float = 0) -> Floats:
            return _by_size([batch for batch in residuals if batch.seen in kinds and batch.age == age])

        draft = _or(of(Seen.DRAFT), of(Seen.DRAFT, Seen.STRANGER))
        later = np.array([[of(seen, age=age) for age in AGES] for seen in (Seen.TYPED, Seen.CASCADE)])
        # Final counts say nothing of the first hours, whose widths are scaled to meet the first day's.
        timed = [
            each for each in residuals if each.seen == Seen.DRAFT and np.isfinite(each.actual[:, 0]).any()
        ]
        ratio = _wider(draft, _by_size(timed))
        draft[:DAY_COLUMN] *= ratio
        later *= ratio ** (1 / (1 + np.array(AGES) / ACCOUNT_HOURS))[:, None, None, None]
        if starter is not None:
            # Borrowed widths are scaled by how this workspace's first day compares with the starter's.
            theirs = starter.table[Seen.DRAFT, 0]
            ratio = _wider(draft, theirs)
            draft = _or(draft, theirs * ratio)
            later = _or(later, starter.table[Seen.TYPED :] * np.minimum(ratio, 1))
        for age in range(1, len(AGES)):  # a horizon already passed at one age takes the age before
            later[:, age] = _or(later[:, age], later[:, age - 1])
        strangers = [batch for batch in residuals if batch.seen == Seen.STRANGER]
        stranger = _or(_by_size(strangers), _widened(draft, account_spread, strangers))
        drafts = np.array([draft, stranger])[:, None].repeat(len(AGES), 1)
        return cls(np.concatenate([drafts, later]))

    def around(
        self, further: Floats, seen: Sequence[Seen], ages: Floats, spread: Floats
    ) -> tuple[Floats, Floats]:
        """The low and high ends for [post, horizon] forecasts of log2(1 + reposts still to come)."""
        offsets = self._offsets(further, np.array(seen), ages)
        if (just_posted := (ages > 0) & (ages < AGES[0])).any():  # it starts from the draft's
            as_drafts = self._offsets(further, np.full(len(ages), Seen.DRAFT), ages)
            offsets += (just_posted * (1 - ages / AGES[0]))[:, None, None] * (as_drafts - offsets)
        offsets *= spread[:, None, None] ** self.uses_spread
        low, high = (np.maximum(further + offsets[..., end], 0) for end in (0, 1))
        low[low < np.log2(1.5)] = 0  # said as 0, so it must hold a post that gets none
        high[np.array(HOURS) <= ages[:, None]] = 0
        return _never_falling(low), _never_falling(high)

    def _offsets(self, further: Floats, seen: Floats, ages: Floats) -> Floats:
        points = np.broadcast_arrays(
            seen[:, None],
            np.log(np.clip(ages, AGES[0], AGES[-1]))[:, None],
            np.arange(len(HOURS)),
            np.clip(further, SIZES[0], SIZES[-1]),
        )
        return np.asarray(self._between_cells(tuple(points)))

    @cached_property
    def _between_cells(self) -> RegularGridInterpolator:
        grid = (np.arange(len(Seen)), np.log(AGES), np.arange(len(HOURS)), SIZES)
        return RegularGridInterpolator(grid, self.table, bounds_error=False, fill_value=None)

    def save(self, path: Path) -> None:
        save_file(
            {"table": np.ascontiguousarray(self.table), "uses_spread": np.array([self.uses_spread])}, path
        )

    @classmethod
    def load(cls, path: Path) -> "Ranges":
        stored = load_file(path)
        return cls(stored["table"], bool(stored.get("uses_spread", False)))


def _never_falling(ends: Floats) -> Floats:
    """Counts only rise, so the first day's end bounds the others, and keeps its own calibration."""
    before = np.minimum.accumulate(ends[:, DAY_COLUMN::-1], 1)[:, :0:-1]
    return np.hstack([before, np.maximum.accumulate(ends[:, DAY_COLUMN:], 1)])


def _widened(draft: Floats, account_spread: float, strangers: Sequence[Residuals]) -> Floats:
    """A stranger's range from an ordinary one, moved towards what the few strangers so far bore out."""
    # 1.28 standard deviations span 80% of a normal distribution.
    table = np.hypot(draft, 1.28 * max(account_spread, MIN_ACCOUNT_SPREAD)) * [-1, 1]
    _, errors = _errors(strangers, DAY_COLUMN)
    if len(errors) < 10:
        return np.asarray(table)
    ratio = np.ptp(conformal_bounds(errors)) / np.ptp(table[DAY_COLUMN], axis=-1).mean()
    return np.asarray(table * max(ratio, 0.25) ** (len(errors) / (len(errors) + HALF_TRUSTED)))


def _wider(ours: Floats, theirs: Floats) -> Floats:
    """[size, 1]: the ratio of two tables' widths at a day; 1 where either has none."""
    first, second = (np.ptp(table[DAY_COLUMN], axis=-1, keepdims=True) for table in (ours, theirs))
    return np.where((first > 0) & (second > 0), first / np.maximum(second, 1e-9), 1)


def _or(first: Floats, second: Floats) -> Floats:
    return np.where(np.isnan(first), second, first)


def seen_of(ages: Floats, typed: Floats, history_posts: Floats) -> list[Seen]:
    """Which kind of range each forecast takes. `history_posts` is NaN where the usual was typed in."""
    before = np.where(history_posts < STRANGER_POSTS, Seen.STRANGER, Seen.DRAFT)
    return [Seen(kind) for kind in np.where(ages > 0, np.where(typed >= 0, Seen.TYPED, Seen.CASCADE), before)]
