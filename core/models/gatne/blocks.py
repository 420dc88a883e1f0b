"""The part of a graph that a batch needs: all of a small graph, or sampled neighbours in a large one."""

from dataclasses import dataclass

import torch
from torch import Tensor

from appealcast.core.models.gatne.graph import Graph, mean_matrix

Rows = Tensor | slice
EVERY = slice(None)


@dataclass(frozen=True)
class Hop:
    """One layer of aggregation, from the rows of the layer before."""

    nodes: Rows  # the nodes that it makes, in the graph's numbers
    own: Rows  # their own rows
    means: list[Tensor]  # by relation: a sparse matrix that averages their neighbours' rows


@dataclass(frozen=True)
class Block:
    inputs: list[Rows]  # by type, and numbered within it: the nodes that the first hop reads
    outputs: list[Rows]  # likewise, the nodes that the last hop makes
    hops: list[Hop]


def whole(graph: Graph, layers: int) -> Block:
    by_type: list[Rows] = [EVERY] * len(graph.types)
    return Block(by_type, by_type, [Hop(EVERY, EVERY, graph.means)] * layers)


def sampled(
    graph: Graph, nodes: Tensor, layers: int, fanout: int, generator: torch.Generator | None
) -> Block:
    """The block of `nodes` (sorted, distinct), with at most `fanout` neighbours a node and relation."""

    def by_type(nodes: Tensor) -> list[Rows]:
        return [nodes[(nodes >= span.start) & (nodes < span.stop)] - span.start for span in graph.types]

    outputs, hops = by_type(nodes), []
    for _ in range(layers):
        samples = [lists.sample(nodes, fanout, generator) for lists in graph.neighbourhoods.values()]
        parts = [nodes, *(neighbour for _, neighbour in samples)]
        read, rows = torch.cat(parts).unique(return_inverse=True)
        own, *neighbours = rows.split([len(part) for part in parts])
        means = [
            mean_matrix(node, neighbour, own, len(read))
            for (node, _), neighbour in zip(samples, neighbours, strict=True)
        ]
        hops.append(Hop(nodes, own, means))
        nodes = read
    return Block(by_type(nodes), outputs, hops[::-1])
