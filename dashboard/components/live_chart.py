"""A Plotly chart that changes in place. `st.plotly_chart` is rebuilt on each change, and flashes."""

from typing import Any

from appealcast.dashboard.charts.style import Sketch
from appealcast.dashboard.components.loading import component


def live_chart(
    figure: Sketch | None, key: str, description: str = "", *, grows: bool = False, clickable: bool = False
) -> Any:
    """With no figure it only fetches Plotly, so that the first chart does not wait for that.

    If it `grows`, it is taller on a tall screen. If `clickable`, it returns a clicked point's `customdata`.
    """
    data = {"figure": figure, "description": description, "grows": grows, "clickable": clickable}
    if clickable:
        return component("live_chart")(key=key, data=data, on_clicked_change=lambda: None).clicked
    component("live_chart")(key=key, data=data)
    return None
