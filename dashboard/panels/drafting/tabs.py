"""The tabs under the curve. Only the open one is worked out, and the first is the cheapest."""

from collections.abc import Callable
from importlib import import_module

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.dashboard import resources
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.panels.drafting.forecast import show_loading

# Each is a module beside this one with a `show(draft, forecast)`, imported when first opened.
TABS = ("why", "edits", "timing", "comparison", "audience", "similar", "facts")
_WITHOUT_MODELS = ("why", "facts")


def show_tabs(draft: Draft, forecast: Forecast | None) -> None:
    tabs = st.tabs([t(f"draft.tab.{name}") for name in TABS], key="draft_tab", on_change="rerun")
    for name, tab in zip(TABS, tabs, strict=True):
        if tab.open:
            with tab, showing_errors():
                _show_tab(name, draft, forecast)


def _show_tab(name: str, draft: Draft, forecast: Forecast | None) -> None:
    if name not in _WITHOUT_MODELS and not draft.text.strip():
        st.info(t("draft.ask.text_too"))
    elif name not in _WITHOUT_MODELS and resources.is_loading():
        show_loading()
    else:
        show: Callable[[Draft, Forecast | None], None] = import_module(f"{__package__}.{name}").show
        show(draft, forecast)
