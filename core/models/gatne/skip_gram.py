"""The paper's objective: a node's vector predicts the nodes near it in a meta-path walk."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional

from appealcast.core.models.gatne.graph import Graph
from appealcast.core.models.gatne.settings import Settings
from appealcast.core.models.walks import draw, random_walks, window_mask

WALKS_AT_ONCE = 16_384  # a GPU makes this many in the time of a few, as it waits on launches


class SkipGram(nn.Module):
    def __init__(self, graph: Graph, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        shape = (graph.nodes, settings.dimension)
        self.contexts = nn.Parameter(torch.randn(shape, device=graph.device).div_(settings.dimension**0.5))
        linked = {name: relation for name, relation in graph.relations.items() if relation.edges.numel()}
        self.paths = {name: graph.meta_path(name) for name in linked}
        self.starts = {name: path[0].degree.nonzero()[:, 0] for name, path in self.paths.items()}
        # A walk's even positions hold sources, and its odd ones targets.
        self.pools = {name: graph.ends(name) for name in linked}
        self.pairs = window_mask(settings.walk_length, settings.window, graph.device).float()
        self.contexts_by_type = torch.stack([self.pairs[:, 0::2].sum(1), self.pairs[:, 1::2].sum(1)], dim=1)

    def batches(self, generator: torch.Generator) -> Iterator[dict[str, Tensor]]:
        """Each step's walks by relation, without end."""
        batch, length = self.settings.walk_batch, self.settings.walk_length
        steps = max(1, WALKS_AT_ONCE // batch)
        while True:
            walks = {
                name: random_walks(path, draw(self.starts[name], steps * batch, generator), length, generator)
                for name, path in self.paths.items()
            }
            for start in range(0, steps * batch, batch):
                yield {name: each[start : start + batch] for name, each in walks.items()}

    def loss(self, name: str, walks: Tensor, vectors: Tensor, generator: torch.Generator) -> Tensor:
        """The mean over pairs (i, j) of -log s(c_j.v_i) - L E[log s(-c_k.v_i)], with k of j's type."""
        shared = self.settings.shared_negatives // 2
        negatives = [draw(pool, shared, generator) for pool in self.pools[name]]
        contexts = functional.embedding(torch.cat([walks.flatten(), *negatives]), self.contexts)
        near, far = contexts.split([walks.numel(), 2 * shared])
        vectors = functional.normalize(vectors, dim=-1)
        attraction = functional.softplus(-(vectors @ near.view_as(vectors).mT)) * self.pairs
        repulsion = (
            functional.softplus(vectors @ far.T).unflatten(2, (2, shared)).mean(3) * self.contexts_by_type
        )
        total: Tensor = attraction.sum() + self.settings.negatives * repulsion.sum()
        return total / (len(walks) * self.pairs.sum())
