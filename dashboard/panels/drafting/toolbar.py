"""Ways to start a notice other than typing it: an example, a template or a poster."""

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.core.notice.examples import EXAMPLES, example
from appealcast.dashboard import draft_state
from appealcast.dashboard.language import language, names_of, showing_errors, t
from appealcast.dashboard.panels.drafting.poster import show_poster
from appealcast.dashboard.panels.drafting.rewriting import rewrite
from appealcast.dashboard.panels.drafting.templates import show_templates

TOOLS = {"templates": show_templates, "poster": show_poster}


def _load_example() -> None:
    rewrite(example(st.session_state["example"], language()))
    draft_state.change(corrections={}, poster_text="")


def show_tools(draft: Draft) -> None:
    names = names_of("drafting.example", EXAMPLES)
    st.menu_button(t("draft.examples"), EXAMPLES, format_func=names, key="example", on_click=_load_example)
    for name, show_tool in TOOLS.items():
        tool = st.popover(t(f"draft.tool.{name}"), key=f"draft_{name}", on_change="rerun")
        if tool.open:
            with tool, st.container(width=640), showing_errors():
                show_tool(draft)
