"""The skip-gram vectors of a workspace's users."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
import torch
from torch import Tensor

from appealcast.core.corpus.tables import Corpus
from appealcast.core.features.timeline import Integers, Timeline
from appealcast.core.models.skipgram import fit_skipgram


@dataclass(frozen=True, eq=False)
class UserVectors:
    """Learnt from ties up to `known_at`, and hidden from earlier posts, whose reposts they reveal."""

    accounts: pl.Series
    vectors: Tensor  # row 0, all zeros, is the unseen user
    known_at: int = 0  # seconds since 1970

    @classmethod
    def none(cls, width: int) -> "UserVectors":
        return cls(pl.Series("account_id", [], pl.String), torch.zeros(1, width))

    @classmethod
    def fit(cls, corpus: Corpus, known_at: int, width: int, device: torch.device) -> "UserVectors":
        authors = corpus.posts.select("post_id", author="account_id")
        reposts = corpus.interactions.filter(kind="repost").join(authors, on="post_id", maintain_order="left")
        ties = pl.concat([
            reposts.select("at", user="account_id", source=pl.coalesce("via_account_id", "author")),
            corpus.follows.select(at="seen_at", user="follower_id", source="followee_id"),
        ]).filter(pl.col("at").dt.epoch("s") < known_at)  # fmt: skip
        # Most users have one tie, which says no more than the neighbour's vector does.
        everyone = pl.concat([ties["user"], ties["source"]]).alias("account_id")
        accounts = everyone.filter(everyone.is_duplicated()).unique().sort()
        blank = cls(accounts, torch.zeros(1, width), known_at)
        now = np.full(ties.height, known_at)
        edges = np.stack([blank.rows(ties["user"], now), blank.rows(ties["source"], now)])
        edges = edges[:, (edges > 0).all(0)] - 1
        vectors = fit_skipgram(torch.from_numpy(edges).to(device), len(accounts), width).cpu()
        return cls(accounts, torch.cat([blank.vectors, vectors]), known_at)

    @cached_property
    def _known(self) -> Timeline:
        return Timeline(self.accounts, np.full(len(self.accounts), self.known_at))

    def rows(self, accounts: pl.Series, moments: Integers) -> Integers:
        start, end = self._known.until(accounts, moments)
        rows = np.zeros(len(accounts), np.int64)
        rows[end > start] = self._known.order[start[end > start]] + 1
        return rows
