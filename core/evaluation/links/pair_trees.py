"""The paper's XGBoost classifier: one for each relation, on the attributes of a pair's two ends."""

import torch
import xgboost
from torch import Tensor

from appealcast.core.evaluation.links.random_edges import with_negatives
from appealcast.core.models.gatne.graph import Graph

MOST_EDGES = 30_000


class PairTrees:
    def __init__(self, graph: Graph, name: str, seed: int) -> None:
        self._graph, self._relation = graph, graph.relations[name]
        generator = torch.Generator(graph.device).manual_seed(seed)
        order = torch.randperm(self._relation.edges.shape[1], generator=generator, device=graph.device)
        sample = with_negatives(graph, name, self._relation.edges[:, order[:MOST_EDGES]], generator)
        data = xgboost.DMatrix(torch.cat(self.ends(sample.pairs), dim=1).cpu().numpy(), sample.labels.numpy())
        settings = {"objective": "binary:logistic", "max_depth": 6, "eta": 0.1, "max_bin": 64, "seed": seed}
        self._trees = xgboost.train(settings, data, 100)

    def ends(self, pairs: Tensor) -> tuple[Tensor, Tensor]:
        """The attributes of the sources, and of the targets."""
        source, target = (
            self._graph.attributes[z][nodes - self._graph.types[z].start].float()
            for z, nodes in zip((self._relation.source_type, self._relation.target_type), pairs, strict=True)
        )
        return source, target

    def score(self, sources: Tensor, targets: Tensor) -> Tensor:
        return torch.from_numpy(
            self._trees.inplace_predict(torch.cat([sources, targets], dim=1).cpu().numpy())
        )
