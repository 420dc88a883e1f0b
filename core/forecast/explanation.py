"""A forecast's steps, gathered into the few that an officer can read. They still sum to the forecast."""

from dataclasses import dataclass
from math import log2

from appealcast.core.features.registry import BY_NAME
from appealcast.core.forecast.result import Forecast, Step

MOST_STEPS = 5
# A trifle with its own bar reads as advice, such as to leave out the time. So trifles are pooled by group.
SMALLEST_ALONE, SMALLEST_POOLED = log2(1.05), log2(1.025)
# Features that an officer thinks of as one thing.
TOPICS = {
    "familiarity": "similar_posts",
    **dict.fromkeys(("period", "hour", "weekday"), "time"),
    **dict.fromkeys(("has_headline", "has_exclamation", "has_question"), "structure"),
    **{name: "record" for name, feature in BY_NAME.items() if feature.group == "history"},
    **{name: "profile" for name, feature in BY_NAME.items() if feature.group == "user"},
}


@dataclass(frozen=True)
class Reason:
    name: str  # a step's name, a topic, a group of features, or "rest"
    value: float | None
    before: float  # the running count
    after: float


def reasons(forecast: Forecast) -> list[Reason]:
    """The usual, the largest effects, everything else, and then the reposts seen."""
    steps = {step.name: step for step in forecast.steps}
    usual, so_far, base = steps.pop("usual"), steps.pop("so_far"), steps.pop("base")
    totals: dict[str, float] = {}
    for name, step in steps.items():
        is_trifle = name in BY_NAME and abs(step.effect) < SMALLEST_ALONE
        topic = TOPICS.get(name, BY_NAME[name].group if is_trifle else name)
        totals[topic] = totals.get(topic, 0) + step.effect
    largest = sorted(totals, key=lambda name: -abs(totals[name]))[:MOST_STEPS]
    shown = [
        Step(name, totals.pop(name), steps[name].value if name in steps else None)
        for name in largest
        if abs(totals[name]) >= SMALLEST_POOLED
    ]
    shown = [*sorted(shown, key=lambda step: -step.effect), Step("rest", base.effect + sum(totals.values()))]

    found, level = [], 0.0
    for step in (usual, *shown, *([so_far] if forecast.seen_hours else [])):
        found.append(Reason(step.name, step.value, 2**level - 1, 2 ** (level + step.effect) - 1))
        level += step.effect
    return found
