"""Drafts as the rows that a forecast is made from."""

from collections.abc import Sequence
from datetime import UTC

import polars as pl

from appealcast.core.corpus.tables import POSTS
from appealcast.core.features.describe import describe, facts_of
from appealcast.core.features.history import History, ProfilePrior
from appealcast.core.forecast.draft import Draft
from appealcast.core.notice.text import refuse_if_too_long


def draft_rows(
    drafts: Sequence[Draft], accounts: pl.DataFrame, history: History, prior: ProfilePrior, time_zone: str
) -> pl.DataFrame:
    for draft in drafts:
        refuse_if_too_long(draft.text)
    posts = pl.DataFrame(
        [
            {
                "post_id": "",
                "account_id": draft.account_id or "",
                "posted_at": draft.posted_at.astimezone(UTC),
                "text": draft.text,
                "platform": draft.platform,
                "images": draft.images,
                "has_video": draft.has_video,
                "typed_reposts": draft.usual_reposts,
                "typed_comments": draft.usual_comments,
                "age": draft.sighting.hours if draft.sighting else 0,
                "typed": draft.sighting.reposts if draft.sighting else -1,
            }
            for draft in drafts
        ],
        schema={
            **POSTS.columns,
            **dict.fromkeys(("typed_reposts", "typed_comments", "age", "typed"), pl.Float64()),
        },
    )
    facts = [facts_of(draft.text, draft.poster_text, draft.corrections) for draft in drafts]
    rows = describe(posts, accounts, time_zone, facts)

    # A typed usual stands in for the whole history, which then has no effect of its own.
    known = history.of(rows, prior)
    from_history = rows["typed_reposts"].is_null() & (known["history_posts"] > 0)
    rows = rows.hstack(known.select(pl.when(from_history).then(pl.all()).name.keep()))
    usual = pl.coalesce((pl.col("typed_reposts") + 1).log(2), "usual_reposts")
    return rows.with_columns(
        usual=pl.when(pl.col("text").is_not_null()).then(usual),
        usual_comments=pl.coalesce((pl.col("typed_comments") + 1).log(2), "usual_comments"),
    )
