"""Advice's figures in words."""

from appealcast.core.forecast.advice.gaps import Gap
from appealcast.core.forecast.advice.timing import Slot
from appealcast.core.messages import say


def percent(factor: float) -> str:
    return f"{round(100 * (factor - 1)):+d}%".replace("-", "−").replace("+0%", "0%")


def span_of(gap: Gap, language: str) -> str:
    low, _, high = gap.factors
    return say("advice.span", language, low=percent(low), high=percent(high))


def weekday_name(day: int, language: str) -> str:
    return say(f"feature.value.weekday.{day}", language)


def slot_name(slot: Slot, language: str) -> str:
    return f"{weekday_name(slot.at.isoweekday(), language)} {slot.at:%H:%M}"
