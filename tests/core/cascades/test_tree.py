import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.cascades.trees import cascade, citizen, from_parents, institution


def test_a_repost_hangs_from_the_latest_earlier_repost_of_its_via():
    tree = cascade([("a", None, 1), ("b", "a", 2), ("a", "b", 3), ("c", "a", 4), ("d", "author", 5)])
    assert tree.nodes["parent"].to_list() == [0, 0, 1, 2, 3, 0]
    assert tree.nodes["depth"].to_list() == [0, 1, 2, 3, 4, 1]
    assert tree.nodes["reach"].to_list() == [5, 3, 2, 1, 0, 0]
    assert not tree.nodes["detached"].any()


def test_a_parent_stamped_later_than_its_child_is_still_its_parent():
    assert cascade([("child", "parent", 1), ("parent", None, 1.01)]).nodes["depth"].to_list() == [0, 2, 1]


def test_a_missing_parent_a_cycle_and_a_loop_hang_from_the_post_and_say_so():
    tree = cascade([("a", "gone", 1), ("b", "c", 2), ("c", "b", 3), ("d", "d", 4)])
    assert tree.nodes["parent"].to_list() == [0, 0, 0, 2, 0]
    assert tree.nodes["detached"].to_list() == [False, True, True, False, True]


def test_a_chain_may_be_deeper_than_the_call_stack():
    assert from_parents(range(5000)).nodes["depth"].max() == 5000


def test_no_reposts_and_no_parents_are_cascades_too():
    assert cascade([]).size == 0
    assert not cascade([("a", None, 1), ("b", None, 2)]).has_parents


def test_a_repost_stamped_before_the_post_counts_from_the_start():
    assert cascade([("a", None, -2)]).hours.tolist() == [0]


ACCOUNT = st.sampled_from(["author", *"abcdefg"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(ACCOUNT, st.none() | ACCOUNT, st.integers(0, 4)), max_size=20))
def test_any_rows_make_a_tree_that_networkx_measures_alike(reposts):
    nodes = cascade(reposts).nodes
    graph = nx.DiGraph((parent, row) for row, parent in enumerate(nodes["parent"]) if row)
    graph.add_node(0)
    assert nx.is_arborescence(graph) and len(graph) == len(reposts) + 1
    assert dict(enumerate(nodes["depth"])) == nx.shortest_path_length(graph, 0)
    preorder = nodes["preorder"].to_list()
    for row, reach in enumerate(nodes["reach"]):
        below = {preorder[other] for other in nx.descendants(graph, row)}
        assert below == set(range(preorder[row] + 1, preorder[row] + reach + 1))


def test_citizens_have_no_id_or_name_and_a_region_only_among_ten():
    accounts = [citizen(f"a{i}", region="湖南" if i <= 10 else "西藏") for i in range(1, 20)]
    accounts += [institution("a20", region="西藏"), institution("author", region="湖南")]
    tree = from_parents([0] * 20, accounts)
    assert tree.nodes["name"].drop_nulls().to_list() == ["Author", "A20"]
    assert tree.nodes["account_id"].drop_nulls().to_list() == ["author", "a20"]
    assert tree.nodes["region"].to_list() == ["湖南"] * 11 + [None] * 9 + ["西藏"]
    assert tree.home_share == 0.5
    assert from_parents([0] * 9, accounts).home_share is None
