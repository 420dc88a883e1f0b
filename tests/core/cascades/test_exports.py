import io

import networkx as nx
import polars as pl

from appealcast.core.cascades.exports import cascade_graph, flows_graph, to_csv, to_gexf
from tests.core.cascades.test_flows import flows
from tests.core.cascades.trees import cascade, citizen, institution

NAME = '=HYPERLINK("x")<&>\x07警'
GRAPH = cascade_graph(
    cascade(
        [("force", None, 1), ("secret1", "force", 2), ("secret2", "gone", 3)],
        [institution("force", name=NAME), citizen("secret1", region="西藏")],
    )
)


def test_gexf_reads_back_with_names_intact_and_guessed_links_marked():
    network = nx.read_gexf(io.BytesIO(to_gexf(GRAPH, False)))
    assert network.nodes["1"]["label"] == NAME.replace("\x07", "")
    assert sorted(network.edges(data="parent_known")) == [
        ("0", "1", True),
        ("0", "3", False),
        ("1", "2", True),
    ]


def test_csv_has_no_formula_and_leaves_unknown_places_empty():
    table = pl.read_csv(to_csv(GRAPH, False))
    assert table["label"][1] == "'" + NAME
    assert table.select("parent", "depth", "minutes").rows() == [
        (None, 0, 0),
        (0, 1, 60),
        (1, 2, 120),
        (None, None, 180),
    ]


def test_without_parents_no_depth_is_exported():
    table = cascade_graph(cascade([("a", None, 1)])).table
    assert table.select("parent", "depth", "downstream").row(1) == (None, None, None)


def test_citizens_are_in_no_file_and_simulated_data_is_labelled():
    for graph in (GRAPH, flows_graph(flows(strangers=7))):
        for write in (to_csv, to_gexf):
            text = write(graph, True).decode()
            assert not any(private in text for private in ("secret", "near", "far", "Private", "西藏"))
            assert "simulated" in text and "simulated" not in write(graph, False).decode().lower()


def test_the_account_table_names_both_ends():
    table = pl.read_csv(to_csv(flows_graph(flows()), False))
    assert table.select("source_label", "target_region", "reposts").row(0) == ("Station", "重庆", 12)
