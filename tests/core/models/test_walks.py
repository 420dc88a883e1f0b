import pytest
import torch

from appealcast.core.models.walks import Adjacency, random_walks, window_mask


def seeded():
    return torch.Generator().manual_seed(0)


@pytest.fixture
def star():
    """Node 0 points to 1..10, and node 11 to nobody."""
    return Adjacency.of(torch.zeros(10, dtype=torch.long), torch.arange(1, 11), nodes=12)


def test_a_step_draws_neighbours_evenly(star):
    counts = torch.bincount(star.step(torch.zeros(20_000, dtype=torch.long), seeded()), minlength=12)
    assert counts[0] == counts[11] == 0
    assert ((counts[1:11] - 2000).abs() < 200).all()


def test_a_walk_stays_at_a_dead_end(star):
    assert random_walks([star], torch.tensor([11]), 3, seeded()).tolist() == [[11, 11, 11]]


def test_a_short_list_is_sampled_whole(star):
    rows, neighbours = star.sample(torch.tensor([11, 0]), 10, seeded())
    assert rows.tolist() == [1] * 10
    assert neighbours.tolist() == list(range(1, 11))


def test_a_long_list_is_thinned_without_repeats_or_favourites(star):
    _, neighbours = star.sample(torch.zeros(5000, dtype=torch.long), 4, seeded())
    assert (neighbours.view(5000, 4).diff() > 0).all()
    assert ((torch.bincount(neighbours)[1:] - 2000).abs() < 200).all()


def test_a_window_of_five_is_two_on_each_side():
    mask = window_mask(10, 5, torch.device("cpu"))
    assert mask[4].nonzero().flatten().tolist() == [2, 3, 5, 6]
    assert mask.sum() == 34
