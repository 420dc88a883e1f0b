"""When to post."""

import streamlit as st

from appealcast.core.forecast.advice.timing import timing
from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.dashboard import draft_state, resources
from appealcast.dashboard.charts.advice import heat_map
from appealcast.dashboard.language import language, plain, t
from appealcast.dashboard.panels.display import show_chart
from appealcast.dashboard.words.advice import slot_name, span_of


def show(draft: Draft, forecast: Forecast | None) -> None:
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
