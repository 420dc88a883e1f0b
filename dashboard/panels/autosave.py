"""The Draft page's tie to the desk: it saves each change, and the address reopens the draft."""

import uuid
from dataclasses import dataclass, fields, replace

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.core.forecast.draft import Draft
from appealcast.dashboard import draft_state
from appealcast.dashboard.desk_state import desk, local, user
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.navigation import pages

_ABOUT_THE_NOTICE = ("text", "poster_text", "corrections", "images", "has_video", "sighting")


@dataclass(frozen=True)
class _Open:
    """The notice in this tab's editor, as this tab last saved or loaded it."""

    id: str
    draft: Draft


def _opened() -> _Open | None:
    opened: _Open | None = st.session_state.get("open_notice")
    return opened


def _load(notice: Notice) -> None:
    values = {field.name: getattr(notice.draft, field.name) for field in fields(Draft)}
    is_scheduled = notice.draft.posted_at > draft_state.now()
    draft_state.change(**values | ({} if is_scheduled else {"posted_at": None}))
    st.session_state["open_notice"] = _Open(notice.id, notice.draft)
    st.query_params["notice"] = notice.id


def _let_go() -> None:
    st.session_state.pop("open_notice", None)
    st.query_params.pop("notice", None)


def _start_afresh() -> None:
    """The account and its usual stay for the next notice."""
    blank = Draft("", draft_state.now())
    draft_state.change(**{name: getattr(blank, name) for name in _ABOUT_THE_NOTICE}, posted_at=None)
    _let_go()


def _differs(draft: Draft, saved: Draft) -> bool:
    """The clock moving on under "post now" is no change, nor is a what-if count."""
    follows_clock = draft_state.posts_now() and saved.posted_at <= draft.posted_at
    return (
        replace(draft, sighting=None, posted_at=saved.posted_at if follows_clock else draft.posted_at)
        != saved
    )


def _has_ended(notice: Notice | None) -> bool:
    return notice is None or notice.stage == "closed" or notice.erased_at is not None


def open_in_draft(notice: Notice) -> None:
    _load(notice)
    st.switch_page(pages()["draft"], query_params={"notice": notice.id})


def resume() -> None:
    """Before the editor is drawn: open the draft in the address, or catch up with another tab."""
    opened = _opened()
    wanted = st.query_params.get("notice") or (opened and opened.id)
    if not wanted:
        return
    with showing_errors():
        notice = desk().find(wanted, user())
        is_new_here = opened is None or opened.id != wanted
        if notice is None or _has_ended(notice):
            if is_new_here:
                st.query_params.pop("notice")
            else:
                _start_afresh()
            st.info(t("desk.autosave.ended"))
        elif is_new_here or (
            opened and notice.draft != opened.draft and not _differs(draft_state.current(), opened.draft)
        ):
            _load(notice)


def autosave(draft: Draft) -> None:
    """Call with the draft on each change. Draws one row: its state, and the ways on."""
    with showing_errors(), st.container(horizontal=True, vertical_alignment="center", key="autosave"):
        if draft.text.strip() or draft.poster_text:
            _show_saved(_save(draft))
        else:
            _let_go()  # what was in the editor stays saved, and what is typed next is a new notice
            _show_blank()


def _save(draft: Draft) -> Notice:
    opened = _opened()
    notice = desk().find(opened.id, user()) if opened else None
    if opened and _has_ended(notice):
        st.rerun()  # the whole page, so that `resume` takes it out of the editor and the advice stops
    if opened and notice:
        is_reworded = (draft.text, draft.poster_text) != (opened.draft.text, opened.draft.poster_text)
        if not (_differs(draft, opened.draft) if notice.stage == "draft" else is_reworded):
            return notice
        if notice.stage == "draft" and notice.draft != opened.draft:
            st.toast(t("desk.autosave.other_tab"))
    tab = st.session_state.setdefault("desk_tab", uuid.uuid4().hex)
    saved = desk().save(opened.id if opened else None, user(), replace(draft, sighting=None), tab)
    st.session_state["open_notice"] = _Open(saved.id, saved.draft)
    return saved


def _show_saved(notice: Notice) -> None:
    if st.query_params.get("notice") != notice.id:
        st.query_params["notice"] = notice.id
    is_draft = notice.stage == "draft"
    st.caption(
        t("desk.autosave.saved", number=notice.latest.number) if is_draft else t("desk.autosave.posted")
    )
    if st.button(t("desk.autosave.new"), key="autosave.new", type="tertiary"):
        _start_afresh()
        st.rerun()
    if st.button(t("desk.autosave.sign_off" if is_draft else "desk.autosave.follow"), key="autosave.on"):
        st.switch_page(pages()["notices"], query_params={"notice": notice.id})


def _show_blank() -> None:
    st.caption(t("desk.autosave.blank"))
    # Offered by its time alone and never opened unasked: without sign-in it may be a colleague's.
    last = desk().last_draft(user())
    if last and st.button(
        t("desk.autosave.resume", time=local(last.latest.saved_at)), key="autosave.resume", type="tertiary"
    ):
        _load(last)
        st.rerun()
