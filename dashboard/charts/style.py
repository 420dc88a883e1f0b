"""The colours and layout that every chart shares."""

from collections.abc import Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

BLUE, PALE_BLUE = "#1d4f91", "rgba(29, 79, 145, 0.15)"
GREEN, PALE_GREEN = "#1b7f5c", "rgba(27, 127, 92, 0.15)"
ORANGE, GREY, INK = "#c4561d", "#7a8494", "#1b2430"
# Okabe and Ito's palette, which stays distinct under colour blindness.
SERIES = (BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c7a00", GREY)


_AXIS = {"gridcolor": "#e6eaf0", "zerolinecolor": "#cfd6e0", "automargin": True}
_LAYOUT: dict[str, Any] = {
    "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
    "font": {"family": "Source Sans, sans-serif", "size": 13, "color": INK},
    "colorway": SERIES,
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    "xaxis": _AXIS,
    "yaxis": _AXIS,
}
Sketch = dict[str, Any]  # a figure as plain data


def as_text(text: str) -> str:
    """Plotly renders tags in labels, and reads only these three entities back."""
    return escape(text, quote=False)


def sketch(height: int, traces: Sequence[dict[str, Any]] = (), **layout: Any) -> Sketch:
    """For charts redrawn at each keystroke, where Plotly's checking would take longer than the forecast."""
    merged = {name: _LAYOUT[name] | value if name in _LAYOUT else value for name, value in layout.items()}
    return {"data": list(traces), "layout": _LAYOUT | merged | {"height": height}}


def new_figure(height: int = 300) -> go.Figure:
    return go.Figure(sketch(height, template="none"))
