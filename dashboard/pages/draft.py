"""Write a notice and see its forecast."""

import streamlit as st

from appealcast.dashboard.language import t


def show() -> None:
    st.subheader(t("app.page.draft"))
