"""Knowing a post by its words: the desk's own row in an export, and a text that was erased."""

import hashlib
from collections.abc import Sequence
from datetime import timedelta

import polars as pl

from appealcast.core.corpus.tables import TEXT
from appealcast.core.corpus.workspace import Manifest

TWIN_WITHIN = timedelta(hours=3)  # how far off a time of posting typed from memory may be


def _wording(text: pl.Expr) -> pl.Expr:
    """A text without what platforms change on posting: links, spaces and punctuation."""
    return text.str.replace_all(r"https?://[!-~]+|网页链接|[\W_]", "")


def twins(posts: pl.DataFrame, others: pl.DataFrame) -> pl.DataFrame:
    """The `posts` that have the wording and about the time of one of `others`."""
    wording = _wording(pl.col("text")).alias("wording")
    pairs = posts.with_columns(wording).join(others.select(wording, other_at="posted_at"), on="wording")
    apart = (pl.col("posted_at") - pl.col("other_at")).abs()
    near = pairs.filter(pl.col("wording") != "", apart < TWIN_WITHIN).sort(apart)
    return near.unique("post_id", keep="first", maintain_order=True).select(posts.columns)


def text_digests(posts: pl.DataFrame) -> pl.Series:
    """A hash of each post's wording and day. The day keeps other posts from the same template apart."""
    rows = posts.select(_wording(pl.col("text")), pl.col("posted_at").dt.date()).iter_rows()
    digests = [
        hashlib.sha256(f"{day} {words}".encode()).hexdigest() if words else None for words, day in rows
    ]
    return pl.Series(digests, dtype=TEXT)


def is_erased(posts: pl.DataFrame, post_ids: Sequence[str], digests: Sequence[str]) -> pl.Series:
    by_id = posts["post_id"].is_in(post_ids)
    return by_id | text_digests(posts).is_in(digests).fill_null(False) if digests else by_id


def without_erased(posts: pl.DataFrame, manifest: Manifest) -> pl.DataFrame:
    erased = is_erased(posts, manifest.erased_posts, manifest.erased_texts)
    return posts.with_columns(text=pl.when(erased).then(pl.lit("")).otherwise("text"))
