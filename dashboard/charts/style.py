"""The colours and layout that every chart shares."""

import plotly.graph_objects as go

BLUE, PALE_BLUE = "#1d4f91", "rgba(29, 79, 145, 0.15)"
GREEN, ORANGE, GREY, INK = "#1b7f5c", "#c4561d", "#7a8494", "#1b2430"
# Okabe and Ito's palette, which stays distinct under colour blindness.
SERIES = (BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c7a00", GREY)


def new_figure(height: int = 300) -> go.Figure:
    axis = {"gridcolor": "#e6eaf0", "zerolinecolor": "#cfd6e0", "automargin": True}
    return go.Figure(
        layout={
            "template": "none",
            "height": height,
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "font": {"family": "Source Sans, sans-serif", "size": 13, "color": INK},
            "colorway": SERIES,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "xaxis": axis,
            "yaxis": axis,
        }
    )
