"""How far drafts lie from a first one, and whether that is more than the noise of fitting."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log2
from typing import TYPE_CHECKING

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast

if TYPE_CHECKING:
    from appealcast.core.forecast.forecaster import Forecaster

VERDICTS = ("higher", "lower", "unclear")
_DEVIATIONS = 2  # about 95%
_LEAST_WEIGHT = 1 / 3
_TYPICAL_REPOSTS = 6
_SMALLEST = log2(1.05)  # however sure, less than this is not worth an officer's attention


@dataclass(frozen=True)
class Gap:
    """In log2(1 + reposts) at 24 hours, so that 1 is about twice as many."""

    forecast: Forecast
    effect: float
    noise: float  # half the width of its interval

    @property
    def verdict(self) -> str:
        if abs(self.effect) <= max(self.noise, _SMALLEST):
            return "unclear"
        return "higher" if self.effect > 0 else "lower"

    @property
    def factors(self) -> tuple[float, float, float]:
        """(low, mid, high) as multipliers."""
        return 2 ** (self.effect - self.noise), 2**self.effect, 2 ** (self.effect + self.noise)


def gaps(forecaster: "Forecaster", drafts: Sequence[Draft]) -> list[Gap] | None:
    """Each draft against the first, as before posting. None unless all of them can be forecast.

    The gap is between the forecasts themselves. Its noise is how much it varies among models refitted to
    resampled posts, which is far less than the range of either forecast: luck falls on both drafts alike.
    """
    unposted = [replace(draft, sighting=None) for draft in drafts]
    forecasts = [forecast for forecast in forecaster.drafts(unposted) if forecast]
    if len(forecasts) < len(drafts):
        return None
    levels = [log2(1 + forecast.at()[1]) for forecast in forecasts]
    refits = forecaster.refits(unposted)
    spreads = (refits - refits[0]).std(axis=1, ddof=1)
    return [
        Gap(forecast, level - levels[0], _DEVIATIONS * float(spread))
        for forecast, level, spread in zip(forecasts, levels, spreads, strict=True)
    ]


def relative_gaps(forecaster: "Forecaster", drafts: Sequence[Draft]) -> list[Gap]:
    """For drafts that have text. A ratio needs no account, so with none chosen a typical one stands in."""
    typical = [replace(draft, usual_reposts=_TYPICAL_REPOSTS) for draft in drafts]
    return gaps(forecaster, drafts) or gaps(forecaster, typical) or []


def has_evidence(forecaster: "Forecaster", *features: str) -> bool:
    """Whether a model that carries real weight in the forecast had enough examples of any of these.

    One that is outweighed would give an effect near 0 with a narrow interval: ignorance posing as a finding.
    """
    own = forecaster.own
    share = own.card.own_share if own else 0
    models = ((forecaster.starter, 1 - share), (own, share))
    return any(
        feature in model.supported
        for feature in features
        for model, weight in models
        if model and weight >= _LEAST_WEIGHT
    )
