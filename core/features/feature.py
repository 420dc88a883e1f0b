"""What a feature is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

Group = Literal["user", "case", "structure", "time", "history"]
GROUPS: tuple[Group, ...] = ("user", "case", "structure", "time", "history")
Matrix = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Feature:
    name: str
    group: Group
    kind: Literal["flag", "number", "category"]
    value: pl.Expr  # null where unknown
    categories: tuple[str, ...] = ()  # catalogue keys; the value is a position among them
    label_key: str = ""

    @property
    def label(self) -> str:
        """The catalogue key of its plain name."""
        return self.label_key or f"feature.{self.name}"


def category(name: str, group: Group, value: pl.Expr, choices: Sequence[object], labels: str) -> Feature:
    """A feature that is one of `choices`, named in the catalogue as `<labels>.<choice>`."""
    position = value.replace_strict(list(choices), range(len(choices)), default=None, return_dtype=pl.Int32)
    return Feature(name, group, "category", position, tuple(f"{labels}.{choice}" for choice in choices))


def matrix(rows: pl.DataFrame, features: Sequence[Feature]) -> Matrix:
    """A column a feature, NaN where unknown."""
    values = rows.select(feature.value.cast(pl.Float32).alias(feature.name) for feature in features)
    return values.to_numpy(order="c", writable=True)
