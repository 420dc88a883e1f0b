"""The charts of the Draft page's advice."""

from collections.abc import Mapping

import plotly.graph_objects as go

from appealcast.core.features.registry import PERIODS
from appealcast.core.forecast.advice.timing import Slot, Timing
from appealcast.core.forecast.result import Forecast
from appealcast.core.messages import say
from appealcast.dashboard.charts.style import INK, SERIES, new_figure
from appealcast.dashboard.charts.timeline import add_forecast, time_figure
from appealcast.dashboard.words.advice import percent, slot_name, span_of, weekday_name

_LEAST_SCALE = 0.5  # in log2, so that trifles do not take the deepest colours


def heat_map(week: Timing, language: str) -> go.Figure:
    """Weekdays across, from today, and times of day down. Only gaps larger than the noise are marked."""
    days = [(week.now.weekday() + offset) % 7 + 1 for offset in range(7)]
    slots = {(slot.period, slot.at.isoweekday()): slot for slot in week.slots}
    grid = [[slots[period, day] for day in days] for period in PERIODS]
    scale = max(_LEAST_SCALE, *(abs(slot.gap.effect) for slot in week.slots))

    def figure_of(slot: Slot) -> str:
        if slot.at == week.now:
            return f"<b>{say('advice.when.this_period', language)}</b>"
        return "·" if slot.gap.verdict == "unclear" else percent(slot.gap.factors[1])

    def details(slot: Slot) -> str:
        change = f"{percent(slot.gap.factors[1])} ({span_of(slot.gap, language)})"
        return f"{slot.at:%m-%d} {slot_name(slot, language)}: {change}"

    figure = new_figure(230)
    figure.add_heatmap(
        x=[weekday_name(day, language) for day in days],
        y=[f"{row[1].at:%H:%M}" for row in grid],
        z=[[0 if slot.gap.verdict == "unclear" else slot.gap.effect for slot in row] for row in grid],
        text=[[figure_of(slot) for slot in row] for row in grid],
        hovertext=[[details(slot) for slot in row] for row in grid],
        texttemplate="%{text}",
        textfont={"color": INK, "size": 13},
        hoverinfo="text",
        colorscale=[(0, "#eaa77c"), (0.5, "#f3f5f9"), (1, "#7fa9dc")],
        zmin=-scale,
        zmax=scale,
        showscale=False,
        xgap=2,
        ygap=2,
    )
    figure.update_xaxes(side="top", showgrid=False, fixedrange=True)
    return figure.update_yaxes(type="category", autorange="reversed", showgrid=False, fixedrange=True)


def curves(forecasts: Mapping[str, Forecast], language: str) -> go.Figure:
    """Medians, with only the first draft's range: four bands would hide each other."""
    figure = time_figure(max(forecast.hours[-1] for forecast in forecasts.values()), language, 260)
    for index, (name, forecast) in enumerate(forecasts.items()):
        add_forecast(figure, forecast, name, (SERIES[index], "rgba(122, 132, 148, 0.12)"), language)
    figure.data = [trace for index, trace in enumerate(figure.data) if index == 0 or not trace.fill]
    return figure.update_traces(line_dash="solid")
