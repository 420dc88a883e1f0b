"""The Draft page's tie to the desk: it saves each change, and the address reopens the draft."""

import threading
import uuid
from dataclasses import dataclass, field, fields, replace

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.core.forecast.draft import Draft
from appealcast.dashboard import draft_state
from appealcast.dashboard.desk_state import desk, local, on_clock, user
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


def _load(notice: Notice) -> None:
    tab, draft = _tab(), notice.draft
    values = {known.name: getattr(draft, known.name) for known in fields(Draft)}
    values["posted_at"] = on_clock(draft.posted_at) if draft.posted_at > draft_state.now() else None
    draft_state.change(**values)
    draft_state.choose_jurisdiction(notice.jurisdiction)
    tab.notice = notice
    st.query_params["notice"] = notice.id


def _start_afresh() -> None:
    """The account and its usual stay for the next notice."""
    tab, blank = _tab(), Draft("", draft_state.now())
    draft_state.change(**{name: getattr(blank, name) for name in _ABOUT_THE_NOTICE}, posted_at=None)
    tab.notice = None
    st.query_params.pop("notice", None)


def _is_edited(saved: Draft) -> bool:
    """The clock moving on under "post now" is no edit, nor is a what-if count."""
    draft = replace(draft_state.current(), sighting=None)
    follows_clock = draft_state.posts_now() and saved.posted_at <= draft.posted_at
    return (replace(draft, posted_at=saved.posted_at) if follows_clock else draft) != saved


def open_in_draft(notice: Notice) -> None:
    _load(notice)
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
    """It can arrive together with the click that opens another page."""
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
        _start_afresh()
        tab.news.append(t("desk.autosave.ended"))
        return None
    if mine is None or (stored.draft != mine.draft and not _is_edited(mine.draft)):
        _load(stored)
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
        if not (_is_edited(mine.draft) if stored.stage == "draft" else is_reworded):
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


def show_saved() -> None:
    """Whether the draft is saved, and the ways on from here."""
    notice, news = _tab().notice, _tab().news
    while news:
        st.toast(news.pop(0), duration="long")
    with (
        showing_errors(),
        st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"),
    ):
        if notice is None:
            _offer_last_draft()
            return
        if st.query_params.get("notice") != notice.id:
            st.query_params["notice"] = notice.id
        if notice.stage != "draft":
            st.caption(t("desk.stage.posted"), help=t("desk.autosave.posted"), width="content")
        elif not _is_edited(notice.draft):
            st.caption(t("desk.autosave.saved", number=notice.latest.number), width="content")
        st.button(t("desk.autosave.new"), key="autosave.new", type="tertiary", on_click=_start_afresh)
        label = t("desk.autosave.sign_off" if notice.stage == "draft" else "desk.autosave.follow")
        st.button(label, key="autosave.on", type="primary", on_click=_open_in_notices, args=(notice,))


def _open_in_notices(notice: Notice) -> None:
    st.switch_page(pages()["notices"], query_params={"notice": notice.id})


def _offer_last_draft() -> None:
    """By its time alone, and never opened unasked: without sign-in it may be a colleague's."""
    if last := desk().last_draft(user()):
        label = t("desk.autosave.resume", time=local(last.latest.saved_at)[5:])
        st.button(label, key="autosave.resume", type="tertiary", on_click=_load, args=(last,))
