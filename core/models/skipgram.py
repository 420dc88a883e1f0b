"""CasMS Eq. 2: user vectors from who follows and reposts whom."""

import torch
from torch import Tensor
from torch.nn.functional import embedding, logsigmoid, normalize

NEGATIVES = 5
BATCH = 4096
MOST_STEPS = 300


def skipgram_loss(user: Tensor, neighbour: Tensor, strangers: Tensor) -> Tensor:
    """Eq. 2, negated, with the minus sign that the paper's negative term lacks."""
    together = logsigmoid((user * neighbour).sum(-1))
    apart = logsigmoid(-(user[:, None] * strangers).sum(-1)).sum(-1)
    return -(together + apart).sum()


def fit_skipgram(edges: Tensor, users: int, width: int) -> Tensor:
    """A unit vector for each user, from [2, edge] on the device to use. Negatives are uniform."""
    device = edges.device
    vectors = (torch.randn(users, width, device=device) * 0.1).requires_grad_()
    optimiser = torch.optim.Adam([vectors], lr=0.1, fused=True)
    edges = torch.cat([edges, edges.flip(0)], 1)
    batch = max(BATCH, edges.shape[1] // MOST_STEPS)
    for _ in range(min(MOST_STEPS, 50 + 3 * edges.shape[1] // batch) if edges.numel() else 0):
        user, neighbour = edges[:, torch.randint(edges.shape[1], (batch,), device=device)]
        strangers = torch.randint(users, (batch, NEGATIVES), device=device)
        optimiser.zero_grad()
        skipgram_loss(*(embedding(rows, vectors) for rows in (user, neighbour, strangers))).backward()
        optimiser.step()
    return normalize(vectors.detach())
