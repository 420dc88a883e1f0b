"""Where to put a network's nodes. The same input always gives the same picture.

Points are complex numbers here, so that turning a branch is one multiplication. A node has radius 1.
"""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Points = NDArray[np.complex128]

_APART = 2.5  # the room for a large or labelled node
_TWIST = 0.382  # of a turn
_UNEVEN = 2.5  # a ring takes no circle this many times the size of its first


def _rings(radii: Floats, hole: float) -> Iterator[tuple[slice, float]]:
    """Circles, smallest first, divided into rings: each ring's circles and their distance from the middle."""
    start, total = 0, 0.0
    for index, radius in enumerate(radii):
        angle = (total + radius) / radius * 2 * np.arcsin(radius / (hole + radius))
        if index > start and (angle > 2 * np.pi or radius > _UNEVEN * radii[start]):
            yield slice(start, index), hole + radii[index - 1]
            start, total, hole = index, 0.0, hole + 2 * radii[index - 1]
        total += radius
    if len(radii):
        yield slice(start, None), hole + radii[-1]


def _around(radii: Floats, hole: float) -> Points:
    """The centres of circles packed around a hole without overlap, the small ones nearest."""
    order = np.argsort(radii, kind="stable")
    centres = np.zeros(len(radii), complex)
    for inwards, (ring, distance) in enumerate(reversed(list(_rings(radii[order], hole)))):
        own = radii[order[ring]]
        # Each ring is turned against the next, or a link would run through other nodes like a chain.
        turns = (own.cumsum() - own / 2 - own[0] / 2) / own.sum() + _TWIST * inwards
        centres[order[ring]] = distance * np.exp(2j * np.pi * turns)
    return centres


def tree_layout(parents: ArrayLike, apart: ArrayLike | None = None) -> Floats:
    """(x, y) for each node of a tree whose root is node 0 and whose parents come before their children.

    Each branch is a circle, packed around its parent with its own first node facing inwards. Nodes marked
    in `apart` get more room.
    """
    parent = np.asarray(parents, dtype=np.int64)
    radius = np.ones(len(parent)) if apart is None else np.where(apart, _APART, 1.0)
    # In its parent's frame, where a branch's circle lies; and in its own, where that circle's middle is.
    centre, middle = np.zeros((2, len(parent)), complex)
    for node in np.unique(parent[1:])[::-1]:
        children = 1 + np.flatnonzero(parent[1:] == node)
        centre[children] = _around(radius[children], hole=radius[node] + np.log10(len(children)))
        points, radii = np.append(centre[children], 0), np.append(radius[children], radius[node])
        low, high = (points - radii * (1 + 1j)), (points + radii * (1 + 1j))
        middle[node] = complex(low.real.min() + high.real.max(), low.imag.min() + high.imag.max()) / 2
        radius[node] = (np.abs(points - middle[node]) + radii).max()

    place, turn = np.zeros(len(parent), complex), np.ones(len(parent), complex)
    for node, above in enumerate(parent[1:], start=1):
        turn[node] = turn[above] * np.exp(1j * (np.angle(centre[node]) - np.angle(middle[node])))
        place[node] = place[above] + turn[above] * centre[node] - turn[node] * middle[node]
    return np.column_stack([place.real, place.imag])


def ring_layout(clusters: Sequence[Hashable]) -> Floats:
    """(x, y) for each node, given its cluster: discs on one ring, each around its first node."""
    members = {name: np.flatnonzero([each == name for each in clusters]) for name in dict.fromkeys(clusters)}
    place, radii = np.zeros(len(clusters), complex), []
    for nodes in members.values():
        place[nodes[1:]] = _around(np.ones(len(nodes) - 1), hole=_APART)
        radii.append(np.abs(place[nodes]).max() + _APART)
    size = np.array(radii)
    for nodes, turns in zip(members.values(), (size.cumsum() - size / 2) / size.sum(), strict=True):
        place[nodes] += max(size.sum() / np.pi, 1.2 * size.max()) * np.exp(2j * np.pi * turns)
    return np.column_stack([place.real, place.imag])
