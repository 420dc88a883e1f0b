"""Everything that training produces for forecasts, and its folder on disk."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch

from appealcast.core.features.feature import Matrix
from appealcast.core.features.history import TARGETS, ProfilePrior
from appealcast.core.forecast.card import Card
from appealcast.core.forecast.ranges import Ranges
from appealcast.core.models.curves import CurveModel
from appealcast.core.models.encoder import TextEncoder
from appealcast.core.models.trees import Trees
from appealcast.core.models.wording import Wording


@dataclass(frozen=True, eq=False)
class Model:
    """The starter, or a workspace's own. What an own model lacks is taken from the starter."""

    card: Card
    trees: dict[str, Trees]  # by target
    refits: list[Trees]  # the reposts' trees on resampled posts
    ranges: Ranges
    curves: CurveModel | None
    wording: Wording | None = None
    prior: ProfilePrior = field(default_factory=ProfilePrior)
    # Never the starter's, which holds nothing about single posts:
    rolling: pl.DataFrame | None = None  # out-of-time forecasts made during training
    trained_on: pl.Series | None = None

    def save(self, folder: Path) -> None:
        self.card.save(folder)
        (folder / "prior.json").write_text(json.dumps(asdict(self.prior)), encoding="utf-8")
        for name, trees in {
            **self.trees,
            **{f"refit-{i}": each for i, each in enumerate(self.refits)},
        }.items():
            trees.save(folder / f"{name}.ubj")
        self.ranges.save(folder / "ranges.safetensors")
        if self.curves:
            self.curves.save(folder)
        if self.wording:
            self.wording.save(folder / "wording.safetensors")
        if self.rolling is not None and self.trained_on is not None:
            self.rolling.write_parquet(folder / "rolling.parquet")
            self.trained_on.to_frame().write_parquet(folder / "trained_on.parquet")

    @classmethod
    def load(cls, folder: Path | None, device: torch.device) -> "Model | None":
        card = Card.load(folder)
        if folder is None or card is None:
            return None
        own: dict[str, Any] = {}
        if card.source != "starter":
            own = {
                "wording": Wording.load(folder / "wording.safetensors"),
                "rolling": pl.read_parquet(folder / "rolling.parquet", glob=False),
                "trained_on": pl.read_parquet(folder / "trained_on.parquet", glob=False).to_series(),
            }
        return cls(
            card,
            {name: Trees.load(path) for name in TARGETS if (path := folder / f"{name}.ubj").exists()},
            [Trees.load(path) for path in sorted(folder.glob("refit-*.ubj"))],
            Ranges.load(folder / "ranges.safetensors"),
            CurveModel.load(folder, device),
            prior=ProfilePrior(**json.loads((folder / "prior.json").read_text(encoding="utf-8"))),
            **own,
        )

    def vectors(self, texts: pl.Series, encoder: TextEncoder | None, cache: Path | None = None) -> Matrix:
        """Zeros unless `encoder` is the one that this model was trained with."""
        if encoder is None or encoder.fingerprint != self.card.encoder_fingerprint:
            return np.zeros((len(texts), self.card.text_width), np.float32)
        return encoder.encode(texts.fill_null("").to_list(), cache)

    @cached_property
    def supported(self) -> frozenset[str]:
        """The features that had enough examples to have an effect on reposts."""
        return frozenset(self.trees["reposts"].names)
