"""Find a past post and study how it spread. The address says what is open, so it can be shared."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from appealcast.core.cascades.exports import cascade_graph
from appealcast.core.cascades.library import Case, Library
from appealcast.dashboard.case_report import case_report
from appealcast.dashboard.charts.cases import curves_together
from appealcast.dashboard.language import language, showing_errors, t
from appealcast.dashboard.panels import case as panel
from appealcast.dashboard.panels.account_network import show_account_network
from appealcast.dashboard.panels.case_curve import show_curve
from appealcast.dashboard.panels.case_list import library, show_list, show_post
from appealcast.dashboard.panels.display import show_chart
from appealcast.dashboard.panels.empty import offer_demo
from appealcast.dashboard.words.cases import byline


def show() -> None:
    posts = library()
    post_id, beside = st.query_params.get("post"), st.query_params.get("beside")
    if posts.posts.is_empty():
        st.info(t("cases.empty"))
        offer_demo()
    elif post_id is not None:
        with showing_errors():
            _show_open(posts, [post_id] if beside is None else [beside, post_id])
    elif beside is not None:
        _choose_second(posts, beside)
    else:
        listing, network = st.tabs([t("cases.list.title"), t("cases.flows.title")], on_change="rerun")
        with listing:
            show_list(posts, t("cases.list.open"), lambda chosen: _go(post=chosen))
        if network.open:
            with network:
                show_account_network(posts)


def _go(**address: str) -> None:
    st.query_params.from_dict(address)


def _choose_second(posts: Library, first: str) -> None:
    with st.container(border=True, horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(t("cases.list.picking"), width="content")
        for post in posts.posts.filter(post_id=first).iter_rows(named=True):
            show_post(post)
        st.button(t("cases.list.cancel"), on_click=partial(_go, post=first))
    show_list(posts, t("cases.list.pick"), lambda chosen: _go(post=chosen, beside=first))


def _show_open(posts: Library, post_ids: list[str]) -> None:
    tools = st.container(horizontal=True)
    tools.button(t("cases.back"), icon=":material/arrow_back:", on_click=_go)
    cases = [posts.open(post_id) for post_id in post_ids]
    with tools.popover(t("cases.share")):
        st.code(f"{st.context.url}?{urlencode(st.query_params.to_dict())}", language=None)
        st.caption(t("cases.share_help"))
    if len(cases) == 1:
        tools.button(t("cases.compare"), on_click=partial(_go, beside=post_ids[0]))
        _show_case(cases[0], "case", tools, posts.simulated, wide=True)
        return
    if all(case.cascade.size for case in cases):
        names = {
            f"{letter}: {byline(case, language())}": case for letter, case in zip("AB", cases, strict=True)
        }
        show_chart(curves_together(names, language()), "cases.together")
    for letter, case, column in zip("AB", cases, st.columns(2, gap="medium"), strict=True):
        with column:
            own_tools = st.container(horizontal=True, vertical_alignment="center")
            own_tools.markdown(f"**{letter}**", width="content")
            own_tools.button(
                t("cases.alone"), key=f"{letter}.alone", on_click=partial(_go, post=case.post_id)
            )
            _show_case(case, letter, own_tools, posts.simulated, wide=False)


def _show_case(case: Case, key: str, tools: DeltaGenerator, simulated: bool, *, wide: bool) -> None:
    def halves() -> Sequence[DeltaGenerator]:
        return st.columns(2, gap="medium") if wide else (st.container(), st.container())

    story, figures = st.columns([3, 2], gap="medium") if wide else halves()
    with story:
        panel.show_story(case)
    with figures:
        panel.show_figures(case)
    if case.cascade.size:
        (network, curve), (institutions, regions) = halves(), halves()
        with network:
            panel.show_network(case, key)
        with institutions:
            panel.show_institutions(case)
        with regions:
            panel.show_regions(case, key)
    else:
        curve = st.container()
        if case.reposts != 0:
            st.caption(t("cases.needs.reposts"))
    # Last, as it may have to wait for the model.
    with curve:
        figure, note = show_curve(case, key)
    with tools:
        page = partial(case_report, case, figure, note, language(), simulated)
        graph = partial(cascade_graph, case.cascade) if case.cascade.size else None
        panel.offer_exports(f"case-{case.posted_at:%Y%m%d-%H%M}", page, graph, simulated, key)
