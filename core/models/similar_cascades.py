"""What earlier cascades that looked like this one, at its age, went on to get in their first day.

A Gaussian process on CasMS's summary. It reads the latest settled cascades when it is asked, so it follows
an account or a platform that has changed since training.
"""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import polars as pl
import torch

from appealcast.core.corpus.outcomes import SETTLED_HOURS
from appealcast.core.features.history import settled_by
from appealcast.core.features.timeline import Floats, Integers, seconds
from appealcast.core.models.casms.cascades import Cascades, Views
from appealcast.core.models.first_day import UNTIL_HOURS, FirstDay
from appealcast.core.models.likeness import Likeness, Looks
from appealcast.core.models.posterior import Posterior, windows

STRIDE, STRIDES_KEPT = 500, 2  # a forecast draws on the last 1,000 to 1,500 cascades
# It has its full say with 100 of them from accounts whose usual is within a factor of four.
FULL_SUPPORT, NEAR_USUAL = 100, 2
LATELY = 120  # cascades whose errors correct the expected size of the next
STEPS, BATCH = 30, 400

IS_PRECEDENT = pl.col("is_cascade") & (pl.col("followed_hours") >= SETTLED_HOURS)


@dataclass(frozen=True)
class Opinion:
    further: Floats  # log2(1 + reposts still to come in the first day)
    spread: Floats  # the size of error to expect in it
    support: Floats  # from 0, with nothing to go on, to 1

    @classmethod
    def none(cls, views: int) -> "Opinion":
        return cls(np.zeros(views), np.ones(views), np.zeros(views))


def _looks(posts: pl.DataFrame, places: Integers, cascades: Cascades, views: Views) -> tuple[Looks, FirstDay]:
    """Against the account's usual rather than a forecast level, which past posts do not have."""
    views = views.to(cascades.prior.device)
    usual = posts["usual"].to_torch().to(cascades.prior)
    day = FirstDay.of(replace(cascades, prior=cascades.prior.index_put((views.posts,), usual)), views)
    accounts = posts["account_id"].hash().reinterpret(signed=True).to_torch()
    numbers, departures = torch.from_numpy(day.numbers), torch.from_numpy(day.departures).float()
    return Looks(numbers, accounts, torch.from_numpy(places).float(), departures), day


class SimilarCascades:
    def __init__(
        self, likeness: Likeness, posts: pl.DataFrame, read: Callable[[slice], tuple[Cascades, Integers]]
    ) -> None:
        """`posts` are the precedents in time order, with a `usual`.

        `read` gives tensors that hold a stretch of them, and their rows there. It is called only when needed.
        """
        self._likeness, self._posts = likeness, posts
        self._times, self._usuals = seconds(posts["posted_at"]), posts["usual"].to_numpy()
        self._read = lru_cache(maxsize=8)(lambda start, end: read(slice(start, end)))
        self._window = lru_cache(maxsize=4)(self._factorise)
        self._factorising = threading.Lock()

    def _past(self, start: int, end: int, age: float, is_typed: bool) -> Looks:
        cascades, rows = self._read(start, end)
        views = Views.at(torch.tensor(rows), age).to(cascades.prior.device)
        views = views.as_typed(cascades) if is_typed else views
        return _looks(self._posts[start:end], start + np.arange(len(rows)), cascades, views)[0]

    def _factorise(self, start: int, end: int, age: float, is_typed: bool) -> tuple[Looks, Posterior]:
        strides = range(start, min(end, self._posts.height), STRIDE)  # which windows share
        past = Looks.joined(self._past(first, first + STRIDE, age, is_typed) for first in strides)
        return past, Posterior(self._likeness.observed(past).numpy(), past.departures[:, None].numpy())

    @torch.inference_mode()
    def opinion(self, posts: pl.DataFrame, cascades: Cascades, views: Views) -> Opinion:
        """For each view, from the cascades settled when its post was made. `posts` has a row a view."""
        opinion, usuals = Opinion.none(len(views)), posts["usual"].to_numpy()
        known = np.searchsorted(self._times, settled_by(posts), "right")
        looks, day = _looks(posts, known, cascades, views)
        ages, typed = views.hours.cpu().numpy(), (views.typed >= 0).cpu().numpy()
        early, departures = ages < UNTIL_HOURS, np.zeros(len(views))
        for age, is_typed in set(zip(ages[early].tolist(), typed[early].tolist(), strict=True)):
            asking = np.where((ages == age) & (typed == is_typed), known, 0)
            for start, end, rows in windows(asking, STRIDE, STRIDES_KEPT):
                with self._factorising:
                    past, posterior = self._window(start, end, age, is_typed)
                these, count = looks[rows], known[rows] - start
                means, explained = posterior.given_first(count, self._likeness.between(these, past).numpy())
                departures[rows] = means[:, 0]
                error = (self._likeness.variance(these) + self._likeness.noise(these)).numpy() - explained
                opinion.spread[rows] = np.sqrt(error.clip(0.05, 16)) * posterior.lately_missed(count, LATELY)
                is_near = np.abs(self._usuals[start:end] - usuals[rows, None]) <= NEAR_USUAL
                near = (is_near & (np.arange(len(past.places)) < count[:, None])).sum(1)
                opinion.support[rows] = np.minimum(near / FULL_SUPPORT, 1)
        return replace(opinion, further=day.further(departures))

    def learn(self, first: int, random: np.random.Generator) -> None:
        """Fit the likeness further, on stretches of the `first` precedents as drafts and at random ages."""
        size = min(BATCH, first)

        def batches() -> Iterator[Looks]:
            for _ in range(STEPS if size else 0):
                start = int(random.integers(first - size + 1))
                age = float(np.exp(random.triangular(-2.5, 0, 2.4)))  # 5 minutes to 11 hours
                kind = random.random()
                yield self._past(start, start + size, age * (kind > 0.25), is_typed=kind > 0.8)

        self._likeness.learn(batches(), first)
        self._window.cache_clear()
