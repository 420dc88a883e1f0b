"""What an empty page offers."""

import streamlit as st

from appealcast.core.training.demo import build_demo
from appealcast.dashboard import resources
from appealcast.dashboard.language import showing_errors, t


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
