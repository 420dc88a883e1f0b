"""Rank a sample's features with XGBoost: by gain, by SHAP, and by permutation on later posts."""

from collections.abc import Mapping, Sequence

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
    "max_cat_to_onehot": 64,  # splitting on sets of categories would inflate their gain
}
_Z_99 = 2.58  # at 95%, one of forty useless features would pass
_SHUFFLES = 5
_REFIT_ROWS = 600  # a refit only has to order the features
_STRETCHES = 8  # of a number's values
_DOTS = 60  # a feature, in the beeswarm


def rank(sample: Sample, seed: int = 0) -> Ranking:
    random = np.random.default_rng(seed)
    rows = sample.rows
    post = rows["post_id"].rank("dense").to_numpy().astype(np.int64) - 1
    every_value = matrix(rows, sample.features)
    differs = np.column_stack([_differs(column) for column in every_value.T])
    support = [len(np.unique(post[column])) for column in differs.T]
    used = [index for index, posts in enumerate(support) if posts >= LEAST_SUPPORT]
    if not used:
        raise InputError("rankings.needs.variety")
    features, values = [sample.features[index] for index in used], every_value[:, used]
    singles = {feature.name: [column] for column, feature in enumerate(features)}
    groups: dict[str, list[int]] = {}
    for column, feature in enumerate(features):
        groups.setdefault(feature.group, []).append(column)

    is_later = rows["later"].to_numpy()
    earlier, later = np.flatnonzero(~is_later), np.flatnonzero(is_later)
    trial = _Trial(sample, features, _filled(values, random), post, random)
    model = trial.fit(earlier)
    effects = trial.effects(model, np.arange(rows.height))
    refits = []
    for _ in range(REFITS):
        refit, scored = (
            trial.fit(_resampled(earlier, post, random)),
            _resampled(later, post, random)[:_REFIT_ROWS],
        )
        refits.append((refit, scored, trial.effects(refit, scored[: _REFIT_ROWS // 3])))

    def scores(sets: Mapping[str, list[int]]) -> list[Score]:
        columns = list(sets.values())
        importance, margins = trial.importance(model, later, effects, columns, _SHUFFLES)
        again = [trial.importance(*refit, columns, 1)[0] for refit in refits]
        ranks = {measure: _ranks([found[measure] for found in (importance, *again)]) for measure in MEASURES}
        return [
            Score(
                name,
                len(np.unique(post[differs[:, used][:, own].any(axis=1)])),
                {measure: _rounded(importance[measure][index]) for measure in MEASURES},
                _rounded(margins[index]),
                {measure: ranks[measure][index] for measure in MEASURES},
                _levels(features[index], values[:, index], effects[:, index], rows["member"])
                if sets is singles
                else [],
            )
            for index, (name, own) in enumerate(sets.items())
        ]

    known = ~np.isnan(every_value).all(axis=0)
    return Ranking(
        posts=int(post.max()) + 1,
        later_posts=len(np.unique(post[later])),
        skill=_rounded(trial.skill(model, earlier, later)),
        features=scores(singles),
        groups=scores(groups),
        too_rare={
            feature.name: posts
            for feature, posts, is_known in zip(sample.features, support, known, strict=True)
            if is_known and posts < LEAST_SUPPORT
        },
    )


class _Trial:
    """Fits models on some rows of one sample and measures them on others."""

    def __init__(
        self,
        sample: Sample,
        features: Sequence[Feature],
        values: Matrix,
        post: Rows,
        random: np.random.Generator,
    ) -> None:
        self.values, self.post, self.random = values, post, random
        self.target, self.is_binary = sample.rows["target"].to_numpy(), sample.is_binary
        self.types = ["c" if feature.kind == "category" else "q" for feature in features]

    def _data(self, rows: Rows) -> xgboost.DMatrix:
        return xgboost.DMatrix(
            self.values[rows], self.target[rows], feature_types=self.types, enable_categorical=True
        )

    def fit(self, rows: Rows) -> xgboost.Booster:
        objective = "binary:logistic" if self.is_binary else "reg:squarederror"
        return xgboost.train({**_SETTINGS, "objective": objective}, self._data(rows), _ROUNDS)

    def effects(self, model: xgboost.Booster, rows: Rows) -> Floats:
        """SHAP values in log2: of reposts, or of the odds of engaging."""
        found: Floats = shap.TreeExplainer(model).shap_values(self._data(rows), check_additivity=False)
        return found / np.log(2) if self.is_binary else found

    def _errors(self, model: xgboost.Booster, values: Matrix, rows: Rows) -> Floats:
        """Squared: for pairs, that is the Brier score."""
        return np.asarray(model.inplace_predict(values) - self.target[rows]) ** 2

    def skill(self, model: xgboost.Booster, earlier: Rows, later: Rows) -> float:
        constant = (self.target[later] - self.target[earlier].mean()) ** 2
        return float(1 - self._errors(model, self.values[later], later).mean() / max(constant.mean(), 1e-12))

    def importance(
        self, model: xgboost.Booster, later: Rows, effects: Floats, sets: Sequence[list[int]], shuffles: int
    ) -> tuple[dict[str, Floats], Floats]:
        """Each measure for each set of columns, and the margin of its permutation importance."""
        gains = np.zeros(self.values.shape[1])
        for name, gain in model.get_score(importance_type="total_gain").items():
            gains[int(name.removeprefix("f"))] = gain
        errors = self._errors(model, self.values[later], later)
        rises = np.zeros((len(sets), len(later)))
        for _ in range(shuffles):
            order = self.random.permutation(later)
            for rise, columns in zip(rises, sets, strict=True):
                if gains[columns].any():
                    shuffled = self.values[later]
                    shuffled[:, columns] = self.values[np.ix_(order, columns)]
                    rise += (self._errors(model, shuffled, later) - errors) / shuffles
        rises /= max(errors.mean(), 1e-12)
        # The rows of one post err together, so the standard error is taken over posts.
        by_post = np.array([np.bincount(self.post[later], rise - rise.mean()) for rise in rises])
        return {
            "permutation": rises.mean(axis=1),
            "shap": np.array([np.abs(effects[:, columns].sum(axis=1)).mean() for columns in sets]),
            "gain": np.array([gains[columns].sum() for columns in sets]) / max(gains.sum(), 1e-12),
        }, _Z_99 * np.linalg.norm(by_post, axis=1) / len(later)


def _differs(column: Matrix) -> NDArray[np.bool_]:
    known = ~np.isnan(column)
    distinct, counts = np.unique(column[known], return_counts=True)
    return known & (column != distinct[counts.argmax()]) if known.any() else known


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
