"""A workspace's own forecast model."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from appealcast.core.corpus.tables import Corpus
from appealcast.core.features.history import settled_by
from appealcast.core.features.timeline import Floats
from appealcast.core.forecast import level
from appealcast.core.forecast.model import Model
from appealcast.core.messages import InputError
from appealcast.core.models.similar_posts import SimilarPosts
from appealcast.core.models.wording import Wording
from appealcast.core.training.examples import MIN_HISTORY, examples_of
from appealcast.core.training.fit import Run, fit_model

MIN_POSTS = 5


def fit_own(corpus: Corpus, time_zone: str, starter: Model, run: Run, cache: Path | None = None) -> Model:
    run.progress("training.stage.reading", 0)
    examples, prior = examples_of(corpus, time_zone)
    if examples.height < MIN_POSTS:
        raise InputError("training.too_few_posts", needed=MIN_POSTS, count=examples.height)
    vectors = np.zeros((examples.height, starter.card.text_width), np.float32)
    if run.encoder:
        vectors = run.encoder.encode(examples["text"].fill_null("").to_list(), cache, run.progress)

    run.progress("training.stage.similar", 0)
    wording = Wording.fit(examples["text"], vectors)
    passages = wording.passages(examples, vectors)
    similar = SimilarPosts(passages.times, level.residuals(examples["gaps"].to_numpy()), passages.__getitem__)
    x = level.inputs(examples, similar.echo(passages, settled_by(examples)))
    model = fit_model(examples, corpus, x, _weights(examples), vectors, starter, run)
    return replace(model, wording=wording, prior=prior, trained_on=corpus.posts["post_id"])


def _weights(examples: pl.DataFrame) -> Floats:
    """An account's first posts share the error in its guessed usual, so many of them count as a few."""
    is_early = pl.col("history_posts") < MIN_HISTORY
    share = (MIN_HISTORY / is_early.sum().over("account_id")).clip(0, 1)
    return examples.select(pl.when(is_early).then(share).otherwise(1)).to_series().to_numpy()
