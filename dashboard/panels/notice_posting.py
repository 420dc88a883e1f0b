"""Mark a notice as posted, and keep the list of its copies."""

from dataclasses import replace
from functools import partial
from urllib.parse import quote

import streamlit as st

from appealcast.core.desk import following
from appealcast.core.desk.notices import Copy, Notice
from appealcast.dashboard import resources
from appealcast.dashboard.desk_state import desk, local, moment_input, now, on_clock, user
from appealcast.dashboard.language import plain, t
from appealcast.dashboard.panels.drafting import review


def _ask_links() -> tuple[str, str]:
    own, partners = st.columns(2)
    return (
        own.text_area(t("desk.post.own_links"), placeholder=t("desk.post.one_a_line"), height=90),
        partners.text_area(t("desk.post.partner_links"), placeholder=t("desk.post.one_a_line"), height=90),
    )


def _add_links(notice: Notice, own: str, partners: str) -> None:
    following.add_copies(notice, own, is_own=True)
    following.add_copies(notice, partners, is_own=False)


def show_posting(notice: Notice) -> None:
    # What was on the screen when the form was sent, which another tab may have changed since.
    shown = st.session_state.get(f"shown.{notice.id}", notice.draft)
    st.session_state[f"shown.{notice.id}"] = notice.draft
    with st.form(f"post.{notice.id}", border=False, enter_to_submit=False):
        st.caption(t("desk.post.about"))
        links = _ask_links()
        posted_at = moment_input(t("desk.post.when"), f"posted_at.{notice.id}") or now()
        if not st.form_submit_button(t("desk.tab.posting"), type="primary"):
            return
    posted = replace(notice.draft, posted_at=on_clock(posted_at))
    with st.spinner(t("desk.post.keeping")):
        forecast = resources.forecaster().drafts([posted])[0]
    simulated = resources.workspace().manifest().simulated
    with desk().changing(notice.id, user()) as stored:
        following.mark_posted(stored, shown, posted, forecast, simulated=simulated, now=now())
        stored.jurisdiction = stored.jurisdiction or review.jurisdiction(posted)
        _add_links(stored, *links)
    del st.session_state[f"shown.{notice.id}"]
    st.rerun()


def copy_words(copy: Copy) -> str:
    """Markdown. Only a web address becomes a link."""
    holder = f":gray-badge[{t('desk.own' if copy.is_own else 'desk.partner')}]"
    if not copy.link:
        return f"{holder} {t('desk.no_link')}"
    if not copy.link.startswith(("https://", "http://")) or len(copy.link.split()) > 1:
        return f"{holder} {plain(copy.link)}"
    return f"{holder} [{plain(copy.link[:70])}]({quote(copy.link, safe=':/?#&=%@+,;~')})"


def tick_off(notice: Notice, position: int, *, is_down: bool) -> None:
    with desk().changing(notice.id, user()) as stored:
        following.take_down(stored, position, now() if is_down else None)


def show_copies(notice: Notice) -> None:
    for position, copy in enumerate(notice.copies):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(copy_words(copy), width="stretch")
            if copy.removed_at:
                st.caption(t("desk.down.at", time=local(copy.removed_at)), width="content")
            st.button(
                t("desk.down.undo" if copy.removed_at else "desk.down.tick"),
                key=f"copy.{notice.id}.{position}.{copy.removed_at}",
                type="tertiary" if copy.removed_at else "secondary",
                on_click=partial(tick_off, notice, position, is_down=not copy.removed_at),
            )
    with st.form(f"copies.{notice.id}", border=False, clear_on_submit=True):
        links = _ask_links()
        if not st.form_submit_button(t("desk.post.add")):
            return
    with desk().changing(notice.id, user()) as stored:
        _add_links(stored, *links)
    st.rerun()
