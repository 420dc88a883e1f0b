"""Events by owner and time, for asking what had happened by a given moment and nothing after it."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Span = tuple[Integers, Integers]

_TIME_BITS = 35  # seconds, five centuries each side of 1970


def seconds(times: pl.Series) -> Integers:
    return times.dt.epoch("s").to_numpy()


class Ledger:
    """Events by numbered owner, with times in seconds."""

    def __init__(self, owners: Integers, times: Integers) -> None:
        keys = (owners << _TIME_BITS) + times
        self.order = np.argsort(keys, kind="stable")  # the events, owner by owner and in time order
        self._sorted = keys[self.order]

    def until(self, owners: Integers, moments: Integers) -> Span:
        """For each owner, the start and end within `order` of its events at or before its moment."""
        keys = owners << _TIME_BITS
        start = np.searchsorted(self._sorted, keys - (1 << _TIME_BITS - 1))
        return start, np.searchsorted(self._sorted, keys + moments, "right")


class Timeline:
    """A ledger whose owners are ids."""

    def __init__(self, owners: pl.Series, times: Integers) -> None:
        hashes = owners.hash().to_numpy()
        self._owners, places = np.unique(hashes, return_inverse=True)
        self._ledger = Ledger(2 * places + 1, times)
        self.order = self._ledger.order

    def until(self, owners: pl.Series, moments: Integers) -> Span:
        hashes = owners.hash().to_numpy()
        asked = np.argsort(hashes)  # searches in order stay in the processor's cache
        hashes = hashes[asked]
        # An unknown owner takes an even number, between two known ones, where there are no events.
        numbers = np.searchsorted(self._owners, hashes) + np.searchsorted(self._owners, hashes, "right")
        span = np.empty((2, len(asked)), np.int64)
        span[:, asked] = self._ledger.until(numbers, moments[asked])
        return span[0], span[1]

    def count(self, owners: pl.Series, moments: Integers) -> Integers:
        start, end = self.until(owners, moments)
        return end - start


class Series:
    """A value for each event of a timeline, NaN where unknown, with sums over an owner's latest ones."""

    def __init__(self, timeline: Timeline, values: Floats) -> None:
        ordered = values[timeline.order]
        known = ~np.isnan(ordered)
        self._known_before = np.concatenate([[0], np.cumsum(known)])
        self._running = np.concatenate([[0], np.cumsum(ordered[known])])

    def latest(self, span: Span, events: int) -> tuple[Floats, Integers]:
        """The sum and number of the last `events` known values in each span of `Timeline.until`."""
        start, end = (self._known_before[side] for side in span)
        start = np.maximum(start, end - events)
        return self._running[end] - self._running[start], end - start
