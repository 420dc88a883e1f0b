"""The network embeddings that the wanted-notices paper compares with. Each sees one relation alone."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from appealcast.core.models.gatne.graph import Graph
from appealcast.core.models.gatne.settings import PAPER
from appealcast.core.models.walks import draw

Scorer = Callable[[Tensor], Tensor]  # of [2, pairs]
DIMENSION, STEPS, BATCH = PAPER.dimension, 400, 4096


def _cosine(vectors: Tensor) -> Scorer:
    return lambda pairs: functional.cosine_similarity(*vectors.detach()[pairs])


def _dot(vectors: Tensor) -> Scorer:
    return lambda pairs: vectors.detach()[pairs].prod(0).sum(1)


def _both_ways(graph: Graph, name: str) -> Tensor:
    edges = graph.relations[name].edges
    return torch.cat([edges, edges.flip(0)], dim=1)


def _descend(
    parameters: Iterator[Tensor], loss: Callable[[], Tensor], rate: float, steps: int = STEPS
) -> None:
    optimiser = torch.optim.Adam(parameters, rate, fused=True)
    for _ in range(steps):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()


def _table(graph: Graph, width: int) -> nn.Embedding:
    table = nn.Embedding(graph.nodes, width, device=graph.device)
    nn.init.normal_(table.weight, std=0.01)
    return table


def walk_vectors(graph: Graph, edges: Tensor, seed: int, p: float = 1, q: float = 1) -> Tensor:
    """node2vec (DeepWalk where p = q = 1), from fastnode2vec. Zeros for a node with no edges."""
    import fastnode2vec

    network = fastnode2vec.Graph(edges.T.tolist(), directed=False, weighted=False, verbose=False)
    model = fastnode2vec.Node2Vec(
        network, DIMENSION, PAPER.walk_length, PAPER.window, p, q, seed=seed, negative=PAPER.negatives
    )
    model.train(epochs=PAPER.walks_per_node, verbose=False)
    vectors = np.zeros((graph.nodes, DIMENSION), np.float32)
    vectors[model.wv.index_to_key] = model.wv.vectors
    return torch.from_numpy(vectors).to(graph.device)


def node2vec(graph: Graph, name: str, generator: torch.Generator, p: float = 2, q: float = 0.5) -> Scorer:
    return _cosine(walk_vectors(graph, graph.relations[name].edges, generator.initial_seed(), p, q))


def line(graph: Graph, name: str, generator: torch.Generator) -> Scorer:
    """Tang et al. 2015: first- and second-order vectors side by side, by edge sampling."""
    edges, tables = _both_ways(graph, name), nn.ModuleList(_table(graph, DIMENSION // 2) for _ in range(3))
    first, second, context = tables
    noise = torch.multinomial(graph.neighbourhoods[name].degree ** 0.75, 1_000_000, True, generator=generator)

    def loss() -> Tensor:
        (source, target), wrong = draw(edges, BATCH, generator), draw(noise, 64, generator)
        terms = [
            functional.softplus(-(own(source) * other(target)).sum(1)).mean()
            + PAPER.negatives * functional.softplus(own(source) @ other(wrong).T).mean()
            for own, other in ((first, first), (second, context))
        ]
        return terms[0] + terms[1]

    _descend(tables.parameters(), loss, 0.01)
    return _cosine(
        torch.cat([functional.normalize(next(each.parameters())) for each in (first, second)], dim=1)
    )


def factorisation(graph: Graph, name: str, generator: torch.Generator) -> Scorer:
    """Ahmed et al. 2013: regularised squared error on the edges alone."""
    edges, table = graph.relations[name].edges, _table(graph, DIMENSION)

    def loss() -> Tensor:
        ends: Tensor = table(draw(edges, BATCH, generator))
        return (1 - ends.prod(0).sum(1)).square().mean() + 0.05 * ends.square().sum(2).mean()

    _descend(table.parameters(), loss, 0.01)
    return _dot(table.weight)


def gae(graph: Graph, name: str, generator: torch.Generator) -> Scorer:
    """Kipf and Welling 2016, from PyTorch Geometric, with their sizes and one-hot inputs."""
    from torch_geometric.nn import GAE, GCNConv, SimpleConv
    from torch_geometric.nn.conv.gcn_conv import gcn_norm

    edges, weights = gcn_norm(_both_ways(graph, name), num_nodes=graph.nodes)
    table, output = _table(graph, 32), GCNConv(32, 16, normalize=False).to(graph.device)
    model = GAE(nn.ModuleList([table, output]))
    nn.init.xavier_uniform_(table.weight)

    def encode() -> Tensor:
        return torch.as_tensor(output(SimpleConv()(table.weight, edges, weights).relu(), edges, weights))

    def loss() -> Tensor:
        true = draw(graph.relations[name].edges, 4 * BATCH, generator)
        false = torch.stack([draw(pool, 4 * BATCH, generator) for pool in graph.ends(name)])
        return torch.as_tensor(model.recon_loss(encode(), true, false))

    _descend(model.parameters(), loss, 0.01, steps=200)
    return _dot(encode())


def sdne(graph: Graph, name: str, generator: torch.Generator) -> Scorer:
    """Wang et al. 2016: an autoencoder of adjacency rows, with linked nodes kept close.

    The error on a row's zeros is estimated from sampled columns, as the rows are too long to build.
    """
    edges, nodes = _both_ways(graph, name), graph.nodes
    ones = torch.ones(edges.shape[1], device=graph.device)
    adjacency = torch.sparse_coo_tensor(edges, ones, (nodes, nodes), check_invariants=False).coalesce()
    inner, outer = _table(graph, 128), _table(graph, 128)
    encoder = nn.Sequential(nn.Tanh(), nn.Linear(128, 64), nn.Tanh()).to(graph.device)
    decoder = nn.Sequential(nn.Linear(64, 128), nn.Tanh()).to(graph.device)
    beta, alpha = 5, 0.05  # the weights of a row's ones, and of closeness

    def encode() -> Tensor:
        return torch.as_tensor(encoder(torch.sparse.mm(adjacency, inner.weight)))

    def loss() -> Tensor:
        codes, (source, target) = encode(), draw(edges, BATCH, generator)
        rows, columns = torch.randint(nodes, (2, 512), generator=generator, device=graph.device)
        missed = (1 - (decoder(codes[source]) * outer(target)).sum(1)).square().mean()
        invented = (decoder(codes[rows]) @ outer(columns).T).square().mean() * nodes**2 / edges.shape[1]
        apart = (codes[source] - codes[target]).square().sum(1).mean()
        return torch.as_tensor(beta**2 * missed + invented + alpha * apart)

    _descend(nn.ModuleList([inner, outer, encoder, decoder]).parameters(), loss, 0.003, steps=300)
    return _cosine(encode())


BASELINES: dict[str, Callable[[Graph, str, torch.Generator], Scorer]] = {
    "deepwalk": partial(node2vec, p=1, q=1),
    "node2vec": node2vec,
    "line": line,
    "gae": gae,
    "sdne": sdne,
    "graph_factorisation": factorisation,
}


def fit_baseline(model: str, graph: Graph, name: str, seed: int) -> Scorer:
    torch.manual_seed(seed)
    return BASELINES[model](graph, name, torch.Generator(graph.device).manual_seed(seed))
