"""The Draft page's tie to the desk: it saves each change, and the address reopens the draft."""

import threading
import uuid
from dataclasses import dataclass, field, fields, replace

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.core.forecast.draft import Draft
from appealcast.dashboard import draft_state
from appealcast.dashboard.desk_state import desk, on_clock, user
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.navigation import pages

_ABOUT_THE_NOTICE = ("text", "poster_text", "corrections", "images", "has_video", "sighting")


@dataclass
class _Tab:
    """One browser tab. The next keystroke can stop a run at any use of `st.session_state`, or overlap
    with it, so a save is recorded here, under a lock."""

    notice: Notice | None = None  # the one in the editor, as this tab last saved or loaded it
    is_new: bool = True
    offered: tuple[str, int] = ("", 0)  # the state of the draft when it was last offered for saving
    news: list[str] = field(default_factory=list)  # messages to show, kept in case the page is rerun first
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    lock: threading.Lock = field(default_factory=threading.Lock)


def _tab() -> _Tab:
    tab: _Tab = st.session_state.setdefault("desk_tab", _Tab())
    return tab


def load(notice: Notice) -> None:
    tab, draft = _tab(), notice.draft
    values = {known.name: getattr(draft, known.name) for known in fields(Draft)}
    values["posted_at"] = on_clock(draft.posted_at) if draft.posted_at > draft_state.now() else None
    draft_state.change(**values)
    draft_state.choose_jurisdiction(notice.jurisdiction)
    tab.notice = notice
    st.query_params["notice"] = notice.id


def start_afresh() -> None:
    """The account and its usual stay for the next notice."""
    tab, blank = _tab(), Draft("", draft_state.now())
    draft_state.change(**{name: getattr(blank, name) for name in _ABOUT_THE_NOTICE}, posted_at=None)
    tab.notice = None
    st.query_params.pop("notice", None)


def is_edited(saved: Draft) -> bool:
    """The clock moving on under "post now" is no edit, nor is a what-if count."""
    draft = replace(draft_state.current(), sighting=None)
    follows_clock = draft_state.posts_now() and saved.posted_at <= draft.posted_at
    return (replace(draft, posted_at=saved.posted_at) if follows_clock else draft) != saved


def open_in_draft(notice: Notice) -> None:
    load(notice)
    st.switch_page(pages()["draft"], query_params={"notice": notice.id})


def resume_and_save() -> None:
    """The first step of the Draft page, so that nothing slower stands between a keystroke and the disk."""
    tab = _tab()
    with showing_errors(), tab.lock:
        stored = _catch_up(tab)
        tab.is_new = False
        _save(tab, stored)
        _save_jurisdiction(tab)
        tab.offered = _state()


def _state() -> tuple[str, int]:
    return draft_state.current().text, draft_state.changes()


def save_last_change() -> None:
    """The click that opens another page can stop the run that would have saved it."""
    if _state() != _tab().offered:
        resume_and_save()


def _catch_up(tab: _Tab) -> Notice | None:
    """Open the draft in the address, or follow what has become of the open one. Returns it as stored."""
    mine = tab.notice
    # Only a new tab is opened by its address. After that, the address just trails the tab's saves.
    wanted = mine.id if mine else st.query_params.get("notice") if tab.is_new else None
    if wanted is None:
        return None
    stored = desk().find(wanted, user())
    if stored is None or stored.stage == "closed" or stored.erased_at:
        start_afresh()
        tab.news.append(t("desk.autosave.ended"))
        return None
    if mine is None or (stored.draft != mine.draft and not is_edited(mine.draft)):
        load(stored)
    elif stored.jurisdiction != mine.jurisdiction:
        draft_state.choose_jurisdiction(stored.jurisdiction)
    return stored


def _save(tab: _Tab, stored: Notice | None) -> None:
    draft, mine = replace(draft_state.current(), sighting=None), tab.notice
    if not draft_state.has_words(draft):
        # What was in the editor stays saved, and what is typed next is a new notice.
        st.query_params.pop("notice", None)
        tab.notice = None
        return
    if mine and stored:
        is_reworded = (draft.text, draft.poster_text) != (mine.draft.text, mine.draft.poster_text)
        if not (is_edited(mine.draft) if stored.stage == "draft" else is_reworded):
            tab.notice = replace(stored, latest=mine.latest)
            return
    tab.notice = desk().save(mine.id if mine else None, user(), draft, tab.id)
    if mine and stored and stored.stage == "draft" and stored.draft != mine.draft:
        tab.news.append(t("desk.autosave.other_tab"))


def _save_jurisdiction(tab: _Tab) -> None:
    chosen, mine = draft_state.chosen_jurisdiction(), tab.notice
    if chosen and mine and mine.stage == "draft" and mine.jurisdiction != chosen:
        with desk().changing(mine.id, user()) as stored:
            stored.jurisdiction = mine.jurisdiction = chosen


def open_notice() -> Notice | None:
    """The one in the editor, as last saved."""
    return _tab().notice


def take_news() -> list[str]:
    tab = _tab()
    news, tab.news = tab.news, []
    return news
