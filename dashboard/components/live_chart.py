"""A Plotly chart that changes in place. `st.plotly_chart` is rebuilt on each change, and flashes."""

import json

from appealcast.dashboard.charts.style import Sketch
from appealcast.dashboard.components.loading import component


def live_chart(figure: Sketch | None, key: str, description: str = "") -> None:
    """With no figure it only fetches Plotly, so that the first chart does not wait for that."""
    data = {"figure": json.dumps(figure) if figure else None, "description": description}
    component("live_chart")(key=key, data=data)
