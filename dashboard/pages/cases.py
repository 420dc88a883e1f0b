"""Find a past post and study how it spread. The address says what is open, so it can be shared."""

from functools import partial
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from appealcast.core.cascades.library import Case, Library
from appealcast.dashboard.history_state import library
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.panels.cases.account_network import show_account_network
from appealcast.dashboard.panels.cases.case import Places, show_case
from appealcast.dashboard.panels.cases.curve import show_curves_together
from appealcast.dashboard.panels.cases.listing import show_list, show_post
from appealcast.dashboard.panels.display import scroll_to_top
from appealcast.dashboard.panels.empty import show_empty

SIDES = "AB"


def show() -> None:
    posts = library()
    post_id, beside = st.query_params.get("post"), st.query_params.get("beside")
    if posts.posts.is_empty():
        show_empty(t("cases.empty"))
    elif post_id is not None:
        with showing_errors():
            _show_open(posts, [post_id] if beside is None else [beside, post_id])
    elif beside is not None:
        _choose_second(posts, beside)
    else:
        listing, network = st.tabs([t("cases.list.title"), t("cases.flows.title")], on_change="rerun")
        if network.open:
            with network:
                show_account_network(posts)
        else:
            with listing:
                show_list(posts, t("cases.list.open"), lambda chosen: _go(post=chosen))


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
    scroll_to_top(post_ids)
    tools = st.container(horizontal=True)
    tools.button(t("cases.back"), icon=":material/arrow_back:", on_click=_go)
    cases = [posts.open(post_id) for post_id in post_ids]
    with tools.popover(t("cases.share")):
        st.code(f"{st.context.url}?{urlencode(st.query_params.to_dict())}", language=None)
        st.caption(t("cases.share_help"))
    if len(cases) == 1:
        tools.button(t("cases.compare"), on_click=partial(_go, beside=post_ids[0]))
        _show_one(cases[0], tools, posts.simulated)
    else:
        _show_pair(dict(zip(SIDES, cases, strict=True)), posts.simulated)


def _show_one(case: Case, tools: DeltaGenerator, simulated: bool) -> None:
    story, figures = st.columns([3, 2], gap="medium")
    if case.cascade.size:
        (network, curve), (institutions, regions) = (st.columns(2, gap="medium") for _ in range(2))
    else:
        curve = st.container()
        network = institutions = regions = st.container()
    show_case(case, "case", Places(tools, story, figures, network, curve, institutions, regions), simulated)


def _show_pair(cases: dict[str, Case], simulated: bool) -> None:
    """Row by row, so that like stands beside like."""
    show_curves_together(cases)
    rows = [st.columns(2, gap="medium") for _ in Places._fields]
    for (side, case), (top, *cells) in zip(cases.items(), zip(*rows, strict=True), strict=True):
        tools = top.container(horizontal=True, vertical_alignment="center")
        tools.markdown(f"**{side}**", width="content")
        tools.button(t("cases.alone"), key=f"{side}.alone", on_click=partial(_go, post=case.post_id))
        show_case(case, side, Places(tools, *cells), simulated)
