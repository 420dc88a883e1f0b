"""(post, account) pairs for asking who engages."""

import numpy as np
import polars as pl

from appealcast.core.corpus.tables import Corpus

_ATTEMPTS = 20  # at finding an account that did not engage; only a post that nearly all did needs more


def sample_pairs(corpus: Corpus, kind: str, seed: int = 0) -> pl.DataFrame:
    """post_id, account_id, engaged: each engagement of this kind, and for each an account that did not.

    Those are drawn evenly from the accounts that engaged with any post. Authors are in no pair of their own.
    """
    pair = ["post_id", "account_id"]
    rng, events = np.random.default_rng(seed), corpus.only(corpus.posts).interactions
    own = corpus.posts.select(pair)
    engaged = events.filter(kind=kind).select(pair).unique().join(own, on=pair, how="anti").sort(pair)
    pool, taken = events["account_id"].unique().sort(), pl.concat([engaged, own])
    parts, wanted = [engaged.with_columns(engaged=1)], engaged
    for _ in range(_ATTEMPTS):
        if wanted.is_empty():
            break
        drawn = wanted.with_columns(account_id=pool.gather(rng.integers(len(pool), size=len(wanted))))
        parts.append(drawn.join(taken, on=pair, how="anti", maintain_order="left").with_columns(engaged=0))
        wanted = drawn.join(taken, on=pair, how="semi", maintain_order="left")
    return pl.concat(parts)
