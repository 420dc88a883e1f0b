"""Random walks along meta-paths, made in arrays on whichever device holds the graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import torch
from torch import Tensor


@dataclass(frozen=True, eq=False)
class Adjacency:
    """Neighbour lists: node i's are `neighbours[starts[i]:starts[i + 1]]`."""

    starts: Tensor
    neighbours: Tensor

    @classmethod
    def of(cls, source: Tensor, target: Tensor, nodes: int) -> "Adjacency":
        source, order = source.sort(stable=True)
        return cls(torch.searchsorted(source, torch.arange(nodes + 1, device=source.device)), target[order])

    @cached_property
    def degree(self) -> Tensor:
        return self.starts.diff()

    def step(self, nodes: Tensor, generator: torch.Generator) -> Tensor:
        """A uniformly drawn neighbour of each node. A node with none stays where it is."""
        degree = self.degree[nodes]
        draw = torch.randint(2**62, nodes.shape, generator=generator, device=nodes.device)
        place = self.starts[nodes] + draw % degree.clamp(min=1)
        return torch.where(degree > 0, self.neighbours[place.clamp(max=len(self.neighbours) - 1)], nodes)

    def sample(self, nodes: Tensor, most: int, generator: torch.Generator | None) -> tuple[Tensor, Tensor]:
        """(place in `nodes`, neighbour): each list thinned evenly to `most`, randomly given a generator."""
        degree = self.degree[nodes]
        kept = degree.clamp(max=most)
        row = torch.repeat_interleave(kept)
        rank = torch.arange(len(row), device=nodes.device) - (kept.cumsum(0) - kept)[row]
        if generator is None:
            shift = degree // 2
        else:
            shift = torch.randint(2**62, nodes.shape, generator=generator, device=nodes.device)
            shift %= degree.clamp(min=1)
        place = (rank * degree[row] + shift[row]) // kept[row]
        return row, self.neighbours[self.starts[nodes][row] + place]


def draw(pool: Tensor, count: int, generator: torch.Generator) -> Tensor:
    """Uniform draws, with replacement, along the last axis."""
    return pool[..., torch.randint(pool.shape[-1], (count,), generator=generator, device=pool.device)]


def random_walks(
    path: Sequence[Adjacency], starts: Tensor, length: int, generator: torch.Generator
) -> Tensor:
    """One walk of `length` nodes from each start, taking its steps from the lists of `path` in turn."""
    walk = [starts]
    for position in range(length - 1):
        walk.append(path[position % len(path)].step(walk[-1], generator))
    return torch.stack(walk, dim=1)


def window_mask(length: int, window: int, device: torch.device) -> Tensor:
    """[centre, context]: the positions of a walk that make a pair. A window of 5 is two on each side."""
    position = torch.arange(length, device=device)
    gap = (position[:, None] - position).abs()
    return (gap > 0) & (gap <= window // 2)
