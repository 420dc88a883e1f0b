"""Write a notice and see its forecast."""

from collections.abc import Callable

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.core.notice.reading import LABELS
from appealcast.dashboard import draft_state, resources
from appealcast.dashboard.components.editor import editor
from appealcast.dashboard.language import showing_errors, t
from appealcast.dashboard.panels import draft_settings
from appealcast.dashboard.panels.audience import show_audience
from appealcast.dashboard.panels.autosave import resume_and_save, show_saved
from appealcast.dashboard.panels.drafting.advice import show_edits, show_timing
from appealcast.dashboard.panels.drafting.comparison import show_comparison
from appealcast.dashboard.panels.drafting.facts import facts_line, show_facts
from appealcast.dashboard.panels.drafting.findings import length_note, show_findings
from appealcast.dashboard.panels.drafting.poster import show_poster
from appealcast.dashboard.panels.drafting.review import review
from appealcast.dashboard.panels.drafting.templates import show_templates
from appealcast.dashboard.panels.empty import offer_demo
from appealcast.dashboard.panels.forecast import show_forecast
from appealcast.dashboard.panels.similar import show_similar


def show() -> None:
    resume_and_save()
    draft_settings.start_from_the_main_account()
    draft = draft_state.current()
    desk, outlook = st.columns([6, 6], gap="medium")
    toolbar, writing, reading, settings, findings = (desk.container() for _ in range(5))

    report, forecast = None, None
    has_content = bool(draft.text.strip() or draft.poster_text)
    with reading, showing_errors():
        report = review(draft)
    with writing:
        names = {label: t(f"drafting.span.{label}") for label in ("problem", *LABELS)}
        editor(draft.text, report.highlights if report else [], names)

    def show_desk() -> None:
        with toolbar:
            _show_toolbar(draft)
        with settings:
            draft_settings.account_settings(draft)
            draft_settings.post_settings(draft)
        if report:
            facts = facts_line(report.facts) if has_content else ""
            reading.caption(" · ".join(filter(None, (length_note(draft), facts))))
            with findings:
                show_findings(draft)

    # The forecast is what the officer waits for, so it is sent first, unless the models are still loading.
    is_ready = resources.is_ready()
    if not is_ready:
        show_desk()
    with outlook, showing_errors():
        forecast = show_forecast(draft) if report else None
    if is_ready:
        show_desk()
    with outlook:
        if forecast:
            draft_settings.sighting_settings(draft)
        elif not draft.text.strip():
            offer_demo()
    if report and has_content:
        _show_tabs(draft, forecast)


def _show_toolbar(draft: Draft) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        draft_settings.example_menu()
        for name, show_tool in (("templates", show_templates), ("poster", show_poster)):
            tool = st.popover(t(f"drafting.tab.{name}"), key=f"draft_{name}", on_change="rerun")
            if tool.open:
                with tool, st.container(width=640), showing_errors():
                    show_tool(draft)
        show_saved()


def _show_tabs(draft: Draft, forecast: Forecast | None) -> None:
    """Only the open tab is worked out. The first is open at every keystroke, so it is the cheapest."""
    panels: dict[str, Callable[[Draft], None]] = {
        t("drafting.tab.facts"): show_facts,
        t("drafting.tab.edits"): show_edits,
        t("drafting.tab.timing"): show_timing,
        t("drafting.tab.compare"): show_comparison,
        t("draft.tab.audience"): lambda draft: show_audience(draft, forecast),
        t("draft.tab.similar"): show_similar,
    }
    tabs = st.tabs(list(panels), key="draft_tab", on_change="rerun")
    for tab, show_panel in zip(tabs, panels.values(), strict=True):
        if tab.open:
            with tab, showing_errors():
                show_panel(draft)
