"""The reposts still to come: CasMS, with a second opinion from boosted trees once some have been seen."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch

from appealcast.core.features.feature import Matrix
from appealcast.core.features.history import bits, counts
from appealcast.core.features.timeline import Floats
from appealcast.core.models.casms.cascades import Cascades, Views
from appealcast.core.models.casms.learning import predict
from appealcast.core.models.casms.network import CasMS
from appealcast.core.models.casms.storage import load_casms, save_casms
from appealcast.core.models.casms.summary import SUMMARY, typical_share
from appealcast.core.models.casms.users import UserVectors
from appealcast.core.models.trees import Trees

DAY = 24.0
TREES_UNTIL = 12  # hours; after that, too little of the day is left for the trees to learn from
TREES_WEIGHT = 0.5
ROUNDS, DEPTH = 300, 6
_NAMES = [str(number) for number in range(SUMMARY)]


@dataclass(frozen=True, eq=False)
class CurveModel:
    network: CasMS
    users: UserVectors
    growth: Trees | None = None  # the rest of the first day, from the numbers that CasMS's head reads

    def further(self, cascades: Cascades, views: Views) -> Floats:
        """[view, horizon]. The trees move the height of CasMS's curve, and leave its shape."""
        further = predict(self.network, cascades, views).double().numpy()
        early = _is_early(views)
        if self.growth is None or not early.any():
            return further
        numbers, scale, typical = self._summary(cascades, views)
        theirs = counts(typical + self.growth.predict(numbers, _NAMES)) * scale
        ours = further[:, self.network.settings.hours.index(DAY)]
        blend = counts(TREES_WEIGHT * bits(theirs) + (1 - TREES_WEIGHT) * bits(ours))
        return np.asarray(further * np.where(early, blend / np.maximum(ours, 1e-9), 1)[:, None])

    def with_growth(
        self, cascades: Cascades, views: Views, followed_hours: torch.Tensor, seed: int
    ) -> "CurveModel":
        numbers, scale, typical = self._summary(cascades, views)
        total = cascades.count(views.posts, torch.full_like(views.hours, DAY)[:, None])[:, 0]
        actual = (total - views.seen(cascades)).clamp(min=0).cpu().numpy()
        rows = _is_early(views) & (followed_hours[views.posts.cpu()] >= DAY).numpy()
        if not rows.any():
            return self
        return replace(
            self,
            growth=Trees.fit(
                numbers[rows], _NAMES, (bits(actual / scale) - typical)[rows], ROUNDS, seed, depth=DEPTH
            ),
        )

    @torch.inference_mode()
    def _summary(self, cascades: Cascades, views: Views) -> tuple[Matrix, Floats, Floats]:
        """The trees' input, the scale, and the rest of the day by the typical curve, in log2(1 + x)."""
        device = self.network.hours.device
        views = views.to(device)
        numbers, scale, expected = self.network.summarise(cascades.to(device), views)
        rest = expected[:, 0] * (1 - typical_share(views.hours)).clamp(min=0)
        return numbers.cpu().numpy(), scale[:, 0].cpu().numpy(), bits(rest.cpu().numpy())

    def save(self, folder: Path) -> None:
        save_casms(folder, self.network, self.users)
        if self.growth:
            self.growth.save(folder / "growth.ubj")

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "CurveModel | None":
        casms, path = load_casms(folder, device), folder / "growth.ubj"
        return cls(*casms, Trees.load(path) if path.exists() else None) if casms else None


def _is_early(views: Views) -> np.typing.NDArray[np.bool_]:
    return ((views.hours > 0) & (views.hours < TREES_UNTIL)).cpu().numpy()
