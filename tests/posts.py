"""Small hand-made tables."""

from datetime import UTC, datetime, timedelta

import polars as pl

from appealcast.core.corpus.tables import Corpus

START = datetime(2025, 3, 3, 2, tzinfo=UTC)  # a Monday, 10:00 in Beijing


def at(hours):
    return START + timedelta(hours=hours)


def post(post_id, hours, reposts=None, account_id="force", text="Wanted for theft. Call 101.", **more):
    return {
        "post_id": post_id,
        "account_id": account_id,
        "posted_at": at(hours),
        "text": text,
        "reposts": reposts,
        **more,
    }


def repost(post_id, hours, account_id, via=None, kind="repost"):
    return {
        "post_id": post_id,
        "account_id": account_id,
        "kind": kind,
        "at": at(hours),
        "via_account_id": via,
    }


def corpus(**tables):
    return Corpus.of(**{name: pl.DataFrame(rows) for name, rows in tables.items() if rows})
