"""The two network pictures of the Cases page: one cascade, and the accounts over all posts."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from appealcast.core.cascades.flows import Flows, busiest
from appealcast.core.cascades.folding import fold
from appealcast.core.cascades.measures import by_region
from appealcast.core.cascades.people import ACCOUNT_KINDS
from appealcast.core.cascades.tree import Cascade
from appealcast.core.messages import say
from appealcast.dashboard.case_words import account_name, duration, node_name, region_name
from appealcast.dashboard.charts.network import Colouring, Edge, Node, network_html
from appealcast.dashboard.charts.network_layout import ring_layout, tree_layout
from appealcast.dashboard.charts.style import GREY, INK, SERIES

DEFAULT_NODES = 500
_FRAMES = 100
_LABELS = 8  # institutions named on the picture; the rest are named in their tooltips
_LABELLED_FOLD = 5
_DEPTHS = ("1", "2", "3", "4", "5+")
_PALE = "#b9c2cf"
_KIND_COLOURS = dict(
    zip(ACCOUNT_KINDS, (SERIES[0], SERIES[5], SERIES[2], SERIES[3], SERIES[4], GREY), strict=True)
)


def _kind_colouring(language: str) -> Colouring:
    colours = {say(f"cases.kind.{kind}", language): colour for kind, colour in _KIND_COLOURS.items()}
    return Colouring(say("cases.colour.kind", language), colours)


def _region_colouring(regions: list[str], language: str) -> Colouring:
    """The first few regions, and one entry for the rest."""
    entries = [region_name(region, language) for region in regions[: len(SERIES) - 1]]
    colours = Colouring.of("", entries).colours
    return Colouring(
        say("cases.colour.region", language), {**colours, say("cases.elsewhere", language): GREY}
    )


def _region_entry(region: str | None, colouring: Colouring, language: str) -> str:
    name = region_name(region, language) if region else None
    return name if name in colouring.colours else say("cases.elsewhere", language)


def _moments(cascade: Cascade) -> NDArray[np.float64]:
    """The replay's frames, in hours: an equal share of the reposts each, as most come early."""
    reposts = np.unique(np.linspace(0, cascade.size - 1, _FRAMES).round().astype(int))
    return np.unique([0.0, *cascade.hours[reposts]])


def cascade_html(cascade: Cascade, language: str, most_nodes: int = DEFAULT_NODES) -> str:
    """For a cascade with at least one repost. A colouring that its data cannot fill is left out."""
    folded, moments = fold(cascade, most_nodes), _moments(cascade)
    rows = folded.kept.rows(named=True)
    regions = _region_colouring(by_region(cascade)["region"].to_list(), language)
    colourings = {
        "kind": _kind_colouring(language) if (cascade.nodes["kind"][1:] != "unknown").any() else None,
        "depth": Colouring.of(say("cases.colour.depth", language), _DEPTHS) if cascade.has_parents else None,
        "region": regions if len(regions.colours) > 1 else None,
    }
    if colourings["depth"] and (cascade.nodes["kind"] == "unknown").sum() > cascade.size / 2:
        colourings = {"depth": colourings.pop("depth"), **colourings}  # open on the one that says more
    shown = {name: found for name, found in colourings.items() if found} or {
        "kind": _kind_colouring(language)
    }
    post, many = say("cases.the_post", language), say("cases.folded", language)

    def entries(row: Mapping[str, Any]) -> list[str]:
        entry = {
            "kind": say(f"cases.kind.{row['kind']}", language),
            "depth": _DEPTHS[min(row["depth"], len(_DEPTHS)) - 1],
            "region": _region_entry(row["region"], regions, language),
        }
        return [entry[name] if row["row"] else post for name in shown]

    labelled = {0, *folded.kept[1:].drop_nulls("name").top_k(_LABELS, by=["reach", "row"])["row"]}
    parents = [row["parent"] for row in rows] + list(folded.folds)
    apart = [row["row"] in labelled for row in rows] + [
        len(h) >= _LABELLED_FOLD for h in folded.folds.values()
    ]
    places = tree_layout(parents, apart).tolist()
    dot = float(np.clip(70 / np.sqrt(len(places)), 3, 9))

    def size(reposts: int) -> float:
        return dot + 14 * float(np.sqrt(reposts / cascade.size))

    nodes = [
        Node(
            x,
            y,
            entries(row),
            size(row["direct"]),
            label=account_name(row["name"], language) if row["row"] in labelled else "",
            title=_tooltip(row, cascade, language),
            frame=int(np.searchsorted(moments, row["hours"])),
        )
        for row, (x, y) in zip(rows, places, strict=False)
    ]
    for hours, (x, y) in zip(folded.folds.values(), places[len(rows) :], strict=True):
        large = len(hours) >= _LABELLED_FOLD
        nodes.append(
            Node(
                x,
                y,
                [many] * len(shown),
                size(len(hours)) * 0.8,
                label=f"+{len(hours)}" if large else "",
                title=say("cases.fold_tip", language, count=f"{len(hours):,}"),
                shape="square",
                frame=int(np.searchsorted(moments, hours[0])),
                growth=np.searchsorted(hours, moments, side="right").tolist() if large else (),
            )
        )
    dashed = {position for position, row in enumerate(rows) if row["detached"] or not cascade.has_parents}
    edges = [Edge(parent, node, dashes=node in dashed) for node, parent in enumerate(parents) if node]
    legends = [Colouring(c.name, {post: INK, **c.colours, many: _PALE}) for c in shown.values()]
    frames = [
        say("cases.frame", language, time=duration(moment, language), count=f"{count:,}")
        for moment, count in zip(moments, cascade.count_at(moments), strict=True)
    ]
    return network_html(nodes, edges, legends, language, frames=frames, note=_note(cascade, language))


def _tooltip(row: Mapping[str, Any], cascade: Cascade, language: str) -> str:
    lines = [row["name"], say(f"cases.kind.{row['kind']}", language)]
    lines.append(row["region"] and region_name(row["region"], language))
    if row["row"]:
        lines.append(say("cases.after", language, time=duration(row["hours"], language)))
    if cascade.has_parents and row["reach"]:
        lines.append(say("cases.downstream", language, count=f"{row['reach']:,}"))
    return "\n".join(filter(None, lines))


def _note(cascade: Cascade, language: str) -> str:
    if not cascade.has_parents:
        return say("cases.needs.parents", language)
    detached = cascade.nodes["detached"].sum()
    return say("cases.detached", language, count=f"{detached:,}") if detached else ""


def flows_html(flows: Flows, language: str, most_nodes: int = 120) -> str:
    """Each region is a cluster, so that links within a region are short and links between regions long."""
    drawn = busiest(flows, most_nodes, most_edges=2 * most_nodes)
    rows = drawn.nodes.rows(named=True)
    places = ring_layout([row["region"] for row in rows]).tolist()
    regions = _region_colouring(
        drawn.nodes["region"].drop_nulls().unique(maintain_order=True).to_list(), language
    )
    names = [node_name(row, language) for row in rows]
    traffic = np.array([row["reposted"] + row["reposts"] for row in rows])
    sizes = 4 + 10 * np.sqrt(traffic / max(traffic.max(), 1))
    leaders = set(drawn.nodes.unique("region", keep="first")["node"])
    nodes = [
        Node(
            x,
            y,
            [say(f"cases.kind.{row['kind']}", language), _region_entry(row["region"], regions, language)],
            size,
            label=(region_name(row["region"], language) if row["region"] else name)
            * (row["node"] in leaders),
            title=f"{name}\n"
            + say("cases.flows.tip", language, **{k: f"{row[k]:,}" for k in ("reposted", "reposts")}),
            shape="dot" if row["name"] else "square",
        )
        for row, name, size, (x, y) in zip(rows, names, sizes.tolist(), places, strict=True)
    ]
    position = {row["node"]: index for index, row in enumerate(rows)}
    heaviest = max(drawn.edges["reposts"], default=1)
    edges = [
        Edge(
            position[source],
            position[target],
            0.5 + 2.5 * (reposts / heaviest) ** 0.5,
            f"{names[position[source]]} → {names[position[target]]}: {reposts:,}",
        )
        for source, target, reposts in drawn.edges.iter_rows()
    ]
    note = say(
        "cases.flows.note", language, shown=len(rows), total=f"{flows.nodes.height:,}", links=len(edges)
    )
    return network_html(nodes, edges, [_kind_colouring(language), regions], language, note=note, arrows=True)
