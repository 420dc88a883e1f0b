"""Who reposts whom over all posts. Each region is a cluster, so links that leave one stand out."""

from appealcast.core.cascades.flows import Flows, busiest
from appealcast.core.messages import say
from appealcast.dashboard.charts.network import Edge, Node, network_html
from appealcast.dashboard.charts.network_colours import Row, by_kind, by_region
from appealcast.dashboard.charts.network_layout import ring_layout
from appealcast.dashboard.words.cases import node_name, region_name

_REGIONS, _NODES, _EDGES = 16, 120, 240  # with more regions, their names run into each other


def flows_html(flows: Flows, language: str) -> str:
    drawn = busiest(flows, _REGIONS, _NODES, _EDGES)
    rows = drawn.nodes.rows(named=True)
    paints = [by_kind(language)]
    if regions := drawn.nodes["region"].drop_nulls().unique(maintain_order=True).to_list():
        paints.append(by_region(regions, language))
    names = {row["node"]: node_name(row, language) for row in rows}
    middles = set(drawn.nodes.unique("region", keep="first")["node"])
    most = max(1, *(row["reposted"] + row["reposts"] for row in rows))

    def node(row: Row, place: list[float]) -> Node:
        name = names[row["node"]]
        cluster = region_name(row["region"], language) if row["region"] else name
        counts = say(
            "cases.flows.tip", language, reposted=f"{row['reposted']:,}", reposts=f"{row['reposts']:,}"
        )
        return Node(
            x=place[0],
            y=place[1],
            groups=[paint.entry(row) for paint in paints],
            size=4 + 10 * ((row["reposted"] + row["reposts"]) / most) ** 0.5,
            label=cluster if row["node"] in middles else "",
            title=f"{name}\n{counts}",
            shape="dot" if row["name"] else "square",
        )

    nodes = list(map(node, rows, ring_layout([row["region"] for row in rows]).tolist()))
    position = {number: index for index, number in enumerate(names)}
    heaviest = max(drawn.edges["reposts"], default=1)
    edges = [
        Edge(
            position[source],
            position[target],
            width=0.5 + 2.5 * (reposts / heaviest) ** 0.5,
            title=f"{names[source]} → {names[target]}: {reposts:,}",
        )
        for source, target, reposts in drawn.edges.iter_rows()
    ]
    note = say("cases.flows.note", language)
    if len(rows) < flows.nodes.height or len(edges) == _EDGES:
        note += say(
            "cases.flows.busiest",
            language,
            shown=len(rows),
            total=f"{flows.nodes.height:,}",
            links=len(edges),
        )
    return network_html(nodes, edges, [paint.colouring for paint in paints], language, note=note, arrows=True)
