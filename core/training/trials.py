"""Forecasts of cascades that the model has yet to learn from, at every age, for calibration."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import polars as pl
import torch

from appealcast.core.features.timeline import Floats, Integers
from appealcast.core.forecast.ranges import AGES, Seen
from appealcast.core.models.casms.cascades import Cascades, Views
from appealcast.core.models.curves import CurveModel
from appealcast.core.models.similar_cascades import Opinion, SimilarCascades

SCORED_RUNS, RUN = 6, 250  # so many runs of consecutive posts in a fold are forecast at every age


@dataclass(frozen=True)
class Trial:
    """One fold's posts, forecast at one age by the CasMS of the folds before."""

    fold: int
    seen: Seen
    age: float
    rows: Integers  # of `Curves.posts`
    seen_reposts: Floats
    further: Floats  # [post, horizon]
    actual: Floats  # NaN at horizons passed or not reached
    similar: Opinion | None


def sample(rows: Integers, random: np.random.Generator) -> Integers:
    """In runs, because neighbours share the work of finding similar cascades."""
    runs = np.arange(len(rows)) // RUN
    return rows[np.isin(runs, random.permutation(np.unique(runs))[:SCORED_RUNS])]


def trials_of(
    model: CurveModel,
    similar: SimilarCascades | None,
    cascades: Cascades,
    posts: pl.DataFrame,
    fold: int,
    rows: Integers,
) -> Iterator[Trial]:
    hours = model.network.hours
    places, horizons = torch.tensor(rows, device=hours.device), np.array(model.network.settings.hours)
    totals = cascades.count(places, hours.expand(len(rows), -1)).cpu().double().numpy()
    followed = posts["followed_hours"].to_numpy()[:, None]
    for seen, age in [(Seen.DRAFT, 0.0), *product((Seen.TYPED, Seen.CASCADE), AGES)]:
        views = Views.at(places, age)
        so_far = views.seen(cascades).cpu().double().numpy()
        views = views.as_typed(cascades) if seen == Seen.TYPED else views
        opinion = similar.opinion(posts, cascades, views) if similar else None
        actual = np.where((horizons > age) & (horizons <= followed), totals - so_far[:, None], np.nan)
        yield Trial(fold, seen, age, rows, so_far, model.further(cascades, views, opinion), actual, opinion)
