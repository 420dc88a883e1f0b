"""The Draft page's two charts: the curve, and why it is where it is."""

from collections.abc import Sequence

from appealcast.core.features.registry import BY_NAME
from appealcast.core.forecast.explanation import Reason
from appealcast.core.forecast.result import Forecast
from appealcast.core.forecast.sentence import rounded
from appealcast.core.messages import say
from appealcast.dashboard.charts.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE_BLUE,
    Sketch,
    as_text,
    sketch,
)
from appealcast.dashboard.charts.timeline import stretched
from appealcast.dashboard.words.cases import duration
from appealcast.dashboard.words.features import label

_TICKS = (0.25, 1, 3, 6, 24, 72, 168)


def curve_figure(forecast: Forecast, language: str) -> Sketch:
    later = [at for at, hour in enumerate(forecast.hours) if hour > forecast.seen_hours]
    hours = [min(forecast.seen_hours, _TICKS[-1]), *(forecast.hours[at] for at in later)]
    low, mid, high = (
        [forecast.seen_reposts, *(curve[at] for at in later)]
        for curve in (forecast.low, forecast.mid, forecast.high)
    )
    x = stretched(hours).tolist()
    hover = [
        say("draft.curve.hover", language, time=duration(hour, language), low=lo, mid=m, high=hi)
        for hour, (lo, m, hi) in zip(
            hours, (map(_count, ends) for ends in zip(low, mid, high, strict=True)), strict=True
        )
    ]
    lines = [
        {
            "key": "range",
            "x": x + x[::-1],
            "y": high + low[::-1],
            "fill": "toself",
            "fillcolor": PALE_BLUE,
            "mode": "none",
        },
        {
            "key": "usual",
            "x": stretched([0, *forecast.hours]).tolist(),
            "y": [0, *forecast.usual],
            "line": {"color": GREY, "dash": "dash"},
        },
        {
            "key": "mid",
            "x": x,
            "y": mid,
            "line": {"color": BLUE, "width": 3},
            "hovertext": hover,
            "hoverinfo": "text",
        },
    ]
    if forecast.seen_hours:
        lines.append(
            {
                "key": "seen",
                "x": x[:1],
                "y": mid[:1],
                "mode": "markers",
                "marker": {"color": ORANGE, "size": 10},
            }
        )
    return sketch(
        220,
        [
            {
                "type": "scatter",
                "mode": "lines",
                "hoverinfo": "skip",
                "name": say(f"draft.curve.{line.pop('key')}", language),
            }
            | line
            for line in lines
        ],
        xaxis={
            "tickvals": stretched(_TICKS).tolist(),
            "ticktext": [duration(tick, language) for tick in _TICKS],
            "range": [0, float(stretched(_TICKS[-1])) * 1.01],
            "fixedrange": True,
        },
        # Whole reposts only, also where the top of the chart is two or three.
        yaxis={
            "title": {"text": say("draft.curve.reposts", language)},
            "range": [0, max(4, high[-1], forecast.usual[-1]) * 1.05],
            "fixedrange": True,
            "nticks": 5,
        },
        legend={"traceorder": "reversed"},
        margin={"r": 28},
        hovermode="x",
    )


def _count(count: float) -> str:
    """With a decimal while it is small, or the steps of a single-digit forecast would all read the same."""
    return (
        f"{max(count, 0):.1f}" if count < 19.95 else f"{rounded(count) if count >= 1000 else round(count):,}"
    )


def _change(step: Reason) -> str:
    """A multiplier that the running counts bear out; from next to nothing, a plain difference."""
    if min(step.before, step.after) < 0.5:
        return f"{max(step.after, 0) - max(step.before, 0):+,.1f}"
    return f"×{step.after / step.before:.2f}"


def reason_label(reason: Reason, language: str) -> str:
    if reason.name not in BY_NAME or reason.value is None:
        return say(f"draft.why.{reason.name}", language)
    feature, name = BY_NAME[reason.name], label(reason.name, language)
    if feature.kind == "category":
        return say(feature.categories[int(reason.value)], language)
    if feature.kind == "flag":
        return say("draft.why.yes" if reason.value else "draft.why.no", language, name=name)
    if reason.name == "length":  # counted on masked text, so the figure is not the officer's own
        return name
    return say("draft.why.value", language, name=name, value=f"{reason.value:,.0f}")


def waterfall_figure(reasons: Sequence[Reason], language: str) -> Sketch:
    usual, *steps = reasons
    total = reasons[-1].after
    starts = [0, *(max(step.before, 0) for step in steps), 0]
    ends = [max(count, 0) for count in (*(reason.after for reason in reasons), total)]
    names = [*(reason_label(reason, language) for reason in reasons), say("draft.why.total", language)]
    notes = [
        _count(usual.after),
        *(f"{_change(step)} → {_count(step.after)}" for step in steps),
        f"<b>{_count(total)}</b>",
    ]
    rows = list(range(len(names)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": rows,
        "base": starts,
        "x": [end - start for start, end in zip(starts, ends, strict=True)],
        "marker": {
            "color": [GREY, *(GREEN if step.after >= step.before else ORANGE for step in steps), BLUE]
        },
        "hoverinfo": "skip",
    }
    labels = {
        "type": "scatter",
        "mode": "text",
        "x": [max(pair) for pair in zip(starts, ends, strict=True)],
        "y": rows,
        "text": [f"  {note}" for note in notes],
        "textposition": "middle right",
        "textfont": {"color": INK},
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    return sketch(
        195,
        [bars, labels],
        xaxis={"visible": False, "range": [0, max(*ends, 1) * 1.02], "fixedrange": True},
        yaxis={
            "tickvals": rows,
            "ticktext": [as_text(name) + " " for name in names],
            "range": [len(rows) - 0.5, -0.5],
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
        margin={"l": 230, "r": 115, "t": 0, "b": 0},
        showlegend=False,
        bargap=0.3,
    )
