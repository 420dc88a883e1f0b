from itertools import combinations

import torch

from appealcast.core.models.skipgram import fit_skipgram


def test_users_of_one_circle_lie_closer_than_strangers():
    torch.manual_seed(0)
    edges = [pair for first in range(0, 60, 6) for pair in combinations(range(first, first + 6), 2)]
    vectors = fit_skipgram(torch.tensor(edges).T, 60, 8)
    alike, same = vectors @ vectors.T, (torch.arange(60) // 6)[:, None] == torch.arange(60) // 6
    assert alike[same].min() > alike[~same].max()
