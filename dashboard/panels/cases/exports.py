"""Download a case or the account network."""

from collections.abc import Callable

import streamlit as st

from appealcast.core.cascades.exports import Graph, to_csv, to_gexf
from appealcast.dashboard.language import t


def offer_exports(
    name: str, page: Callable[[], bytes], graph: Callable[[], Graph] | None, simulated: bool, key: str
) -> None:
    """Each file is made when its button is pressed."""
    files = {"html": (page, "text/html")}
    if graph:
        files["gexf"] = (lambda: to_gexf(graph(), simulated), "application/gexf+xml")
        files["csv"] = (lambda: to_csv(graph(), simulated), "text/csv")
    with st.popover(t("cases.export.title"), key=f"{key}.export"):
        for suffix, (make, mime) in files.items():
            file_name = f"{'simulated-' * simulated}{name}.{suffix}"
            st.download_button(
                t(f"cases.export.{suffix}"),
                make,
                file_name,
                mime,
                f"{key}.{suffix}",
                on_click="ignore",
                width="stretch",
            )
        st.caption(t("cases.privacy"))
