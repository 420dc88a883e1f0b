"""Sudden surges in a cascade, and the repost that set each off."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import rel_entr

from appealcast.core.cascades.tree import Cascade

WINDOWS = (1 / 12, 1 / 4, 1.0, 3.0, 8.0)  # hours
LOOK_BACK = 3  # windows
LEAST_RISE = 3.0  # of the rate
LEAST_SHARE = 0.05  # of the whole cascade
LEAST_SURPRISE = 10.0  # log likelihood ratio, high because every repost is tried as a start
LEAST_CREDIT = 1 / 3  # of a burst must lie downstream of a repost for it to have set the burst off
MOST_BURSTS = 5


@dataclass(frozen=True)
class Burst:
    start: float  # hours since posting
    end: float
    reposts: int
    source: int | None  # the row of the repost that set it off, if any one did
    from_source: int


def find_bursts(cascade: Cascade) -> list[Burst]:
    """Spans in which reposts came far faster than just before, in time order. The opening rush is none."""
    if not cascade.size:
        return []
    starts = np.unique(cascade.hours)
    surprise = np.stack([_surprise(cascade.hours, starts, window) for window in WINDOWS])
    ends = starts + np.array(WINDOWS)[:, None]
    bursts: list[Burst] = []
    while len(bursts) < MOST_BURSTS and surprise.max() >= LEAST_SURPRISE:
        window, index = np.unravel_index(surprise.argmax(), surprise.shape)
        start, end = float(starts[index]), float(ends[window, index])
        bursts.append(_describe(cascade, *_tighten(cascade.hours, start, end)))
        surprise[(starts <= end) & (ends >= start)] = 0
    return sorted(bursts, key=lambda burst: burst.start)


def _surprise(hours: NDArray[np.float64], starts: NDArray[np.float64], window: float) -> NDArray[np.float64]:
    """For each start, the evidence that the rate in the window after it is above the rate before it."""
    back = np.minimum(starts, LOOK_BACK * window)
    first = np.searchsorted(hours, starts)
    after = np.searchsorted(hours, starts + window, side="right") - first
    before = first - np.searchsorted(hours, starts - back)
    # At a steady rate, the reposts of both spans would divide in proportion to their lengths.
    expected = (after + before) * window / (window + back)
    ratio = rel_entr(after, expected) + rel_entr(before, (after + before) * back / (window + back))
    is_rise = (back >= window) & (after * back >= LEAST_RISE * before * window)
    return np.where(is_rise & (after >= LEAST_SHARE * len(hours)), ratio, 0.0)


def _tighten(hours: NDArray[np.float64], start: float, end: float) -> tuple[float, float]:
    """The window without its quiet ends: the stretch most in excess of half the window's rate."""
    inside = hours[(hours >= start) & (hours <= end)]
    excess = np.arange(len(inside)) - (inside - start) / (end - start) * len(inside) / 2
    last = int((excess - np.minimum.accumulate(excess)).argmax())
    return float(inside[excess[: last + 1].argmin()]), float(inside[last])


def _describe(cascade: Cascade, start: float, end: float) -> Burst:
    nodes = cascade.nodes
    inside = nodes.filter(nodes["hours"].is_between(start, end))
    # The repost that most were taken from directly: by reach, its own ancestors would always win.
    taken_from = np.bincount(inside["parent"].to_numpy())
    taken_from[0] = 0
    hub = int(taken_from.argmax())
    first, reach = nodes["preorder"][hub], nodes["reach"][hub]
    credit = int(inside["preorder"].is_between(first + 1, first + reach).sum())
    if hub == 0 or credit < LEAST_CREDIT * inside.height:
        return Burst(start, end, inside.height, None, 0)
    return Burst(start, end, inside.height, hub, credit)
