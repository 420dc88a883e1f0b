import numpy as np
import pytest

from appealcast.core.cascades.folding import fold
from tests.core.cascades.trees import from_parents, institution

SHAPES = {
    "empty": [],
    "star": [0] * 300,
    "chain": range(300),
    "bush": np.random.default_rng(0).integers(np.arange(1, 300)).tolist(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_repost_is_drawn_or_counted_once_under_an_ancestor(shape):
    tree = from_parents(SHAPES[shape])
    folded = fold(tree, 40)
    kept = folded.kept
    assert min(39, tree.size + 1) <= kept.height + len(folded.folds) <= 40
    assert sorted([*kept["hours"][1:], *(h for hours in folded.folds.values() for h in hours)]) == list(
        tree.hours
    )
    below = [len(folded.folds.get(position, ())) for position in range(kept.height)]
    for position in range(kept.height - 1, 0, -1):
        assert kept["parent"][position] < position
        below[kept["parent"][position]] += below[position] + 1
    assert below == kept["reach"].to_list()


def test_a_cascade_that_fits_is_not_folded():
    assert fold(from_parents([0] * 39), 40).folds == {}


def test_an_institution_outlasts_other_leaves():
    assert "A250" in fold(from_parents([0] * 300, [institution("a250")]), 5).kept["name"]
