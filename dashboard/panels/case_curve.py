"""A case's real curve against what the model would have said."""

import plotly.graph_objects as go
import streamlit as st

from appealcast.core.cascades.library import Case
from appealcast.dashboard.case_words import burst_lines
from appealcast.dashboard.charts.cases import case_curve
from appealcast.dashboard.language import language
from appealcast.dashboard.panels.case import heading
from appealcast.dashboard.panels.display import show_chart


def show_curve(case: Case, key: str) -> tuple[go.Figure, list[str]]:
    """Returns the figure and the notes on its forecasts, for the export."""
    heading("curve")
    figure = case_curve(case, None, None, language())
    show_chart(figure, f"{key}.curve")
    if case.bursts:
        st.text("\n".join(burst_lines(case, language())))
    return figure, []
