"""Where to put a network's nodes. The same input always gives the same picture."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_HOLE = 5  # places left free in the middle of a disc, for its larger first node
_GAP = 1.5  # between discs, in units of the space between two leaves


def _sunflower(rank: ArrayLike) -> NDArray[np.float64]:
    """Points that fill a disc evenly from the middle outwards, about 1.8 apart; rank 0 is the middle."""
    rank = np.asarray(rank, dtype=float)
    return _polar(np.sqrt(rank + _HOLE) * (rank > 0), rank * _GOLDEN_ANGLE)


def _polar(radius: NDArray[np.float64], angle: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def tree_layout(parents: ArrayLike, apart: ArrayLike | None = None) -> NDArray[np.float64]:
    """(x, y) for each node of a tree whose root is node 0 and whose parents come before their children.

    Leaves cluster in a disc around their parent, and branches fan outwards, each with the angle that
    its discs need. Leaves marked in `apart` (large or labelled ones) are placed like branches.
    """
    parent = np.asarray(parents, dtype=np.int64)
    count = len(parent)
    branch = np.zeros(count, dtype=bool) if apart is None else np.array(apart, dtype=bool)
    branch[0] = branch[parent[1:]] = True
    leaves, rank = np.zeros(count), np.zeros(count)
    for node in np.flatnonzero(~branch):
        leaves[parent[node]] += 1
        rank[node] = leaves[parent[node]]
    disc = np.sqrt(leaves + _HOLE * (leaves > 0) + 2)

    branches = np.flatnonzero(branch)[1:]
    width, below = np.zeros(count), np.zeros(count)
    for node in branches[::-1]:
        width[node] = max(2 * disc[node], below[node])
        below[parent[node]] += width[node]

    radius, angle, free, wedge = np.zeros((4, count))
    wedge[0] = 2 * np.pi
    for node in branches:
        above = parent[node]
        wedge[node] = wedge[above] * width[node] / below[above]
        free[node], angle[node] = free[above], free[above] + wedge[node] / 2
        free[above] += wedge[node]
        clear_of_parent = radius[above] + disc[above] + _GAP + disc[node]
        radius[node] = max(clear_of_parent, disc[node] / np.sin(min(wedge[node], np.pi) / 2))

    centres = _polar(radius, angle)
    return np.where(branch[:, None], centres, centres[parent] + _sunflower(rank))


def ring_layout(clusters: Sequence[Hashable]) -> NDArray[np.float64]:
    """(x, y) for each node, given its cluster: discs around a ring, each around its first node."""
    seen: Counter[Hashable] = Counter()
    rank = []
    for cluster in clusters:
        rank.append(seen[cluster])
        seen[cluster] += 1
    arcs = 2 * np.sqrt(np.array(list(seen.values())) + _HOLE) + _GAP
    angles = (arcs.cumsum() - arcs / 2) / arcs.sum() * 2 * np.pi
    radius = np.full(len(arcs), max(arcs.sum() / (2 * np.pi), 0.6 * arcs.max()))
    centres = dict(zip(seen, _polar(radius, angles), strict=True))
    return np.asarray(_sunflower(rank) + np.array([centres[cluster] for cluster in clusters]))
