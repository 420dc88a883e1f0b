"""Charts, tables and switches, as the Cases, Features and Track record pages all show them."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
import streamlit as st

from appealcast.dashboard.language import t
from appealcast.dashboard.markup import table


def show_chart(figure: go.Figure, key: str) -> None:
    st.plotly_chart(figure, theme=None, config={"displayModeBar": False}, key=key)


def show_table(rows: Sequence[Mapping[str, str]]) -> None:
    """Cells are raw text. As HTML, because `st.table` runs a Markdown parser for each cell."""
    st.html(table(rows))


def choose(topic: str, options: Sequence[str]) -> str:
    """A switch whose name is `<topic>.title` in the catalogue, and whose options are `<topic>.<option>`."""
    labels = {option: t(f"{topic}.{option}") for option in options}
    return st.segmented_control(
        t(f"{topic}.title"),
        options,
        default=options[0],
        required=True,
        format_func=labels.__getitem__,
        key=topic,
        label_visibility="collapsed",
        persist_state="session",
    )
