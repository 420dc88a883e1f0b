"""Whether the draft is saved, and the ways on from here."""

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.dashboard.desk_state import desk, local, user
from appealcast.dashboard.language import t
from appealcast.dashboard.navigation import pages
from appealcast.dashboard.panels import autosave


def show_saved() -> None:
    for news in autosave.take_news():
        st.toast(news, duration="long")
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        if notice := autosave.open_notice():
            _show_notice(notice)
        else:
            _offer_last_draft()


def _show_notice(notice: Notice) -> None:
    if st.query_params.get("notice") != notice.id:
        st.query_params["notice"] = notice.id
    if notice.stage != "draft":
        st.caption(t("desk.stage.posted"), help=t("desk.autosave.posted"), width="content")
    elif not autosave.is_edited(notice.draft):
        st.caption(t("desk.autosave.saved", number=notice.latest.number), width="content")
    st.button(t("desk.autosave.new"), key="autosave.new", type="tertiary", on_click=autosave.start_afresh)
    label = t("desk.autosave.sign_off" if notice.stage == "draft" else "desk.autosave.follow")
    st.button(label, key="autosave.on", type="primary", on_click=_open_in_notices, args=(notice,))


def _open_in_notices(notice: Notice) -> None:
    st.switch_page(pages()["notices"], query_params={"notice": notice.id})


def _offer_last_draft() -> None:
    """By its time alone, and never opened unasked: without sign-in it may be a colleague's."""
    if last := desk().last_draft(user()):
        label = t("desk.autosave.resume", time=local(last.latest.saved_at)[5:])
        st.button(label, key="autosave.resume", type="tertiary", on_click=autosave.load, args=(last,))
