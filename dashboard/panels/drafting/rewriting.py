"""Changes that the desk makes to the officer's text, each of which can be undone."""

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.dashboard import draft_state
from appealcast.dashboard.language import t


def rewrite(text: str) -> None:
    st.session_state["rewritten"] = (draft_state.current().text, text)
    draft_state.change(text=text)


def _undo() -> None:
    draft_state.change(text=st.session_state.pop("rewritten")[0])


def offer_undo(draft: Draft, key: str) -> None:
    """Until the text is next edited."""
    before, after = st.session_state.get("rewritten", ("", None))
    if before and after == draft.text:
        st.button(t("drafting.undo"), key=key, icon=":material/undo:", type="tertiary", on_click=_undo)
