import networkx as nx
import numpy as np
import pytest

from appealcast.core.cascades import measures
from tests.core.cascades.trees import cascade, citizen, from_parents, institution


def test_depth_breadth_and_direct_share():
    shape = measures.shape(from_parents([0, 0, 1, 1, 2, 3]))
    assert (shape.depth, shape.breadth, shape.direct_share) == (3, 3, 2 / 6)


def test_there_is_no_shape_without_parents():
    assert measures.shape(from_parents([0, 0, 0])) is None
    assert measures.shape(cascade([])) is None


def test_structural_virality_is_the_mean_distance_between_nodes():
    parents = np.random.default_rng(0).integers(np.arange(1, 80)).tolist()
    graph = nx.Graph(list(enumerate(parents, start=1)))
    expected = nx.average_shortest_path_length(graph)
    assert measures.structural_virality(from_parents(parents)) == pytest.approx(expected)


@pytest.mark.parametrize(("hours", "half"), [([], None), ([3], 3), ([1, 2, 9], 2), ([1, 2, 8, 9], 2)])
def test_time_to_half(hours, half):
    assert measures.hours_to_half(cascade([(f"a{h}", None, h) for h in hours])) == half


def test_an_institution_is_credited_once_with_each_repost_downstream():
    reposts = [
        ("force", None, 1),
        ("x", "force", 2),
        ("force", "x", 3),  # downstream of its own first repost
        ("y", "force", 4),
        ("force", None, 5),
        ("z", "force", 6),
        ("paper", None, 7),
    ]
    tree = cascade(reposts, [institution("force"), institution("paper"), citizen("x")])
    found = measures.key_institutions(tree).select("name", "hours", "reach")
    assert found.rows() == [("Force", 1, 4), ("Paper", 7, 0)]


def test_regions_with_few_citizens_are_left_out():
    accounts = [citizen(f"a{i}", region="湖南" if i <= 12 else "西藏") for i in range(1, 16)]
    assert measures.by_region(from_parents([0] * 15, accounts)).rows() == [("湖南", 12)]
