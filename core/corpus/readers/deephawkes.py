"""The DeepHawkes format (Cao et al. 2017), in which Weibo2016, Twitter and APS are shared.

A line is one cascade: id, root, publication time, count and paths, separated by tabs. A path is
`root/u1/u2:elapsed`. Times are Unix seconds and elapsed seconds, or, for APS, a date and elapsed days.
"""

import re
from pathlib import Path

import polars as pl

from appealcast.core.corpus.readers import values
from appealcast.core.corpus.readers.parts import Note, Options, Part, check_bytes, read_text, refusals
from appealcast.core.corpus.readers.times import times
from appealcast.core.corpus.tables import INTERACTIONS, POSTS, TIME, Corpus
from appealcast.core.messages import InputError

NAME = "DeepHawkes"
_START = re.compile(r"^[^\t\r\n]+\t[^\t\r\n]+\t[\d: -]+\t\d+\t[^\s:]+:\d", re.MULTILINE)


def recognises(path: Path, options: Options) -> bool:
    try:
        start = read_text(path, options.encoding, 4096) if path.is_file() else ""
    except InputError:  # a workbook, say
        return False
    return bool(_START.search(start.replace('"', "").replace("\r", "\n")))


def read_corpus(path: Path) -> Corpus:
    """The whole file, every listed repost included. A damaged line is an error."""
    posts, interactions = read(path, Options())
    if posts.refused.height:
        raise posts.refusals(1)[0]
    return Corpus.of(posts=posts.rows, interactions=interactions.rows)


def read(path: Path, options: Options) -> list[Part]:
    check_bytes(path.name, path.stat().st_size)
    lines = pl.DataFrame(
        {"line": read_text(path, options.encoding).replace('"', "").splitlines()}
    ).with_row_index("row", 1)
    lines = lines.with_columns(pl.col("line").str.strip_chars()).filter(pl.col("line") != "")
    fields = ("post_id", "account_id", "written", "count", "paths")
    cascades = lines.with_columns(
        pl.col("line").str.split_exact("\t", 4).struct.rename_fields(fields).struct.unnest()
    )
    cascades = cascades.with_columns(
        **{name: values.ids(cascades[name])[0] for name in ("post_id", "account_id")},
        posted_at=times(cascades["written"], options.time_zone or "UTC").values,
    )

    path_, elapsed = pl.col("path").struct[0], pl.col("path").struct[1].cast(pl.Float64, strict=False)
    unit = pl.when(pl.col("written").str.contains(r"^\d+-\d+-\d+$")).then(86_400_000).otherwise(1000)
    steps = (
        cascades.lazy()
        .select("row", "post_id", "posted_at", unit=unit, path=pl.col("paths").str.extract_all(r"\S+"))
        .explode("path")
        .with_columns(pl.col("path").str.split_exact(":", 1))
        .select(
            "row",
            "post_id",
            users=path_.str.split("/"),
            at=(pl.col("posted_at").dt.epoch("ms") + elapsed * pl.col("unit"))
            .cast(pl.Int64, strict=False)
            .cast(TIME),
        )
        .select(
            "row",
            "post_id",
            "at",
            depth=pl.col("users").list.len(),
            account_id=pl.col("users").list.last(),
            via_account_id=pl.when(pl.col("users").list.len() > 2).then(
                pl.col("users").list.get(-2, null_on_oob=True)
            ),
        )
        .collect(engine="streaming")
    )
    damaged = steps.filter(pl.col("at").is_null() | (pl.col("account_id") == ""))["row"].unique()
    lacking = pl.any_horizontal(
        pl.col("post_id", "account_id").is_null(), pl.col("count").cast(pl.UInt32, strict=False).is_null()
    )
    wrong = cascades.select(pl.col("row").is_in(damaged.implode()) | lacking).to_series()
    refused = refusals(cascades["row"], wrong, "record", "line", cascades["line"])
    reposts = steps.filter(pl.col("depth") > 1, ~pl.col("row").is_in(refused["row"].implode()))

    # The count includes the root's own path, where that is listed.
    roots = steps.filter(pl.col("depth") == 1)["row"]
    count = pl.col("count").cast(pl.Int64) - pl.col("row").is_in(roots.implode())
    whole = cascades.filter(~wrong).with_columns(text=pl.lit(""), reposts=count.clip(0))
    posts = Part.of(path.name, NAME, POSTS, whole)
    posts.refused, posts.notes = refused, [Note("no_text")]
    return [posts, Part.of(path.name, NAME, INTERACTIONS, reposts.with_columns(kind=pl.lit("repost")))]
