"""Close a notice, and say what to post in its place."""

import streamlit as st

from appealcast.core.desk import following
from appealcast.core.desk.notices import Notice
from appealcast.core.notice.templates import OUTCOMES
from appealcast.dashboard.desk_state import desk, moment_input, now, user, zone
from appealcast.dashboard.language import language, names_of, plain, t
from appealcast.dashboard.panels.notices.copies import show_copies
from appealcast.dashboard.panels.notices.heading import show_text
from appealcast.dashboard.panels.notices.sign_off import rules_of

_UNDO = ":material/undo:"


def show_closing(notice: Notice) -> None:
    _ask_outcome(notice)
    if (
        notice.owner == user()
        and not (notice.post_id or notice.erased_at)
        and st.button(t("desk.close.unmark"), type="tertiary", icon=_UNDO)
    ):
        with desk().changing(notice.id, user()) as stored:
            following.unmark(stored)
        st.rerun()


def _ask_outcome(notice: Notice) -> None:
    names = names_of("drafting.outcome", OUTCOMES)
    with st.form(f"close.{notice.id}", border=False, enter_to_submit=False):
        outcome = st.radio(t("desk.close.outcome"), OUTCOMES, None, names, horizontal=True)
        with st.container(horizontal=True):
            closed_at = moment_input(t("desk.close.when"), f"closed_at.{notice.id}") or now()
            hours = st.number_input(t("desk.close.within"), 1, 24 * 30, following.TAKE_DOWN_HOURS)
        if not st.form_submit_button(t("desk.close.confirm"), type="primary"):
            return
    if outcome is None:
        st.error(t("desk.close.needs_outcome"))
        return
    with desk().changing(notice.id, user()) as stored:
        following.close(stored, outcome, closed_at, hours, now())
    st.rerun()


def show_closed(notice: Notice) -> None:
    message = following.closing_message(notice, zone(), language())
    st.markdown(f"**{t('desk.close.message')}**")
    show_text(message)
    for rule in rules_of(notice).rules:
        if rule.id == "take_down":
            st.caption(plain(f"{rule.fix[language()]} ({rule.source[language()]})"))
    st.markdown(f"**{t('desk.tab.copies')}**")
    show_copies(notice)
    if st.button(t("desk.close.reopen"), type="tertiary", icon=_UNDO):
        with desk().changing(notice.id, user()) as stored:
            following.reopen(stored)
        st.rerun()
