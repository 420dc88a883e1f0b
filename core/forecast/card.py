"""What a model rests on and how it did. Light to load, so pages can show it before the models are up."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

from appealcast.core.paths import ASSETS

STARTER_FOLDER = ASSETS / "starter"


@dataclass(frozen=True)
class Card:
    source: Literal["starter", "own", "simulated"]
    posts: int
    cascades: int  # 0 where the curve's shape is borrowed from the starter
    own_share: float  # of the level's departures from the usual; the rest is the starter's
    casms_weight: float  # how much of CasMS's own view of a draft's level is taken
    comments_per_repost: float
    encoder: str | None
    encoder_fingerprint: str | None
    text_width: int
    # {"task", "model", "metric", "value"}, on later posts than each forecast's model had learnt from
    results: list[dict[str, Any]]

    def result(self, task: str, model: str, metric: str) -> float | None:
        wanted = (task, model, metric)
        return next(
            (row["value"] for row in self.results if (row["task"], row["model"], row["metric"]) == wanted),
            None,
        )

    def save(self, folder: Path) -> None:
        (folder / "card.json").write_text(json.dumps(asdict(self), indent=1), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path | None) -> "Card | None":
        if folder is None or not (folder / "card.json").exists():
            return None
        return cls(**json.loads((folder / "card.json").read_text(encoding="utf-8")))
