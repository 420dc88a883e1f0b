"""Components whose script and style lie beside their module."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st


@st.cache_resource(show_spinner=False)
def component(name: str) -> Callable[..., Any]:
    script, style = (Path(__file__).with_name(f"{name}.{ending}") for ending in ("js", "css"))
    return st.components.v2.component(
        name,
        js=script.read_text(encoding="utf-8"),
        css=style.read_text(encoding="utf-8") if style.exists() else None,
        isolate_styles=False,  # Plotly styles its charts from the document's head
    )
