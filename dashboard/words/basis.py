"""What a forecast rests on, in plain words."""

from typing import TYPE_CHECKING

from appealcast.core.features.registry import BY_NAME
from appealcast.core.forecast.advice.gaps import has_evidence
from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.core.messages import say
from appealcast.dashboard.words.features import label

if TYPE_CHECKING:
    from appealcast.core.forecast.forecaster import Forecaster


def basis(forecaster: "Forecaster", draft: Draft, device: str, language: str) -> list[str]:
    card = forecaster.model.card
    notes = [
        say(
            f"draft.basis.{card.source}", language, count=f"{card.posts:,}", share=f"{1 - card.own_share:.0%}"
        ),
        say("draft.basis.typed" if draft.usual_reposts is not None else "draft.basis.history", language),
    ]
    ours, usual, coverage, posts = (
        card.result("draft", model, metric)
        for model, metric in (
            ("appealcast", "msle"),
            ("usual", "msle"),
            ("appealcast", "coverage"),
            ("appealcast", "posts"),
        )
    )
    # Simulated posts say nothing of how the model does on real ones.
    if ours and usual and coverage and posts and card.source != "simulated":
        gain = 1 - ours / usual
        key = "draft.basis.better" if gain >= 0.005 else "draft.basis.no_better"
        notes.append(
            say(key, language, count=f"{posts:,.0f}", coverage=f"{coverage:.0%}", gain=f"{gain:.0%}")
        )
    if card.source == "starter" or not card.cascades:
        notes.append(say("draft.basis.borrowed_shape", language))
    if forecaster.encoder is None:
        notes.append(say("draft.basis.no_encoder", language))
    return [*notes, say(f"draft.basis.{device}", language)]


def without_effect(forecaster: "Forecaster", forecast: Forecast, language: str) -> list[str]:
    """What this notice has that the data has too few examples of."""
    names = [
        label(step.name, language)
        for step in forecast.steps
        if step.value
        and step.name in BY_NAME
        and BY_NAME[step.name].group == "case"
        and not has_evidence(forecaster, step.name)
    ]
    return (
        [say("draft.basis.too_few", language, names=say("draft.basis.and", language).join(names))]
        if names
        else []
    )
