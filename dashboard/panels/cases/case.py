"""One case, part by part. `key` tells two cases on one page apart."""

from functools import partial
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from appealcast.core.cascades.exports import cascade_graph
from appealcast.core.cascades.library import Case
from appealcast.core.cascades.measures import by_region
from appealcast.dashboard.access.visitor import admit
from appealcast.dashboard.charts.cases import region_bars
from appealcast.dashboard.charts.network import MOST_NODES
from appealcast.dashboard.charts.network_cascade import DEFAULT_NODES, cascade_html
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.cases.curve import show_curve
from appealcast.dashboard.panels.cases.exports import offer_exports
from appealcast.dashboard.panels.cases.report import case_report
from appealcast.dashboard.panels.display import show_chart, show_heading, show_table
from appealcast.dashboard.words import cases as words

NETWORK_HEIGHT = 480
_LONG_TEXT = 400  # characters; a longer text scrolls


class Places(NamedTuple):
    """Where on the page each part goes."""

    tools: DeltaGenerator
    story: DeltaGenerator
    figures: DeltaGenerator
    network: DeltaGenerator
    curve: DeltaGenerator
    institutions: DeltaGenerator
    regions: DeltaGenerator


def show_case(case: Case, key: str, places: Places, simulated: bool) -> None:
    with places.story:
        _show_story(case)
    with places.figures:
        _show_figures(case)
    if case.cascade.size:
        with places.network:
            _show_network(case, key)
        with places.institutions:
            _show_institutions(case)
        with places.regions:
            _show_regions(case, key)
    elif case.reposts != 0:
        places.network.caption(t("cases.needs.reposts"))
    with places.curve:  # last, as it may have to wait for the model
        figure, note = show_curve(case, key)
    with places.tools:
        page = partial(case_report, case, figure, note, language(), simulated)
        graph = partial(cascade_graph, case.cascade) if case.cascade.size else None
        offer_exports(f"case-{case.posted_at:%Y%m%d-%H%M}", page, graph, simulated, key)


def _show_story(case: Case) -> None:
    with st.container(border=True, gap="xsmall", height=140 if len(case.text) > _LONG_TEXT else "content"):
        st.caption(plain(words.byline(case, language())))
        st.text(case.text.strip() or t("cases.no_text"))
    st.text(words.summary(case, language()))


def _show_figures(case: Case) -> None:
    with st.container(horizontal=True):
        for name, value in words.figures(case, language()).items():
            st.metric(t(f"cases.measure.{name}"), value, help=t(f"cases.help.{name}"), width=140)


@st.fragment
def _show_network(case: Case, key: str) -> None:
    admit()  # a fragment's rerun skips app.py
    show_heading(t("cases.heading.network"))
    picture, most_nodes = st.container(), DEFAULT_NODES
    if case.cascade.size >= DEFAULT_NODES:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(t("cases.most_nodes"), width="content")
            most_nodes = st.segmented_control(
                t("cases.most_nodes"),
                (100, DEFAULT_NODES, MOST_NODES),
                default=DEFAULT_NODES,
                required=True,
                key=f"{key}.nodes",
                label_visibility="collapsed",
            )
    html = cascade_html(case.cascade, language(), most_nodes)
    picture.iframe(html, height=NETWORK_HEIGHT, alt=t("network.picture"))


def _show_institutions(case: Case) -> None:
    if rows := words.institution_rows(case, language()):
        show_heading(t("cases.heading.institutions"))
        show_table(rows)
    else:
        st.caption(plain(t("cases.needs.institutions")))


def _show_regions(case: Case, key: str) -> None:
    if (regions := by_region(case.cascade)).height:
        show_heading(t("cases.heading.regions"))
        show_chart(region_bars(regions, case.cascade.size, language()), f"{key}.regions")
    else:
        st.caption(t("cases.needs.regions"))
