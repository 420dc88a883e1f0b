"""How alike two cascades of one age are: the kernel and noise of `SimilarCascades`, and their fitting."""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from appealcast.core.features.timeline import Integers
from appealcast.core.models.first_day import COLUMNS

# The defaults that a workspace's own values are drawn towards.
CURVED, STRAIGHT, NOISY = 0.25, 0.2, 0.15  # each number's weight in the two kernels, and in the noise
SHAPE, ACCOUNT, DRIFT = 0.7, 0.03, 0.08  # variances
DRIFT_POSTS = 150  # how long a change in the whole workspace lasts
LEARNING_RATE, PULL = 0.1, 0.5


@dataclass(frozen=True)
class Looks:
    """Cascades, all seen in the same way at the same age."""

    numbers: Tensor  # [cascade, COLUMNS]
    accounts: Tensor
    places: Tensor  # how many settled cascades came before
    departures: Tensor

    def __getitem__(self, rows: Integers) -> "Looks":
        return Looks(*(column[rows] for column in vars(self).values()))

    @classmethod
    def joined(cls, parts: Iterable["Looks"]) -> "Looks":
        return cls(*map(torch.cat, zip(*(vars(part).values() for part in parts), strict=True)))


class Likeness(nn.Module):
    """Every parameter is 0 at the defaults."""

    def __init__(self) -> None:
        super().__init__()
        self.curved, self.straight, self.noisy = (nn.Parameter(torch.zeros(COLUMNS)) for _ in range(3))
        self.sizes = nn.Parameter(torch.zeros(5))

    def between(self, these: Looks, those: Looks) -> Tensor:
        """[this, that]: a level, a line, a curved surface, the account's own habit and a drift over time."""
        shape, account, drift, lasts = self._sizes()
        curved = CURVED * self.curved.exp()
        unlike = torch.cdist(these.numbers * curved, those.numbers * curved).square()
        apart = (these.places[:, None] - those.places).abs()
        covariance: Tensor = (
            1
            + (these.numbers * self._slopes()) @ those.numbers.T
            + shape * torch.exp(-(unlike / 2).clamp(max=30))
            + account * (these.accounts[:, None] == those.accounts)
            + drift * torch.exp(-(apart / lasts).clamp(max=30))
        )
        return covariance

    def variance(self, looks: Looks) -> Tensor:
        """The diagonal of `between`."""
        return 1 + looks.numbers.square() @ self._slopes() + self._sizes()[:3].sum()

    def noise(self, looks: Looks) -> Tensor:
        return 0.05 + (self.sizes[-1] + NOISY * looks.numbers @ self.noisy).clamp(max=3).exp()

    def observed(self, looks: Looks) -> Tensor:
        """The covariance of their departures."""
        return self.between(looks, looks) + torch.diag(self.noise(looks))

    def _sizes(self) -> Tensor:
        return self.sizes[:4].exp() * torch.tensor([SHAPE, ACCOUNT, DRIFT, DRIFT_POSTS])

    def _slopes(self) -> Tensor:
        return (STRAIGHT * self.straight.exp()).square()

    def learn(self, batches: Iterable[Looks], cascades: int) -> None:
        """Raise the marginal likelihood, one step a batch. The batches are drawn from so many `cascades`."""
        optimiser = torch.optim.Adam(self.parameters(), LEARNING_RATE)
        for looks in batches:
            covariance = self.observed(looks)
            # The gradient of -2 log p(y) by K is K⁻¹ - aa', with a = K⁻¹y.
            inverse = torch.cholesky_inverse(torch.linalg.cholesky(covariance.detach().double())).float()
            weights = inverse @ looks.departures
            misfit = (covariance * (inverse - torch.outer(weights, weights))).sum() * cascades / len(weights)
            optimiser.zero_grad()
            torch.autograd.backward(misfit + PULL * sum(each.square().sum() for each in self.parameters()))
            optimiser.step()
