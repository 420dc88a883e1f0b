import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from appealcast.dashboard.charts.network_layout import ring_layout, tree_layout

HUBS = [0] * 6 + [1 + leaf % 5 for leaf in range(200)]


@pytest.mark.parametrize("parents", [[0, 0], [0] * 300, [0, *range(300)], HUBS])
def test_no_two_nodes_of_a_tree_cover_each_other(parents):
    assert pdist(tree_layout(parents)).min() > 1


def test_leaves_lie_nearest_their_own_hub():
    places = tree_layout(HUBS)
    assert (1 + cdist(places[6:], places[1:6]).argmin(axis=1)).tolist() == HUBS[6:]


def test_clusters_stay_apart():
    clusters = np.arange(90) % 6
    places = ring_layout(clusters.tolist())
    assert cdist(places, places[:6]).argmin(axis=1).tolist() == clusters.tolist()


def test_no_two_nodes_of_any_tree_cover_each_other():
    random = np.random.default_rng(0)
    for skew in (1, 2, 4, 8):
        parents = (np.arange(400) * random.random(400) ** skew).astype(int)
        assert pdist(tree_layout(parents, apart=random.random(400) < 0.05)).min() > 1.99
