"""The script that Streamlit runs for each visit: the frame around the pages."""

import streamlit as st

from appealcast.core.messages import LANGUAGES
from appealcast.core.paths import ASSETS
from appealcast.dashboard import resources
from appealcast.dashboard.access.visitor import admit, offer_sign_out
from appealcast.dashboard.language import language, showing_errors, t
from appealcast.dashboard.navigation import pages

st.set_page_config(page_title="appealcast", page_icon="📣", layout="wide")
admit()
st.html(ASSETS / "theme.css")
page = st.navigation(list(pages().values()), position="top")
st.segmented_control(
    t("app.language"),
    list(LANGUAGES),
    default=language(),
    required=True,
    format_func=LANGUAGES.__getitem__,
    key="language",
    label_visibility="collapsed",
)
offer_sign_out()
with showing_errors():
    if resources.workspace().manifest().simulated:
        with st.container(key="simulated"):
            st.badge(t("app.simulated"), color="orange", icon=":material/science:")
    page.run()
resources.load_in_background()
