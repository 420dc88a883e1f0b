"""Settled posts, with everything known when each was made, cut into folds by time."""

import polars as pl

from appealcast.core.corpus.outcomes import SETTLED_HOURS, outcomes
from appealcast.core.corpus.splits import case_start
from appealcast.core.corpus.tables import Corpus
from appealcast.core.features.describe import describe
from appealcast.core.features.history import History, ProfilePrior

# Each fold is forecast by models that learnt only from the folds before it.
FOLD_STARTS = (0.2, 0.4, 0.55, 0.7, 0.85)
FOLDS = len(FOLD_STARTS) + 1
FIRST_SCORED_FOLD = 2  # earlier ones are forecast from too little to say how the final model will do
MIN_HISTORY = 10  # earlier posts, before a post's distance from its account's usual is the post's doing


def examples_of(corpus: Corpus, time_zone: str) -> tuple[pl.DataFrame, ProfilePrior]:
    """In time order. The first day's posts are history only, having no usual to be measured against."""
    known = outcomes(corpus)
    posts = describe(known, corpus.accounts, time_zone).drop_nulls("settled_reposts")
    prior = ProfilePrior.fit(posts)
    still_rising = (
        pl.col("has_repost_list") & pl.col("reposts").is_null() & (pl.col("followed_hours") < SETTLED_HOURS)
    )
    history = History(known)
    # The baseline that the model is measured against, which knows nothing of profiles.
    posts = posts.with_columns(plain_usual=history.of(posts)["usual_reposts"])
    posts = posts.hstack(history.of(posts, prior)).with_columns(gaps=history.gaps(posts, prior))
    posts = posts.drop_nulls("usual_reposts").filter(~still_rising)
    earlier = (case_start().rank("min") - 1) / pl.len()
    posts = posts.with_columns(fold=pl.sum_horizontal(earlier >= start for start in FOLD_STARTS))
    return posts.with_columns(learnt_from=pl.col("fold").rank("min") - 1), prior
