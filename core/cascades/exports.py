"""Cascades and the account network as files for Gephi and for spreadsheets."""

from dataclasses import dataclass

import polars as pl
import polars.selectors as cs

from appealcast.core.cascades.flows import Flows
from appealcast.core.cascades.tree import Cascade

_NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"


@dataclass(frozen=True, eq=False)
class Graph:
    nodes: pl.DataFrame  # id, label, and any attributes
    edges: pl.DataFrame  # source, target, and any attributes
    table: pl.DataFrame  # the same in one sheet


def cascade_graph(cascade: Cascade) -> Graph:
    """Every repost, unfolded. What the data does not know about a repost's place is left empty."""
    placed = pl.lit(cascade.has_parents) & ~pl.col("detached")
    table = cascade.nodes.with_row_index("id").select(
        "id",
        parent=pl.when(placed & (pl.col("id") > 0)).then("parent"),
        label="name",
        kind="kind",
        region="region",
        minutes=(pl.col("hours") * 60).round().cast(pl.Int64),
        depth=pl.when(placed).then("depth"),
        downstream=pl.when(cascade.has_parents).then("reach"),
    )
    edges = table[1:].select(
        source=pl.col("parent").fill_null(0), target="id", parent_known=pl.col("parent").is_not_null()
    )
    return Graph(table.drop("parent"), edges, table)


def flows_graph(flows: Flows) -> Graph:
    nodes = flows.nodes.rename({"node": "id", "name": "label"})
    table = flows.edges
    for end in ("source", "target"):
        about = nodes.select(pl.col("label", "kind", "region").name.prefix(f"{end}_"), **{end: "id"})
        table = table.join(about, on=end, maintain_order="left")
    return Graph(nodes, flows.edges.rename({"reposts": "weight"}), table)


def to_csv(graph: Graph, simulated: bool) -> bytes:
    """UTF-8 with the mark that Excel needs. A leading apostrophe keeps text from becoming a formula."""
    table = graph.table.with_columns(cs.string().str.replace(r"^(\s*[=+\-@＝＋－＠]|[\t\r\n])", "'${1}"))
    return _labelled(table, simulated).write_csv().encode("utf-8-sig")


def to_gexf(graph: Graph, simulated: bool) -> bytes:
    import networkx as nx

    network = nx.DiGraph(name="Simulated data" if simulated else "")
    nodes = graph.nodes.with_columns(cs.string().str.replace_all(_NOT_IN_XML, ""))
    for node in _labelled(nodes, simulated).iter_rows(named=True):
        network.add_node(node.pop("id"), **{name: value for name, value in node.items() if value is not None})
    for edge in graph.edges.iter_rows(named=True):
        network.add_edge(edge.pop("source"), edge.pop("target"), **edge)
    return "\n".join(nx.generate_gexf(network, prettyprint=False)).encode()


def _labelled(table: pl.DataFrame, simulated: bool) -> pl.DataFrame:
    return table.with_columns(data=pl.lit("simulated")) if simulated else table
