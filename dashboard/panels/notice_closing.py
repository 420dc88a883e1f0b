"""Close a notice, take its copies down, and erase its subject."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from appealcast.core.desk import following, history
from appealcast.core.desk.notices import Notice
from appealcast.core.notice.rules import own_rules, rulebook, usual_jurisdiction
from appealcast.core.notice.templates import OUTCOMES
from appealcast.dashboard import resources
from appealcast.dashboard.desk_state import desk, moment_input, now, user, zone
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.notice_list import open_notice, show_text, title
from appealcast.dashboard.panels.notice_posting import copy_words, show_copies, tick_off
from appealcast.dashboard.words.cases import duration

_ROWS_IN_VIEW, _MOST_ROWS, _MOST_NAMESAKES = 3, 50, 50


def show_take_down_list(notices: Sequence[Notice]) -> None:
    waiting = following.to_take_down(notices)
    if not waiting:
        return
    scrolls = len(waiting) > _ROWS_IN_VIEW
    with st.container(border=True, height=200 if scrolls else "content", gap="xsmall", key="take-down"):
        st.markdown(f"**{t('desk.down.title', count=len(waiting))}**")
        for notice, position in waiting[:_MOST_ROWS]:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"{_due(notice)} {copy_words(notice.copies[position])}", width="stretch")
                key = f"{notice.id}.{position}"
                st.button(
                    plain(title(notice)[:30]),
                    key=f"of.{key}",
                    type="tertiary",
                    on_click=open_notice,
                    args=(notice.id,),
                )
                st.button(
                    t("desk.down.tick"),
                    key=f"down.{key}",
                    on_click=partial(tick_off, notice, position, is_down=True),
                )


def _due(notice: Notice) -> str:
    hours = ((notice.due_at or now()) - now()).total_seconds() / 3600
    time = duration(abs(hours), language())
    return (
        f":red-badge[{t('desk.down.overdue', time=time)}]"
        if hours < 0
        else f":orange-badge[{t('desk.down.due', time=time)}]"
    )


def show_closing(notice: Notice) -> None:
    _ask_outcome(notice)
    if (
        notice.owner == user()
        and not (notice.post_id or notice.erased_at)
        and st.button(t("desk.close.unmark"), type="tertiary")
    ):
        with desk().changing(notice.id, user()) as stored:
            following.unmark(stored)
        st.rerun()


def _ask_outcome(notice: Notice) -> None:
    labels = {outcome: t(f"drafting.outcome.{outcome}") for outcome in OUTCOMES}
    with st.form(f"close.{notice.id}", border=False, enter_to_submit=False):
        outcome = st.radio(t("desk.close.outcome"), OUTCOMES, None, labels.__getitem__, horizontal=True)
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
    book = rulebook(
        notice.jurisdiction or usual_jurisdiction(message), own_rules(resources.workspace().folder)
    )
    for rule in book.rules:
        if rule.id == "take_down":
            st.caption(plain(f"{rule.fix[language()]} ({rule.source[language()]})"))
    st.markdown(f"**{t('desk.tab.copies')}**")
    show_copies(notice)
    if st.button(t("desk.close.reopen"), type="tertiary"):
        with desk().changing(notice.id, user()) as stored:
            following.reopen(stored)
        st.rerun()


def show_erasing(notice: Notice) -> None:
    workspace = resources.workspace()
    st.markdown(t("desk.erase.about"))
    found = history.namesakes(workspace, desk(), notice, user())
    if found.posts.height or found.notices:
        st.markdown(t("desk.erase.namesakes"))
    posts = [
        post_id
        for post_id, text in found.posts.head(_MOST_NAMESAKES).iter_rows()
        if st.checkbox(f"{t('desk.erase.post')} {_excerpt(text)}", key=f"erase.post.{notice.id}.{post_id}")
    ]
    others = [
        other
        for other in found.notices[:_MOST_NAMESAKES]
        if st.checkbox(
            f"{t(f'desk.stage.{other.stage}')}: {_excerpt(other.draft.text)}",
            key=f"erase.notice.{notice.id}.{other.id}",
        )
    ]
    is_sure = st.checkbox(t("desk.erase.sure"), key=f"erase.sure.{notice.id}")
    if st.button(t("desk.erase.confirm"), type="primary", disabled=not is_sure):
        with st.spinner(t("desk.erase.working")):
            for other in others:
                history.erase(workspace, desk(), other.id, user(), now())
            history.erase(workspace, desk(), notice.id, user(), now(), posts)
        st.cache_data.clear()
        st.rerun()


def _excerpt(text: str) -> str:
    return plain(" ".join(text.split())[:120])
