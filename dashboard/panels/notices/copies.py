"""The places where a notice is posted, and those still to take down."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import quote

import streamlit as st

from appealcast.core.desk import following
from appealcast.core.desk.notices import Copy, Notice
from appealcast.dashboard.desk_state import desk, local, now, user
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.notices.listing import open_notice, title
from appealcast.dashboard.words.cases import duration

_ROWS_IN_VIEW, _MOST_ROWS = 3, 50


def ask_links() -> tuple[str, str]:
    own, partners = st.columns(2)
    return (
        own.text_area(t("desk.post.own_links"), placeholder=t("desk.post.one_a_line"), height=90),
        partners.text_area(t("desk.post.partner_links"), placeholder=t("desk.post.one_a_line"), height=90),
    )


def add_links(notice: Notice, own: str, partners: str) -> None:
    following.add_copies(notice, own, is_own=True)
    following.add_copies(notice, partners, is_own=False)


def _copy_words(copy: Copy) -> str:
    """Markdown. Only a web address becomes a link."""
    holder = f":gray-badge[{t('desk.own' if copy.is_own else 'desk.partner')}]"
    if not copy.link:
        return f"{holder} {t('desk.no_link')}"
    if not copy.link.startswith(("https://", "http://")) or len(copy.link.split()) > 1:
        return f"{holder} {plain(copy.link)}"
    return f"{holder} [{plain(copy.link[:70])}]({quote(copy.link, safe=':/?#&=%@+,;~')})"


def _tick_off(notice: Notice, position: int, *, is_down: bool) -> None:
    with desk().changing(notice.id, user()) as stored:
        following.take_down(stored, position, now() if is_down else None)


def show_copies(notice: Notice) -> None:
    for position, copy in enumerate(notice.copies):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(_copy_words(copy), width="stretch")
            if copy.removed_at:
                st.caption(t("desk.down.at", time=local(copy.removed_at)), width="content")
            st.button(
                t("desk.down.undo" if copy.removed_at else "desk.down.tick"),
                key=f"copy.{notice.id}.{position}.{copy.removed_at}",
                type="tertiary" if copy.removed_at else "secondary",
                on_click=partial(_tick_off, notice, position, is_down=not copy.removed_at),
            )
    more = st.expander(t("desk.post.more"), expanded=notice.stage == "posted")
    with more.form(f"copies.{notice.id}", border=False, clear_on_submit=True):
        links = ask_links()
        if not st.form_submit_button(t("desk.post.add")):
            return
    with desk().changing(notice.id, user()) as stored:
        add_links(stored, *links)
    st.rerun()


def show_take_down_list(notices: Sequence[Notice]) -> None:
    waiting = following.to_take_down(notices)
    if not waiting:
        return
    scrolls = len(waiting) > _ROWS_IN_VIEW
    with st.container(border=True, height=200 if scrolls else "content", gap="xsmall", key="take-down"):
        st.markdown(f"**{t('desk.down.title', count=len(waiting))}**")
        for notice, position in waiting[:_MOST_ROWS]:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"{_due(notice)} {_copy_words(notice.copies[position])}", width="stretch")
                key = f"{notice.id}.{position}"
                st.button(
                    plain(title(notice)),
                    key=f"of.{key}",
                    type="tertiary",
                    width=320,
                    wrap=False,
                    on_click=open_notice,
                    args=(notice.id,),
                )
                st.button(
                    t("desk.down.tick"),
                    key=f"down.{key}",
                    on_click=partial(_tick_off, notice, position, is_down=True),
                )


def _due(notice: Notice) -> str:
    hours = ((notice.due_at or now()) - now()).total_seconds() / 3600
    time = duration(abs(hours), language())
    return (
        f":red-badge[{t('desk.down.overdue', time=time)}]"
        if hours < 0
        else f":orange-badge[{t('desk.down.due', time=time)}]"
    )
