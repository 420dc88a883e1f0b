"""A case's real curve against what the model would have said."""

import plotly.graph_objects as go
import streamlit as st

from appealcast.core.cascades.library import Case
from appealcast.core.forecast.result import Forecast
from appealcast.dashboard import resources
from appealcast.dashboard.case_words import burst_lines, duration
from appealcast.dashboard.charts.cases import case_curve
from appealcast.dashboard.language import language, showing_errors, t
from appealcast.dashboard.panels.case import heading
from appealcast.dashboard.panels.display import show_chart

# Hours: every 5 minutes at first, every half hour through the first day, then every 2 hours to a week.
MOMENTS = (
    *(m / 60 for m in range(5, 120, 5)),
    *(h / 2 for h in range(4, 48)),
    *map(float, range(24, 168, 2)),
)


def _forecasts(case: Case, moment: float | None) -> tuple[Forecast | None, Forecast | None, str]:
    """Before posting, at the moment, and what the model had seen of this post."""
    forecaster = resources.forecaster()
    (before,) = forecaster.posts(case.post)
    if before is None:
        return None, None, t("cases.curve.no_basis")
    (later,) = forecaster.posts(case.post, case.interactions, moment) if moment else (None,)
    learnt = forecaster.model.trained_on
    seen = "starter" if learnt is None else "trained" if case.post_id in learnt else "unseen"
    return before, later, t(f"cases.curve.{seen}")


def show_curve(case: Case, key: str) -> tuple[go.Figure, list[str]]:
    """Returns the figure and the notes on its forecasts, for the export."""
    heading("curve")
    chart, moment = st.container(), None
    # An empty or partial list would pass for a post that few were reposting.
    if not case.partial:
        labels = {hours: duration(hours, language()) for hours in MOMENTS}
        moment = st.select_slider(
            t("cases.curve.moment"), MOMENTS, 1.0, labels.__getitem__, key=f"{key}.moment"
        )
    before, later, notes = None, None, []
    with chart:
        with showing_errors(), st.spinner(t("cases.curve.loading")):
            before, later, note = _forecasts(case, moment)
            notes.append(note)
        figure = case_curve(case, before, later, language())
        show_chart(figure, f"{key}.curve")
    for note in notes:
        (st.warning if note == t("cases.curve.trained") else st.caption)(note)
    if case.bursts:
        st.text("\n".join(burst_lines(case, language())))
    return figure, notes
