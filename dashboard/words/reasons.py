"""The steps from the usual to a forecast, in plain words."""

from appealcast.core.features.registry import BY_NAME
from appealcast.core.forecast.explanation import Reason
from appealcast.core.forecast.sentence import rounded
from appealcast.core.messages import say
from appealcast.dashboard.words.features import label


def count_in_words(count: float) -> str:
    """With a decimal while it is small, or the steps of a single-digit forecast would all read the same."""
    return (
        f"{max(count, 0):.1f}" if count < 19.95 else f"{rounded(count) if count >= 1000 else round(count):,}"
    )


def change_in_words(step: Reason) -> str:
    """A multiplier that the running counts bear out; from next to nothing, a plain difference."""
    if min(step.before, step.after) < 0.5:
        return f"{max(step.after, 0) - max(step.before, 0):+,.1f}"
    return f"×{step.after / step.before:.2f}"


def reason_label(reason: Reason, language: str) -> str:
    if reason.name not in BY_NAME or reason.value is None:
        return say(f"draft.why.{reason.name}", language)
    feature, name = BY_NAME[reason.name], label(reason.name, language)
    if feature.kind == "category":
        return say(feature.categories[int(reason.value)], language)
    if feature.kind == "flag":
        return name if reason.value else say("draft.why.no", language, name=name)
    if reason.name == "length":  # counted on masked text, so the figure is not the officer's own
        return name
    return say("draft.why.value", language, name=name, value=f"{reason.value:,.0f}")
