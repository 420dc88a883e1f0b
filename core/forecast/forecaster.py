"""Forecasts for drafts and posts, each from what was known at its moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import torch

from appealcast.core.corpus.outcomes import outcomes
from appealcast.core.corpus.tables import INTERACTIONS, Corpus
from appealcast.core.corpus.workspace import Workspace
from appealcast.core.features.describe import describe
from appealcast.core.features.feature import Matrix
from appealcast.core.features.history import TARGETS, History
from appealcast.core.features.timeline import Floats
from appealcast.core.forecast import level
from appealcast.core.forecast.assembly import assemble
from appealcast.core.forecast.card import STARTER_FOLDER
from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.draft_rows import draft_rows
from appealcast.core.forecast.model import Model
from appealcast.core.forecast.precedents import Precedents
from appealcast.core.forecast.result import Forecast
from appealcast.core.messages import InputError
from appealcast.core.models.casms.inputs import build_cascades, events_of
from appealcast.core.models.encoder import TextEncoder


def load_starter(device: torch.device) -> Model:
    starter = Model.load(STARTER_FOLDER, device)
    if starter is None:
        raise InputError("errors.no_starter", folder=STARTER_FOLDER)
    return starter


@dataclass(eq=False)
class Forecaster:
    """A snapshot of a workspace with its models. Safe to share between threads."""

    corpus: Corpus
    time_zone: str
    starter: Model
    own: Model | None
    encoder: TextEncoder | None
    cache: Path | None = None

    def __post_init__(self) -> None:
        trained = self.own.card if self.own else None
        if trained and self.encoder and trained.encoder_fingerprint not in (None, self.encoder.fingerprint):
            raise InputError("errors.other_encoder", trained=trained.encoder, loaded=self.encoder.name)
        self.outcomes = outcomes(self.corpus)
        self.history = History(self.outcomes)
        self._precedents = Precedents(
            self.corpus, self.outcomes, self.history, self.time_zone, self.model, self.encoder, self.cache
        )

    @classmethod
    def open(cls, workspace: Workspace, device: torch.device, encoder: TextEncoder | None) -> "Forecaster":
        manifest = workspace.manifest()
        own = Model.load(workspace.model_folder(manifest), device)
        return cls(
            workspace.corpus(manifest),
            manifest.time_zone,
            load_starter(device),
            own,
            encoder,
            workspace.cache,
        )

    @property
    def model(self) -> Model:
        return self.own or self.starter

    def drafts(self, drafts: Sequence[Draft]) -> list[Forecast | None]:
        """None for a draft with no text, or with no basis for its account's level."""
        rows = draft_rows(drafts, self.corpus.accounts, self.history, self.model.prior, self.time_zone)
        return self._forecast(rows, INTERACTIONS.empty(), None)

    def posts(
        self,
        posts: pl.DataFrame,
        observed: pl.DataFrame | None = None,
        after_hours: float = 0,
        accounts: pl.DataFrame | None = None,
        *,
        are_imported: bool = False,
    ) -> list[Forecast | None]:
        """Each row of a posts table as of its `posted_at` plus `after_hours`; None where there is no basis.

        Only the part of `observed` (interactions) that had happened by then is read. `accounts` holds
        profiles to use before the workspace's. Only imported posts' text vectors are kept on disk.
        """
        profiles = self.corpus.accounts
        if accounts is not None:
            profiles = (
                pl.concat([accounts, profiles]).group_by("account_id").agg(pl.all().drop_nulls().first())
            )
        rows = describe(posts, profiles, self.time_zone, earlier=self.corpus.posts)
        rows = rows.hstack(self.history.of(rows, self.model.prior))
        # Other accounts' level says something of a stranger's only once a model has measured how much.
        has_basis = (pl.col("history_posts") > 0) | (self.own is not None)
        rows = rows.with_columns(
            usual=pl.when(has_basis).then("usual_reposts"),
            age=pl.lit(after_hours if observed is not None else 0, pl.Float64),
            typed=-1,
        )
        observed = INTERACTIONS.empty() if observed is None else observed
        return self._forecast(rows, observed, self.cache if are_imported else None)

    def refits(self, drafts: Sequence[Draft]) -> Floats:
        """[draft, refit]: departures from the usual under models fitted to resampled posts, in log2(1 + x).

        The spread of a difference between two rows is the uncertainty of the gap between two drafts.
        """
        rows = draft_rows(drafts, self.corpus.accounts, self.history, self.model.prior, self.time_zone)
        similar = self._precedents.echo(rows)
        x, share = level.inputs(rows, similar)["reposts"], self.model.card.own_share
        departures = similar.effects[:, :1] + similar.effects[:, len(TARGETS) :]
        reach = level.starter_reach(rows)[:, None]
        for model, weight in ((self.starter, (1 - share) * reach), (self.own, np.array(share))):
            if model:
                departures += weight * np.column_stack(
                    [trees.predict(x, level.NAMES) for trees in model.refits]
                )
        return departures

    def _forecast(
        self, rows: pl.DataFrame, observed: pl.DataFrame, cache: Path | None
    ) -> list[Forecast | None]:
        """`rows` are described, with history, `usual` (null for no basis), `age` and `typed`."""
        answerable = rows["usual"].is_not_null()
        answers = iter(self._answer(rows.filter(answerable), observed, cache) if answerable.any() else ())
        return [next(answers) if has_basis else None for has_basis in answerable]

    def _answer(self, rows: pl.DataFrame, observed: pl.DataFrame, cache: Path | None) -> list[Forecast]:
        x = level.inputs(rows, self._precedents.echo(rows, cache))
        effects = {target: self._effects(target, x[target], level.starter_reach(rows)) for target in TARGETS}
        rows = rows.with_columns(prior=pl.col("usual") + effects["reposts"].total)
        shaper = self.own if self.own and self.own.curves else self.starter
        assert shaper.curves
        events = events_of(rows, observed, float(rows["age"].to_numpy().max()))
        text = shaper.vectors(rows["text"], self.encoder, cache)
        cascades = build_cascades(rows, events, text, self._precedents.activity, shaper.curves.users)
        return assemble(rows, effects, cascades, shaper.curves, self.model, self._precedents.similar_cascades)

    def _effects(self, target: str, x: Matrix, reach: Floats) -> level.Effects:
        own = self.own.trees.get(target) if self.own else None
        return level.effects(
            x, reach, self.starter.trees[target], own, self.model.card.own_share if own else 0
        )
