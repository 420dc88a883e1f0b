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

MOMENTS = (  # hours; the steps grow, and each has a label of its own
    *(minutes / 60 for minutes in range(5, 60, 5)),
    *(minutes / 60 for minutes in range(60, 180, 12)),
    *(minutes / 60 for minutes in range(180, 1440, 30)),
    *map(float, (*range(24, 48), *range(48, 168, 6))),
)
BASES = ("no_basis", "starter", "trained", "unseen")


def _forecasts(case: Case, moment: float | None) -> tuple[Forecast | None, Forecast | None, str]:
    """Before posting, at the moment, and which of BASES they rest on."""
    forecaster = resources.forecaster()
    (before,) = forecaster.posts(case.post)
    if before is None:
        return None, None, "no_basis"
    (later,) = forecaster.posts(case.post, case.interactions, moment) if moment else (None,)
    learnt = forecaster.model.trained_on
    return before, later, "starter" if learnt is None else "trained" if case.post_id in learnt else "unseen"


def show_curve(case: Case, key: str) -> tuple[go.Figure, str]:
    """Returns the figure and the note on its forecasts, for the export."""
    heading("curve")
    chart, moment = st.container(), None
    # An empty or partial list would pass for a post that few were reposting.
    if not case.partial:
        labels = {hours: duration(hours, language()) for hours in MOMENTS}
        moment = st.select_slider(
            t("cases.curve.moment"), MOMENTS, 1.0, labels.__getitem__, key=f"{key}.moment"
        )
    before, later, basis = None, None, None
    with chart:
        with showing_errors(), st.spinner(t("cases.curve.loading")):
            before, later, basis = _forecasts(case, moment)
        figure = case_curve(case, before, later, language())
        show_chart(figure, f"{key}.curve")
    note = t(f"cases.curve.{basis}") if basis else ""
    (st.warning if basis == "trained" else st.caption)(note)
    if case.bursts:
        st.text("\n".join(burst_lines(case, language())))
    return figure, note
