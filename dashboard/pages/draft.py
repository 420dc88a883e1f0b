"""Write a notice and see its forecast."""

import streamlit as st

from appealcast.dashboard import draft_state
from appealcast.dashboard.components.editor import editor
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.panels import draft_settings
from appealcast.dashboard.panels.audience import show_audience
from appealcast.dashboard.panels.autosave import resume_and_save, show_saved
from appealcast.dashboard.panels.forecast import show_forecast
from appealcast.dashboard.panels.similar import show_similar


def show() -> None:
    resume_and_save()
    draft_settings.start_from_the_main_account()
    draft = draft_state.current()
    desk, outlook = st.columns([5, 6], gap="medium")
    # The forecast is sent first: it is what the officer is waiting for.
    forecast = None
    toolbar, writing = desk.container(horizontal=True), desk.container()
    with writing:
        editor(draft.text, [])
    with outlook, showing_errors():
        forecast = show_forecast(draft)
    with toolbar:
        draft_settings.example_menu()
        show_saved()
    with desk:
        draft_settings.account_settings(draft)
        draft_settings.post_settings(draft)
        draft_settings.sighting_settings(draft)

    # Only the open tab is worked out.
    tabs = {
        "audience": lambda: show_audience(draft, forecast),
        "similar": lambda: show_similar(draft),
    }
    if forecast:
        titles = [t(f"draft.tab.{name}") for name in tabs]
        for tab, show_tab in zip(
            st.tabs(titles, key="draft_tab", on_change="rerun"), tabs.values(), strict=True
        ):
            if tab.open:
                with tab, showing_errors():
                    show_tab()
