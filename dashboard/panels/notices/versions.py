"""A notice's earlier versions."""

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.dashboard.desk_state import desk, local, user
from appealcast.dashboard.language import t
from appealcast.dashboard.panels.notices.heading import show_text


def show_versions(notice: Notice) -> None:
    versions = {version.number: version for version in desk().versions(notice.id)}
    labels = {
        number: t("desk.saved_on", number=number, time=local(version.saved_at))
        for number, version in versions.items()
    }
    number = st.selectbox(
        t("desk.tab.versions"), labels, format_func=labels.__getitem__, label_visibility="collapsed"
    )
    show_text(versions[number].draft.text)
    if notice.stage == "draft" and st.button(t("desk.restore"), disabled=number == notice.latest.number):
        desk().save(notice.id, user(), versions[number].draft)
        st.rerun()
    st.caption(t("desk.versions_about"))
