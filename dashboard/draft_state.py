"""The draft that a visitor is writing. It lives in their session, and outlasts a visit to another page."""

from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.dashboard import resources


def now() -> datetime:
    """This minute, in the workspace's time zone."""
    return datetime.now(ZoneInfo(resources.workspace().manifest().time_zone)).replace(second=0, microsecond=0)


def posts_now() -> bool:
    """Whether the posting time follows the clock, as it does until one is chosen."""
    return bool(st.session_state.get("draft_posts_now", True))


def revision() -> int:
    """Goes up when anything but the editor changes the text, which tells the editor to take it."""
    return int(st.session_state.get("draft_revision", 0))


def current() -> Draft:
    draft: Draft = st.session_state.get("draft") or Draft("", now())
    return replace(draft, posted_at=now()) if posts_now() else draft


def has_words(draft: Draft) -> bool:
    return bool(draft.text.strip() or draft.poster_text)


def changes() -> int:
    """Goes up with any change to the draft but typing."""
    return int(st.session_state.get("draft_changes", 0))


def typed(text: str) -> None:
    """The editor's own changes."""
    st.session_state["draft"] = replace(current(), text=text)


def change(**fields: Any) -> None:
    """Set fields of the draft. `posted_at=None` means now."""
    if "posted_at" in fields:
        st.session_state["draft_posts_now"] = fields["posted_at"] is None
        fields["posted_at"] = fields["posted_at"] or now()
    if "text" in fields:
        st.session_state["draft_revision"] = revision() + 1
    st.session_state["draft"] = replace(current(), **fields)
    st.session_state["draft_changes"] = changes() + 1


def chosen_jurisdiction() -> str | None:
    chosen: str | None = st.session_state.get("draft_jurisdiction")
    return chosen


def choose_jurisdiction(code: str | None) -> None:
    st.session_state["draft_jurisdiction"] = code
