"""The three measures of the GATNE papers."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import average_precision_score, roc_auc_score

Row = dict[str, str | float]


def link_metrics(labels: ArrayLike, scores: ArrayLike) -> dict[str, float]:
    """F1 calls as many pairs true as are true, as published. Pairs tied at the cut share its last places."""
    true, scores = np.asarray(labels, bool), np.asarray(scores)
    cut = np.sort(scores)[-true.sum()]
    above = scores > cut
    hits = true[above].sum() + (true.sum() - above.sum()) * true[scores == cut].mean()
    return {
        "roc_auc": float(roc_auc_score(true, scores)),
        "pr_auc": float(average_precision_score(true, scores)),
        "f1": float(hits / true.sum()),
    }


def rows(task: str, labels: ArrayLike, scores: Mapping[str, ArrayLike]) -> Iterator[Row]:
    """A row for each model and measure, or none unless there are both true and false pairs."""
    if len(np.unique(labels)) == 2:
        for model, values in scores.items():
            for metric, value in link_metrics(labels, values).items():
                yield {"task": task, "model": model, "metric": metric, "value": value}
