"""One post's reposts as a network that can be replayed."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from appealcast.core.cascades import measures
from appealcast.core.cascades.folding import fold
from appealcast.core.cascades.tree import Cascade
from appealcast.core.messages import say
from appealcast.dashboard.charts.network import Edge, Node, network_html
from appealcast.dashboard.charts.network_colours import Paint, Row, by_depth, by_kind, by_region
from appealcast.dashboard.charts.network_layout import tree_layout
from appealcast.dashboard.charts.style import INK
from appealcast.dashboard.words.cases import duration, region_name

DEFAULT_NODES = 500
_PALE = "#b9c2cf"
_FRAMES = 100
_LABELS = 8  # institutions, and as many folds, labelled on the picture; the rest have their tooltips


def cascade_html(cascade: Cascade, language: str, most_nodes: int = DEFAULT_NODES) -> str:
    """For a cascade with at least one repost."""
    folded, moments, paints = fold(cascade, most_nodes), _moments(cascade), _paints(cascade, language)
    post, many = say("cases.the_post", language), say("cases.folded", language)
    named = {0, *folded.kept[1:].drop_nulls("name").top_k(_LABELS, by=["reach", "row"])["row"]}
    counted = sorted(folded.folds, key=lambda under: -len(folded.folds[under]))[:_LABELS]
    dot = float(np.clip(70 / np.sqrt(folded.kept.height + len(folded.folds)), 3, 9))

    def size(reposts: int) -> float:
        return dot + 12 * float(np.sqrt(reposts / cascade.size))

    def repost_node(row: Row) -> Node:
        groups = [paint.entry(row) if row["row"] else post for paint in paints]
        label = row["name"] if row["name"] and row["row"] in named else ""
        frame = int(np.searchsorted(moments, row["hours"]))
        return Node(0, 0, groups, size(row["direct"]), label, _tooltip(row, cascade, language), frame=frame)

    def fold_node(under: int, hours: NDArray[np.float64]) -> Node:
        title = say("cases.fold_tip", language, count=f"{len(hours):,}")
        frame = int(np.searchsorted(moments, hours[0]))
        node = Node(0, 0, [many] * len(paints), size(len(hours)), "", title, "square", frame)
        growth = np.searchsorted(hours, moments, side="right").tolist()
        return replace(node, label=f"+{len(hours)}", growth=growth) if under in counted else node

    nodes = [
        *map(repost_node, folded.kept.iter_rows(named=True)),
        *map(fold_node, folded.folds, folded.folds.values()),
    ]
    parents = [*folded.kept["parent"], *folded.folds]
    places = tree_layout(parents, apart=[bool(node.label) for node in nodes]).tolist()
    guessed = set((folded.kept["detached"] | (not cascade.has_parents)).arg_true())
    return network_html(
        [replace(node, x=x, y=y) for node, (x, y) in zip(nodes, places, strict=True)],
        [Edge(parent, node, dashes=node in guessed) for node, parent in enumerate(parents) if node],
        [replace(p.colouring, colours={post: INK, **p.colouring.colours, many: _PALE}) for p in paints],
        language,
        frames=[
            say("cases.frame", language, time=duration(moment, language), count=f"{count:,}")
            for moment, count in zip(moments, cascade.count_at(moments), strict=True)
        ],
        note=_note(cascade, language),
    )


def _moments(cascade: Cascade) -> NDArray[np.float64]:
    """The replay's frames, in hours: an equal share of the reposts each, as most come early."""
    reposts = np.linspace(0, cascade.size - 1, _FRAMES).round().astype(int)
    return np.unique([0.0, *cascade.hours[reposts]])


def _paints(cascade: Cascade, language: str) -> list[Paint]:
    """Those that the data can fill, starting with the one that says most."""
    profiled = (cascade.nodes["kind"][1:] != "unknown").sum()
    paints = [by_depth(language)] if cascade.has_parents else []
    if profiled or not paints:
        paints.insert(0 if profiled >= cascade.size / 2 else 1, by_kind(language))
    if regions := measures.by_region(cascade)["region"].to_list():
        paints.append(by_region(regions, language))
    return paints


def _tooltip(row: Row, cascade: Cascade, language: str) -> str:
    lines = [row["name"], say(f"cases.kind.{row['kind']}", language)]
    if row["region"]:
        lines.append(region_name(row["region"], language))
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
