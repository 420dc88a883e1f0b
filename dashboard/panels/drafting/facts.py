"""The facts read from the draft, each of which the officer can overrule."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from appealcast.core.forecast.draft import Draft
from appealcast.core.forecast.result import Forecast
from appealcast.core.notice.facts import CHOICES, FLAGS, SETS, Facts
from appealcast.dashboard import draft_state
from appealcast.dashboard.language import names_of, t
from appealcast.dashboard.panels.drafting.review import review


def _name_of(fact: str) -> Callable[[str], str]:
    return names_of(f"notice.{fact.removesuffix('s') if fact in SETS else fact}", (CHOICES | SETS)[fact])


def main_facts(facts: Facts) -> list[str]:
    """What was read, at a glance."""
    said = [_name_of(fact)(value) for fact in CHOICES if (value := getattr(facts, fact)) != "none"]
    said += [t("drafting.facts.reward_of", sum=f"{facts.reward:,.0f}")] if facts.reward else []
    return said + [_name_of(fact)(value) for fact in SETS for value in getattr(facts, fact)]


def _correct(fact: str) -> None:
    """A correction that agrees with the reading is dropped, so that the fact follows the text again."""
    draft = draft_state.current()
    as_read = review(draft).reading.facts
    others = {name: value for name, value in draft.corrections.items() if name != fact}
    corrections = others | {fact: st.session_state[f"fact_{fact}"]}
    agrees = as_read.corrected(corrections) == as_read.corrected(others)
    draft_state.change(corrections=others if agrees else corrections)


def show(draft: Draft, forecast: Forecast | None) -> None:
    facts = review(draft).facts

    def widget(fact: str) -> dict[str, Any]:
        value = getattr(facts, fact)
        st.session_state[f"fact_{fact}"] = (
            list(value) if fact in SETS else float(value) if fact == "reward" and value else value
        )
        mark = f" :orange-badge[{t('drafting.facts.corrected')}]" if fact in draft.corrections else ""
        return {
            "label": t(f"drafting.facts.{fact}") + mark,
            "key": f"fact_{fact}",
            "on_change": _correct,
            "args": (fact,),
        }

    st.caption(t("drafting.facts.help"))
    *columns, last = st.columns(len(CHOICES) + 1)
    for column, (fact, choices) in zip(columns, CHOICES.items(), strict=True):
        column.selectbox(options=choices, format_func=_name_of(fact), **widget(fact))
    none = t("drafting.facts.none")
    last.number_input(
        min_value=0.0, value=None, step=1000.0, format="%.0f", placeholder=none, **widget("reward")
    )
    for column, (fact, choices) in zip(st.columns(len(SETS)), SETS.items(), strict=True):
        column.multiselect(options=choices, format_func=_name_of(fact), placeholder=none, **widget(fact))
    with st.container(horizontal=True, vertical_alignment="center"):
        for fact in FLAGS:
            st.checkbox(**widget(fact))
        if draft.corrections:
            st.button(t("drafting.facts.reset"), on_click=draft_state.change, kwargs={"corrections": {}})
