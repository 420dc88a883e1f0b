"""Suggested edits, and when to post."""

import streamlit as st

from appealcast.core.forecast.advice.edits import Suggestion, open_edits, suggest
from appealcast.core.forecast.advice.timing import timing
from appealcast.core.forecast.draft import Draft
from appealcast.dashboard import draft_state, resources
from appealcast.dashboard.charts.advice import heat_map, percent, slot_name, span_of
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.display import show_chart
from appealcast.dashboard.panels.drafting.rewriting import offer_undo, rewrite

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


def show_edits(draft: Draft) -> None:
    if not draft.text.strip():
        st.info(t("advice.needs_text"))
        return
    forecaster = resources.forecaster()
    suggestions = suggest(forecaster, draft)
    for suggestion in suggestions:
        _show_suggestion(suggestion)
    if not suggestions:
        st.markdown(t("advice.nothing_to_add"))
    offer_undo(draft, "undo_edit")
    st.caption(t("advice.own_basis" if forecaster.own else "advice.starter_basis"))


def show_timing(draft: Draft) -> None:
    if not draft.text.strip():
        st.info(t("advice.needs_text"))
        return
    forecaster = resources.forecaster()
    week = timing(forecaster, draft, draft_state.now())
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if best := week.worth_waiting_for:
            words = {"slot": slot_name(best, language()), "span": span_of(best.gap, language())}
            st.markdown(
                f"**{t('advice.when.now_is_fine')}** {plain(t('advice.when.better', **words))}",
                width="stretch",
            )
            if draft.posted_at != best.at:
                at = best.at.astimezone(draft_state.now().tzinfo)
                st.button(t("advice.when.use"), on_click=draft_state.change, kwargs={"posted_at": at})
        else:
            reasons = {
                "urgent": week.is_urgent,
                "no_examples": not week.slots,
                "not_own": not week.is_own_data,
            }
            reason = next((name for name, holds in reasons.items() if holds), "no_gain")
            st.markdown(f"**{t('advice.when.now')}** {t(f'advice.when.{reason}')}", width="stretch")
        if not draft_state.posts_now():
            st.button(t("advice.when.back_to_now"), on_click=draft_state.change, kwargs={"posted_at": None})
    if week.slots:
        show_chart(heat_map(week, language()), "when_to_post")
        st.caption(plain(t("advice.when.legend", zone=week.now.tzinfo)))
    basis = t("advice.own_basis" if forecaster.own else "advice.starter_basis")
    st.caption(f"{basis} {t('advice.evidence.hour')}")
