"""Saved notices, from draft to take-down. The address says which is open."""

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.dashboard.desk_state import desk, user
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.panels import notice_closing, notice_counts, notice_list, notice_posting
from appealcast.dashboard.panels.empty import offer_demo
from appealcast.dashboard.panels.notice_signoff import show_sign_off

PANELS = {
    "sign_off": show_sign_off,
    "posting": notice_posting.show_posting,
    "versions": notice_list.show_versions,
    "counts": notice_counts.show_counts,
    "copies": notice_posting.show_copies,
    "close": notice_closing.show_closing,
    "take_down": notice_closing.show_closed,
    "erase": notice_closing.show_erasing,
}
TABS = {
    "draft": ("sign_off", "posting", "versions"),
    "posted": ("counts", "copies", "close", "sign_off", "versions", "erase"),
    "closed": ("take_down", "counts", "sign_off", "versions", "erase"),
}
NEED_TEXT = ("sign_off", "versions", "erase")


def show() -> None:
    notices = desk().notices(user())
    if not notices:
        st.info(t("desk.empty"))
        offer_demo()
        return
    by_id = {notice.id: notice for notice in notices}
    wanted = st.query_params.get("notice", notices[0].id)
    notice_closing.show_take_down_list(notices)
    listing, detail = st.columns([1, 2.4], gap="medium")
    with listing:
        notice_list.show_list(notices, wanted)
    with detail:
        if wanted in by_id:
            # Held in the address, or a colleague's save would put another notice under the buttons.
            st.query_params["notice"] = wanted
            _show_notice(by_id[wanted])
        else:
            st.info(t("desk.not_found"))


def _show_notice(notice: Notice) -> None:
    with showing_errors():
        notice_list.show_heading(notice)
    hidden = NEED_TEXT if notice.erased_at else () if notice.owner == user() else ("versions",)
    names = [name for name in TABS[notice.stage] if name not in hidden]
    labels = [t(f"desk.tab.{name}") for name in names]
    tabs = st.tabs(labels, on_change="rerun", key=f"tabs.{notice.id}.{labels}")
    for name, tab in zip(names, tabs, strict=True):
        if tab.open:
            with tab, showing_errors():
                PANELS[name](notice)
