"""Download the report of a period."""

from collections.abc import Sequence
from datetime import timedelta

import streamlit as st

from appealcast.core.desk.notices import Notice
from appealcast.core.desk.report import period_report
from appealcast.dashboard.desk_state import now, on_clock, zone
from appealcast.dashboard.language import language, t

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def show_report(notices: Sequence[Notice]) -> None:
    clock, spoken = zone(), language()
    today = on_clock(now()).date()
    first = st.date_input(
        t("desk.report.row.first_day"), today - timedelta(days=30), format="YYYY-MM-DD", key="report.first"
    )
    last = st.date_input(t("desk.report.row.last_day"), today, format="YYYY-MM-DD", key="report.last")
    st.caption(t("desk.report.about"))
    st.download_button(
        t("desk.report.download"),
        lambda: period_report(notices, min(first, last), max(first, last), clock, spoken, now()),
        f"notices-{first}-to-{last}.xlsx",
        _XLSX,
        on_click="ignore",
    )
