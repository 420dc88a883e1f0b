"""The parts of one case. `key` tells two cases on one page apart."""

from collections.abc import Callable

import streamlit as st

from appealcast.core.cascades.exports import Graph, to_csv, to_gexf
from appealcast.core.cascades.library import Case
from appealcast.core.cascades.measures import by_region
from appealcast.dashboard.charts.cases import region_bars
from appealcast.dashboard.charts.network import MOST_NODES
from appealcast.dashboard.charts.network_cascade import DEFAULT_NODES, cascade_html
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.display import show_chart, show_table
from appealcast.dashboard.words import cases as words

NETWORK_HEIGHT = 480
_LONG_TEXT = 400  # characters; a longer text scrolls


def heading(name: str) -> None:
    st.markdown(f"**{t(f'cases.heading.{name}')}**")


def show_story(case: Case) -> None:
    with st.container(border=True, gap="xsmall", height=140 if len(case.text) > _LONG_TEXT else "content"):
        st.caption(plain(words.byline(case, language())))
        st.text(case.text.strip() or t("cases.no_text"))
    st.text(words.summary(case, language()))


def show_figures(case: Case) -> None:
    with st.container(horizontal=True):
        for name, value in words.figures(case, language()).items():
            st.metric(t(f"cases.measure.{name}"), value, help=t(f"cases.help.{name}"), width=140)


@st.fragment
def show_network(case: Case, key: str) -> None:
    heading("network")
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


def show_institutions(case: Case) -> None:
    if rows := words.institution_rows(case, language()):
        heading("institutions")
        show_table(rows)
    else:
        st.caption(plain(t("cases.needs.institutions")))


def show_regions(case: Case, key: str) -> None:
    if (regions := by_region(case.cascade)).height:
        heading("regions")
        show_chart(region_bars(regions, case.cascade.size, language()), f"{key}.regions")
    else:
        st.caption(t("cases.needs.regions"))


def offer_exports(
    name: str, page: Callable[[], bytes], graph: Callable[[], Graph] | None, simulated: bool, key: str
) -> None:
    """Each file is made when its button is pressed."""
    files = {"html": (page, "text/html")}
    if graph:
        files["gexf"] = (lambda: to_gexf(graph(), simulated), "application/gexf+xml")
        files["csv"] = (lambda: to_csv(graph(), simulated), "text/csv")
    with st.popover(t("cases.export.title"), key=f"{key}.export"):
        for suffix, (make, mime) in files.items():
            file_name = f"{'simulated-' * simulated}{name}.{suffix}"
            st.download_button(
                t(f"cases.export.{suffix}"),
                make,
                file_name,
                mime,
                f"{key}.{suffix}",
                on_click="ignore",
                width="stretch",
            )
        st.caption(t("cases.privacy"))
