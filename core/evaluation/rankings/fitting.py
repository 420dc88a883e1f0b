"""Rank a sample's features with XGBoost: by gain, by SHAP, and by permutation on later posts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
import shap
import xgboost
from numpy.typing import NDArray

from appealcast.core.cascades.people import SMALLEST_GROUP
from appealcast.core.evaluation.rankings.result import MEASURES, Level, Ranking, Score
from appealcast.core.evaluation.rankings.samples import Sample
from appealcast.core.features.feature import Feature, Matrix, matrix
from appealcast.core.messages import InputError

Floats = NDArray[np.float64]
Rows = NDArray[np.int64]

LEAST_SUPPORT = 20  # posts
REFITS = 8
_ROUNDS = 60
_SETTINGS = {
    "max_depth": 4,
    "eta": 0.1,
    "lambda": 20,
    "min_child_weight": 5,
    "subsample": 0.8,
    "max_bin": 32,
    "nthread": 1,  # thousands of tiny calls: on a busy machine, threads spend longer waiting than working
    "max_cat_to_onehot": 64,  # splitting on sets of categories would inflate their gain
}
_Z_99 = 2.58  # at 95%, one of forty useless features would pass
_NO_ERROR = 1e-4  # where every post did alike, there is no error to take a share of
_SHUFFLES = 5
_REFIT_ROWS = 600  # a refit only has to order the features
_STRETCHES = 8  # of a number's values
_DOTS = 60  # a feature, in the beeswarm


def rank(sample: Sample, seed: int = 0) -> Ranking:
    post = sample.rows["post_id"].rank("dense").to_numpy().astype(np.int64) - 1
    values = dict(zip(sample.features, matrix(sample.rows, sample.features).T, strict=True))
    # For each feature that is ever known, the posts in which it is not at its commonest value.
    support = {f: set(post[_differs(column)]) for f, column in values.items() if not np.isnan(column).all()}
    features = [feature for feature, posts in support.items() if len(posts) >= LEAST_SUPPORT]
    if not features:
        raise InputError("rankings.needs.variety")
    trial = _Trial(sample, features, post, np.random.default_rng(seed))

    def scores(sets: Mapping[str, list[int]]) -> list[Score]:
        columns = list(sets.values())
        importance, margins = trial.importance(trial.fit, columns, _SHUFFLES)
        again = [trial.importance(refit, columns, 1)[0] for refit in trial.refits]
        ranks = {measure: _ranks([run[measure] for run in (importance, *again)]) for measure in MEASURES}
        return [
            Score(
                name,
                support=len(set().union(*(support[features[column]] for column in own))),
                importance={measure: _rounded(importance[measure][index]) for measure in MEASURES},
                margin=_rounded(margins[index]),
                ranks={measure: ranks[measure][index] for measure in MEASURES},
                levels=[],
            )
            for index, (name, own) in enumerate(sets.items())
        ]

    singles = scores({feature.name: [column] for column, feature in enumerate(features)})
    groups: dict[str, list[int]] = {}
    for column, feature in enumerate(features):
        groups.setdefault(feature.group, []).append(column)
    return Ranking(
        posts=int(post.max()) + 1,
        later_posts=len(np.unique(post[trial.fit.scored])),
        skill=_rounded(trial.skill()),
        features=[
            replace(score, levels=_levels(feature, values[feature], effects, sample.rows["member"]))
            for score, feature, effects in zip(singles, features, trial.fit.effects.T, strict=True)
        ],
        groups=scores(groups),
        too_rare={feature.name: len(posts) for feature, posts in support.items() if feature not in features},
    )


@dataclass(frozen=True)
class _Fit:
    model: xgboost.Booster
    scored: Rows  # later rows, which it did not learn from
    effects: Floats  # SHAP values in log2: of the count, or of the odds of engaging


class _Trial:
    """A model of a sample's earlier posts, and refits of it to resampled posts."""

    def __init__(
        self, sample: Sample, features: Sequence[Feature], post: Rows, random: np.random.Generator
    ) -> None:
        self.values, self.post, self.random = _filled(matrix(sample.rows, features), random), post, random
        self.target, self.is_binary = sample.rows["target"].to_numpy(), sample.is_binary
        self.types = ["c" if feature.kind == "category" else "q" for feature in features]
        is_later = sample.rows["later"].to_numpy()
        self.earlier, later = np.flatnonzero(~is_later), np.flatnonzero(is_later)
        self.fit, self.refits = self._fit(self.earlier, later, np.arange(len(post))), []
        for _ in range(REFITS):
            scored = _resampled(later, post, random)[:_REFIT_ROWS]
            self.refits.append(
                self._fit(_resampled(self.earlier, post, random), scored, scored[: _REFIT_ROWS // 3])
            )

    def _data(self, rows: Rows) -> xgboost.DMatrix:
        return xgboost.DMatrix(
            self.values[rows], self.target[rows], feature_types=self.types, enable_categorical=True, nthread=1
        )

    def _fit(self, learnt: Rows, scored: Rows, explained: Rows) -> _Fit:
        objective = "binary:logistic" if self.is_binary else "reg:squarederror"
        model = xgboost.train({**_SETTINGS, "objective": objective}, self._data(learnt), _ROUNDS)
        effects = shap.TreeExplainer(model).shap_values(self._data(explained))
        return _Fit(model, scored, effects / np.log(2) if self.is_binary else effects)

    def _errors(self, fit: _Fit, values: Matrix) -> Floats:
        """Squared: for pairs, that is the Brier score."""
        return np.asarray((fit.model.inplace_predict(values) - self.target[fit.scored]) ** 2)

    def skill(self) -> float:
        later = self.fit.scored
        constant = np.mean((self.target[later] - self.target[self.earlier].mean()) ** 2)
        return float(
            (constant - self._errors(self.fit, self.values[later]).mean()) / max(constant, _NO_ERROR)
        )

    def importance(
        self, fit: _Fit, sets: Sequence[list[int]], shuffles: int
    ) -> tuple[dict[str, Floats], Floats]:
        """Each measure for each set of columns, and the margin of its permutation importance."""
        gains = np.zeros(self.values.shape[1])
        for name, gain in fit.model.get_score(importance_type="total_gain").items():
            gains[int(name.removeprefix("f"))] = gain
        values = self.values[fit.scored]
        errors, rises = self._errors(fit, values), np.zeros((len(sets), len(values)))
        for _ in range(shuffles):
            others = self.random.permutation(values)
            for rise, columns in zip(rises, sets, strict=True):
                if gains[columns].any():
                    shuffled = values.copy()
                    shuffled[:, columns] = others[:, columns]
                    rise += (self._errors(fit, shuffled) - errors) / shuffles
        rises /= max(errors.mean(), _NO_ERROR)
        # The rows of one post err together, so the standard error is taken over posts.
        by_post = np.array([np.bincount(self.post[fit.scored], rise - rise.mean()) for rise in rises])
        return {
            "permutation": rises.mean(axis=1),
            "shap": np.array([np.abs(fit.effects[:, columns].sum(axis=1)).mean() for columns in sets]),
            "gain": np.array([gains[columns].sum() for columns in sets]) / max(gains.sum(), 1e-12),
        }, _Z_99 * np.linalg.norm(by_post, axis=1) / len(values)


def _differs(column: Matrix) -> NDArray[np.bool_]:
    known = ~np.isnan(column)
    distinct, counts = np.unique(column[known], return_counts=True)
    return np.asarray(known & (column != distinct[counts.argmax()]))


def _filled(values: Matrix, random: np.random.Generator) -> Matrix:
    """Unknown values drawn at random from the known, so that a model cannot learn from what is missing."""
    filled = values.copy()
    for column in filled.T:
        unknown = np.isnan(column)
        column[unknown] = random.choice(column[~unknown], unknown.sum())
    return filled


def _resampled(rows: Rows, post: Rows, random: np.random.Generator) -> Rows:
    """A bootstrap sample of whole posts, in random order."""
    posts, position = np.unique(post[rows], return_inverse=True)
    times = np.bincount(random.integers(len(posts), size=len(posts)), minlength=len(posts))
    return random.permutation(np.repeat(rows, times[position]))


def _ranks(runs: Sequence[Floats]) -> list[list[int]]:
    """For each column: its rank in the first run, and its best and worst in any. Ties span their ranks."""
    values = np.array(runs)
    best = 1 + (values[:, None, :] > values[:, :, None]).sum(axis=2)
    worst = (values[:, None, :] >= values[:, :, None]).sum(axis=2)
    return [list(map(int, each)) for each in zip(best[0], best.min(axis=0), worst.max(axis=0), strict=True)]


def _levels(feature: Feature, values: Matrix, effects: Floats, members: pl.Series) -> list[Level]:
    rows = pl.DataFrame({"value": values, "effect": effects, "member": members}).drop_nans("value")
    level = pl.col("value")
    if feature.kind == "number" and rows["value"].n_unique() > _STRETCHES:
        level = (pl.col("value").rank("min") - 1) * _STRETCHES // pl.len()
    levels = []
    for part in rows.with_columns(level=level).sort("level", "effect").partition_by("level"):
        if part["member"].n_unique() >= SMALLEST_GROUP:
            dots = max(1, min(round(_DOTS * part.height / rows.height), part.height // 5))
            own = part["effect"].to_numpy()
            slices = [round(float(each.mean()), 3) for each in np.array_split(own, dots)]
            median = float(f"{np.median(part['value']):.3g}")
            levels.append(Level(median, part.height, round(float(own.mean()), 3), slices))
    return levels


def _rounded(value: float) -> float:
    return round(float(value), 5)
