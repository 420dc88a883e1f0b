"""A large cascade cut down to what can be drawn, with the rest folded into counts."""

from bisect import bisect_right
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from appealcast.core.cascades.tree import Cascade

INSTITUTION_WEIGHT = 20  # an institution is kept as readily as a branch of this many reposts


@dataclass(frozen=True, eq=False)
class Folded:
    kept: pl.DataFrame  # rows of the cascade with their `row`, parents first; `parent` is a position here
    folds: dict[int, NDArray[np.float64]]  # position in `kept` -> the hours of the reposts folded under it


def fold(cascade: Cascade, most_nodes: int) -> Folded:
    """At most `most_nodes` kept reposts and folds. Large branches stay, and the largest fans fold first."""
    nodes = cascade.nodes.with_row_index("row")
    parent = nodes["parent"].to_numpy()
    order = _by_priority(nodes)

    def drawn(keep: int) -> int:
        has_fold = np.bincount(parent[order[keep:]], minlength=len(order))[order[:keep]] > 0
        return keep + int(has_fold.sum())

    keep = bisect_right(range(1, min(len(order), most_nodes) + 1), most_nodes, key=drawn)
    kept = nodes[order[:keep]].sort("depth", "row")
    position = np.full(len(order), -1)
    position[kept["row"].to_numpy()] = np.arange(keep)

    # Each hidden repost goes to its nearest kept ancestor, found by doubling the step.
    anchor = np.where(position >= 0, np.arange(len(order)), parent)
    while (position[anchor] < 0).any():
        anchor = anchor[anchor]
    hidden = nodes.select("hours", under=position[anchor]).filter(position < 0)
    folds = hidden.group_by("under", maintain_order=True).agg("hours")
    return Folded(
        kept.with_columns(parent=position[kept["parent"].to_numpy()]),
        {under: np.array(hours) for under, hours in folds.iter_rows()},
    )


def _by_priority(nodes: pl.DataFrame) -> NDArray[np.int64]:
    """Rows by the weight of their branch, so that a parent always comes before its children."""
    preorder, reach = nodes["preorder"].to_numpy(), nodes["reach"].to_numpy()
    own = np.ones(nodes.height)
    own[preorder[nodes["name"].is_not_null().to_numpy()]] = INSTITUTION_WEIGHT
    total = np.concatenate([[0], own.cumsum()])
    weight = total[preorder + reach + 1] - total[preorder]
    # Ties take turns among parents, in an order spread evenly over time so that the replay stays true.
    turn = ((pl.col("row") * 0.618033988749895) % 1).rank("ordinal").over("parent")
    return np.lexsort((nodes.select(turn).to_series().to_numpy(), -weight))
