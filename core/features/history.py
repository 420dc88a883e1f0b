"""An account's usual, and its recent form, as known at the moment of each post."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from appealcast.core.corpus.outcomes import SETTLED_HOURS
from appealcast.core.features.timeline import Floats, Integers, Series, seconds

USUAL_POSTS = 50
PRIOR_POSTS = 0.5  # how many posts' weight the workspace's mean has in an account's usual
EVERY_POST = 1 << 40
TARGETS = ("reposts", "comments")


def bits(counts: pl.Series | Floats) -> Floats:
    """log2(1 + x), the scale that every forecast is made on."""
    return np.asarray(np.log2(1 + np.asarray(counts, np.float64)))


def counts(levels: Floats) -> Floats:
    return np.asarray(np.maximum(np.exp2(levels) - 1, 0))


def settled_by(posts: pl.DataFrame) -> Integers:
    """The latest moment at which a post may have been made to count as each of these posts' history."""
    return seconds(posts["posted_at"]) - SETTLED_HOURS * 3600


@dataclass(frozen=True)
class ProfilePrior:
    """How far above the workspace's mean an account is expected to lie, given its followers."""

    slope: float = 0.0
    centre: float = 0.0

    @classmethod
    def fit(cls, posts: pl.DataFrame) -> "ProfilePrior":
        by_account = (
            posts.drop_nulls(["followers", "settled_reposts"])
            .group_by("account_id", maintain_order=True)
            .agg(pl.col("followers").first(), (pl.col("settled_reposts") + 1).log(2).mean(), pl.len())
        )
        if by_account.is_empty():
            return cls()
        size, level = bits(by_account["followers"]), by_account["settled_reposts"].to_numpy()
        spread = size - size.mean()
        # Few accounts cannot give a slope; it is drawn towards reposts growing as followers' square root.
        slope = (spread @ (level - level.mean()) + 10 * 0.5) / (spread @ spread + 10)
        return cls(float(slope), float(np.average(size, weights=by_account["len"].to_numpy())))

    def offset(self, followers: pl.Series) -> Floats:
        return np.nan_to_num(self.slope * (bits(followers) - self.centre))


class History:
    """Built once from `outcomes`; each question is then a few binary searches."""

    def __init__(self, outcomes: pl.DataFrame) -> None:
        accounts, times = outcomes["account_id"], seconds(outcomes["posted_at"])
        level, listed = bits(outcomes["settled_reposts"]), outcomes["has_repost_list"].to_numpy()
        values = {
            "reposts": level,
            "comments": bits(outcomes["settled_comments"]),
            "square": level**2,
            "is_final": np.where(np.isnan(level), np.nan, ~outcomes["is_cascade"].to_numpy()),
            "pace": np.where(listed, level - bits(outcomes["hour_reposts"]), np.nan),
        }
        everyone = _everyone(outcomes)
        self._own = {name: Series(accounts, times, value) for name, value in values.items()}
        self._all = {name: Series(everyone, times, value) for name, value in values.items()}

    def of(self, posts: pl.DataFrame, prior: ProfilePrior = ProfilePrior()) -> pl.DataFrame:
        """A row for each post. `usual_*` is null where the workspace had no history at all."""
        accounts, everyone, moments = posts["account_id"], _everyone(posts), settled_by(posts)

        def overall(name: str, last: int = EVERY_POST) -> Floats:
            total, number = self._all[name].latest(everyone, moments, last)
            return total / np.where(number > 0, number, np.nan)

        def own(name: str, towards: Floats, last: int = USUAL_POSTS, weight: float = PRIOR_POSTS) -> Floats:
            total, number = self._own[name].latest(accounts, moments, last)
            return (total + weight * towards) / (number + weight)

        offset = prior.offset(posts["followers"]) if "followers" in posts.columns else 0
        usual = {name: own(name, np.maximum(overall(name) + offset, 0)) for name in TARGETS}
        level = usual["reposts"]
        total, number = self._own["reposts"].latest(accounts, moments, USUAL_POSTS)
        square, _ = self._own["square"].latest(accounts, moments, USUAL_POSTS)
        variance = (square - total**2 / np.maximum(number, 1)) / np.maximum(number, 1)
        columns = {
            "usual_reposts": level,
            "usual_comments": usual["comments"],
            "history_posts": number,
            # The share of the usual that is made of final counts rather than first days.
            "final_share": own("is_final", overall("is_final"), weight=1e-9),
            **{f"form_{last}": own("reposts", level, last, 1) - level for last in (5, 15, 200)},
            "volatility": np.sqrt(np.maximum(variance, 0)),
            "workspace_trend": overall("reposts", 100) - overall("reposts"),
            "workspace_pace": overall("pace", 100),
            "pace": own("pace", overall("pace", 100), weight=2),
        }
        return pl.DataFrame(columns).fill_nan(None)


def _everyone(posts: pl.DataFrame) -> pl.Series:
    return pl.Series(np.zeros(posts.height, np.int8))
