"""A fixed cascade, for checking that a stored curve model still gives the curves that it gave."""

import numpy as np
import polars as pl
import torch

from appealcast.core.corpus.outcomes import outcomes
from appealcast.core.features.activity import Activity
from appealcast.core.features.describe import describe
from appealcast.core.features.history import History
from appealcast.core.models.casms.cascades import Views
from appealcast.core.models.casms.inputs import build_cascades, events_of
from tests.posts import corpus, post, repost


def curves_of(model):
    """As a draft, seen at two ages, and from a typed count."""
    reposts = [
        repost(
            f"p{n}",
            50 * n + k**2 / 90,
            f"u{k}",
            f"u{k // 3}" if k % 2 else None,
            ("repost", "comment")[k % 7 == 6],
        )
        for n in range(3)
        for k in range(20 + 10 * n)
    ]
    accounts = [{"account_id": name, "followers": 40 * 3**n} for n, name in enumerate(["u1", "u2", "force"])]
    data = corpus(posts=[post(f"p{n}", 50 * n) for n in range(3)], interactions=reposts, accounts=accounts)
    known = outcomes(data)
    posts = describe(known, data.accounts, "UTC").hstack(History(known).of(known))
    posts = posts.tail(1).with_columns(prior=pl.lit(3.5))
    text = np.full((1, model.network.settings.text_width), 0.05, np.float32)
    cascades = build_cascades(
        posts, events_of(posts, data.interactions, 24), text, Activity(data), model.users
    )
    views = Views(torch.zeros(4).long(), torch.tensor([0, 0.5, 6, 1]), torch.tensor([-1.0, -1, -1, 4]))
    return model.further(cascades, views)
