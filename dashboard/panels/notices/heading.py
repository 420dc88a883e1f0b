"""The open notice: where it stands, and its text."""

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.dashboard.desk_state import desk, local, user
from appealcast.dashboard.language import plain, t
from appealcast.dashboard.panels.autosave import open_in_draft

_COLOURS = {"draft": "gray", "posted": "blue", "closed": "green"}


def stage_badge(notice: Notice) -> str:
    return f":{_COLOURS[notice.stage]}-badge[{t(f'desk.stage.{notice.stage}')}]"


def show_heading(notice: Notice) -> None:
    facts = [stage_badge(notice)]
    if notice.simulated:
        facts.append(f":orange-badge[{t('desk.simulated')}]")
    if notice.posted_at:
        facts.append(local(notice.posted_at))
    else:
        facts.append(t("desk.saved_on", number=notice.latest.number, time=local(notice.latest.saved_at)))
    if notice.closed_at:
        facts.append(f"· {t(f'drafting.outcome.{notice.outcome}')} {local(notice.closed_at)}")
    if notice.reference:
        facts.append(f"· {plain(notice.reference)}")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(" ".join(facts), width="stretch")
        if notice.stage == "draft":
            if st.button(t("desk.edit"), icon=":material/edit:"):
                open_in_draft(notice)
            with st.popover(t("desk.delete"), key=f"delete.{notice.id}"):
                if st.button(t("desk.delete_confirm"), type="primary", key=f"delete.confirm.{notice.id}"):
                    desk().delete_draft(notice.id, user())
                    st.query_params.clear()
                    st.rerun()
    if notice.erased_at:
        st.info(t("desk.erase.done", time=local(notice.erased_at)))
    else:
        show_text(notice.draft.text or notice.draft.poster_text)


def show_text(text: str) -> None:
    """Exactly as written, with a button to copy it."""
    is_long = len(text) > 600 or text.count("\n") > 6
    st.code(text, language=None, wrap_lines=True, height=180 if is_long else "content")
