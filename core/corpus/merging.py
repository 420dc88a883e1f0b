"""New rows into a table that may hold some of them already."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from appealcast.core.corpus.tables import ACCOUNTS, FOLLOWS, INTERACTIONS, POSTS, Table
from appealcast.core.corpus.workspace import post_order

COUNTS = ("reposts", "comments", "likes")


@dataclass(frozen=True)
class Tally:
    new: int
    updated: int  # rows already there that now say something else


def _total(suffix: str = "") -> pl.Expr:
    return pl.sum_horizontal(f"{name}{suffix}" for name in COUNTS)


def _latest_known(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """One row a key, with each column's last known value."""
    rows = table.conform(rows)
    repeated = rows.select(table.key).is_duplicated()
    merged = rows.filter(repeated).group_by(table.key).agg(pl.all().drop_nulls().last())
    return pl.concat([rows.filter(~repeated), merged.select(rows.columns)])


def tally(table: Table, before: pl.DataFrame, after: pl.DataFrame) -> Tally:
    unchanged = after.join(before, on=list(table.columns), how="semi", nulls_equal=True).height
    return Tally(after.height - before.height, before.height - unchanged)


def merge_posts(held: pl.DataFrame, incoming: pl.DataFrame, *, dated_loosely: bool = False) -> pl.DataFrame:
    """Counts come from the later reading, so importing an older export takes nothing back.

    `dated_loosely` says that the incoming `counted_at` is only the earliest that it can be. Higher
    counts then show which reading is the later.
    """
    text = pl.when(pl.col("text") != "").then("text")
    incoming = _latest_known(
        POSTS, incoming.with_columns(text).sort("counted_at", _total(), maintain_order=True)
    )
    both = incoming.join(held, on="post_id", how="left", suffix="_held")

    is_older = (pl.col("counted_at") < pl.col("counted_at_held")).fill_null(False)
    if dated_loosely:
        is_older = (pl.col("counted_at") <= pl.col("counted_at_held")).fill_null(False) & (
            _total() <= _total("_held")
        )
    is_news = ~is_older & pl.any_horizontal(
        pl.col(name).is_not_null() & pl.col(name).ne_missing(pl.col(f"{name}_held")) for name in COUNTS
    )
    latest = pl.max_horizontal("counted_at", "counted_at_held")
    # A spreadsheet drops the seconds: the more exact time stays.
    is_rounded = pl.col("posted_at") == pl.col("posted_at_held").dt.truncate("1m")
    both = both.with_columns(
        *(pl.when(~is_older).then(name) for name in COUNTS),
        pl.when(~is_rounded.fill_null(False)).then("posted_at"),
        counted_at=pl.when(is_news & pl.col("counted_at").is_null()).then(None).otherwise(latest),
    )
    merged = both.select(
        name if name in ("post_id", "counted_at") else pl.coalesce(name, f"{name}_held")
        for name in POSTS.columns
    )
    untouched = held.join(incoming, on="post_id", how="anti")
    return pl.concat([untouched, merged.with_columns(pl.col("text").fill_null(""))])


def merge_accounts(held: pl.DataFrame, incoming: pl.DataFrame) -> pl.DataFrame:
    return _latest_known(ACCOUNTS, pl.concat([held, ACCOUNTS.conform(incoming)]))


def merge_follows(held: pl.DataFrame, incoming: pl.DataFrame) -> pl.DataFrame:
    """A follow has been known since it was first seen."""
    return pl.concat([held, FOLLOWS.conform(incoming)]).group_by(FOLLOWS.key).agg(pl.col("seen_at").min())


def merge_interactions(
    held: pl.DataFrame, incoming: Sequence[pl.DataFrame]
) -> tuple[pl.DataFrame, list[Tally]]:
    """All files at once, in one sort: it brings repeats together and is the order kept on disk."""
    rows = pl.concat(
        INTERACTIONS.conform(frame).with_columns(source=pl.lit(number, pl.UInt16))
        for number, frame in enumerate([held, *incoming])
    )
    who = pl.col("account_id").hash() ^ (pl.col("kind") == "repost").cast(pl.UInt64)
    rows = rows.sort(pl.lit(post_order(rows["post_id"])), "at", who, maintain_order=True)
    differs = (pl.col(name).ne_missing(pl.col(name).shift()) for name in INTERACTIONS.key)
    is_first = rows.select(pl.any_horizontal(differs)).to_series()

    # A repeat may know the parent that the first row lacks.
    kept = rows if is_first.all() else rows.filter(is_first)
    repeats = rows.select("via_account_id", "source", position=pl.lit(is_first).cum_sum() - 1).filter(
        ~is_first & pl.col("via_account_id").is_not_null()
    )
    parents = repeats.filter(kept["via_account_id"].is_null().gather(repeats["position"])).unique(
        "position", keep="first"
    )
    if parents.height:
        kept = kept.with_columns(
            kept["via_account_id"].scatter(parents["position"], parents["via_account_id"])
        )
    updates = parents.filter(kept["source"].gather(parents["position"]) == 0)
    new, updated = (dict(frame["source"].value_counts().iter_rows()) for frame in (kept, updates))
    tallies = [Tally(new.get(number, 0), updated.get(number, 0)) for number in range(1, len(incoming) + 1)]
    return kept.drop("source"), tallies
