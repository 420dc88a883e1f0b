"""The script that Streamlit runs for each visit: the frame around the pages."""

import streamlit as st

from appealcast.core.messages import LANGUAGES
from appealcast.dashboard import resources
from appealcast.dashboard.language import language, showing_errors, t
from appealcast.dashboard.navigation import pages

st.set_page_config(page_title="appealcast", page_icon="📣", layout="wide")
page = st.navigation(list(pages().values()), position="top")
with st.container(horizontal=True, horizontal_alignment="right"):
    st.segmented_control(
        t("app.language"),
        list(LANGUAGES),
        default=language(),
        format_func=LANGUAGES.__getitem__,
        key="language",
        label_visibility="collapsed",
    )
with showing_errors():
    if resources.workspace().manifest().simulated:
        st.warning(t("app.simulated"))
    page.run()
