"""What an empty page offers."""

import streamlit as st

from appealcast.core.training.demo import build_demo
from appealcast.dashboard import resources
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.navigation import pages


def offer_page(name: str) -> None:
    st.page_link(pages()[name], label=t(f"data.go.{name}"), icon=":material/arrow_forward:")


def show_empty(message: str, way_on: str = "data") -> None:
    """What the page needs, the page where that is to be had, and the demo."""
    st.info(message)
    with st.container(horizontal=True, vertical_alignment="center"):
        offer_page(way_on)
        offer_demo()


def offer_demo(key: str = "demo") -> None:
    """A button that fills the workspace with the simulated network. It is shown only while that is empty."""
    workspace = resources.workspace()
    if any(workspace.totals().values()):
        return
    if st.button(t("audience.demo.button"), help=t("audience.demo.help"), key=key):
        with showing_errors():
            with st.spinner(t("audience.demo.building"), show_time=True):
                build_demo(workspace)
            st.rerun()
