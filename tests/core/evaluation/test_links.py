import pytest
import torch
from sklearn.metrics import f1_score

from appealcast.core.evaluation.links.metrics import link_metrics, rows
from appealcast.core.evaluation.links.random_edges import degree_product, split_edges
from appealcast.core.models.gatne.graph import Graph, Relation


def couples(edges):
    return {frozenset(pair) for pair in edges.T.tolist()}


@pytest.fixture(scope="module")
def graph():
    """Half of the follows are mutual, and a third of those who repost also comment."""
    generator = torch.Generator().manual_seed(0)
    follows = torch.randint(200, (2, 2000), generator=generator)
    follows = torch.cat([follows, follows[:, :1000].flip(0)], dim=1).unique(dim=1)
    reposts = (torch.randint(100, (2, 1500), generator=generator) + torch.tensor([[0], [200]])).unique(dim=1)
    relations = {
        "repost": Relation(reposts, 0, 1),
        "comment": Relation(reposts[:, ::3], 0, 1),
        "follow": Relation(follows[:, follows[0] != follows[1]]),
    }
    return Graph([torch.zeros(200, 0), torch.zeros(100, 0)], relations)


def test_no_held_out_edge_reaches_training_in_either_direction_or_any_relation(graph):
    split = split_edges(graph, seed=0)
    trained = set().union(*(couples(relation.edges) for relation in split.train.relations.values()))
    for name, relation in graph.relations.items():
        valid, test = (part[name].pairs[:, part[name].labels] for part in (split.valid, split.test))
        assert not trained & (couples(valid) | couples(test))
        assert not couples(valid) & couples(test)
        sizes = torch.tensor([each.shape[1] for each in (split.train.relations[name].edges, valid, test)])
        assert sizes.sum() == relation.edges.shape[1]
        assert (sizes / sizes.sum()).tolist() == pytest.approx([0.7, 0.1, 0.2], abs=0.05)


def test_negatives_are_balanced_of_the_right_types_and_not_edges(graph):
    for name, part in split_edges(graph, seed=0, most=50).test.items():
        negatives = part.pairs[:, ~part.labels]
        assert negatives.shape[1] == part.labels.sum() == 50
        assert not couples(negatives) & couples(graph.relations[name].edges)
        assert all(torch.isin(end, pool).all() for end, pool in zip(negatives, graph.ends(name), strict=True))


def test_the_degree_product_counts_edges_both_ways():
    graph = Graph([torch.zeros(4, 0)], {"follow": Relation(torch.tensor([[0, 1, 2], [1, 2, 1]]))})
    assert degree_product(graph, "follow", torch.tensor([[1, 0], [2, 3]])).tolist() == [6, 0]


def test_f1_cuts_at_the_number_of_true_pairs():
    labels, scores = [1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.3, 0.2, 0.1]
    assert link_metrics(labels, scores)["f1"] == pytest.approx(f1_score(labels, [1, 1, 1, 0, 0, 0]))


def test_a_constant_score_is_chance_whatever_the_order_of_the_pairs():
    assert link_metrics([1, 1, 0, 0], [7] * 4) == {"roc_auc": 0.5, "pr_auc": 0.5, "f1": 0.5}


def test_a_task_with_one_class_reports_nothing():
    assert list(rows("task", [1, 1], {"model": [0.1, 0.2]})) == []
