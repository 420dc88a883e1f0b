"""The ways to colour accounts in a network."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from appealcast.core.messages import say
from appealcast.dashboard.charts.network import Colouring
from appealcast.dashboard.charts.style import BLUE, GREY, SERIES
from appealcast.dashboard.words.cases import region_name

Row = Mapping[str, Any]
_KINDS = {
    "police": BLUE,
    "media": SERIES[5],
    "institution": SERIES[2],
    "verified": SERIES[3],
    "citizen": SERIES[4],
    "unknown": GREY,
}
_DEPTHS = ("1", "2", "3", "4", "5+")


@dataclass(frozen=True)
class Paint:
    colouring: Colouring
    entry: Callable[[Row], str]  # a node's entry in the legend


def by_kind(language: str) -> Paint:
    names = {kind: say(f"cases.kind.{kind}", language) for kind in _KINDS}
    colours = {names[kind]: colour for kind, colour in _KINDS.items()}
    return Paint(Colouring(say("cases.colour.kind", language), colours), lambda row: names[row["kind"]])


def by_depth(language: str) -> Paint:
    names = [say("cases.at_depth", language, depth=depth) for depth in _DEPTHS]
    colouring = Colouring.of(say("cases.colour.depth", language), names)
    return Paint(colouring, lambda row: names[min(row["depth"], len(names)) - 1])


def by_region(regions: Sequence[str], language: str) -> Paint:
    """A colour for each of the first few regions, and grey for the rest."""
    names = {region: region_name(region, language) for region in regions[: SERIES.index(GREY)]}
    rest = say("cases.elsewhere", language)
    colours = {**dict(zip(names.values(), SERIES, strict=False)), rest: GREY}
    return Paint(
        Colouring(say("cases.colour.region", language), colours), lambda row: names.get(row["region"], rest)
    )
