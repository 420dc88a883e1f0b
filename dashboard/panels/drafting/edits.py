"""Suggested edits, each with what it went with in past posts."""

import streamlit as st

from appealcast.core.forecast.advice.edits import Suggestion, open_edits, suggest
from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.dashboard import draft_state, resources
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.drafting.rewriting import offer_undo, rewrite
from appealcast.dashboard.words.advice import percent, span_of

_COLOURS = {"higher": "green", "lower": "orange"}


def _apply(name: str) -> None:
    # From the draft as it is now: a key may have been pressed since the button was drawn.
    for edit in open_edits(draft_state.current()):
        if edit.name == name and edit.added:
            rewrite(edit.changes["text"])
        elif edit.name == name:
            draft_state.change(**edit.changes)


def _show_suggestion(suggestion: Suggestion) -> None:
    edit, gap = suggestion.edit, suggestion.gap
    if gap is None or gap.verdict == "unclear":
        badge = f":gray-badge[{t('advice.cannot_tell')}]"
        ours = t("advice.no_examples") if gap is None else t("advice.unclear", span=span_of(gap, language()))
        basis = f"{ours} {t(f'advice.evidence.{edit.name}')}"
    else:
        badge = f":{_COLOURS[gap.verdict]}-badge[{percent(gap.factors[1])}]"
        basis = t(f"advice.{gap.verdict}", span=span_of(gap, language()))
    added = f" :blue-background[{plain(edit.added)}]" if edit.added else ""
    warning = f" :red[{t('advice.overflows')}]" if suggestion.overflows else ""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(
            f"{badge} **{t(f'advice.edit.{edit.name}')}**{added}{warning}  \n:small[{plain(basis)}]",
            width="stretch",
        )
        if edit.can_be_applied:
            label = t("advice.add" if edit.added else "advice.attached")
            st.button(label, key=f"edit_{edit.name}", on_click=_apply, args=(edit.name,))


def show(draft: Draft, forecast: Forecast | None) -> None:
    forecaster = resources.forecaster()
    suggestions = suggest(forecaster, draft)
    for suggestion in suggestions:
        _show_suggestion(suggestion)
    if not suggestions:
        st.markdown(t("advice.nothing_to_add"))
    offer_undo(draft, "undo_edit")
    st.caption(t("advice.own_basis" if forecaster.own else "advice.starter_basis"))
