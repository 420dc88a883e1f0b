"""The desk that all visitors share, and who is at it."""

from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

import streamlit as st

from appealcast.core.desk.store import Desk
from appealcast.dashboard import resources


@cache
def _desk(folder: Path) -> Desk:
    return Desk(folder)


def desk() -> Desk:
    return _desk(resources.workspace().folder)


def user() -> str | None:
    """None where nobody signs in."""
    if not st.user.get("is_logged_in"):
        return None
    return str(st.user.get("email") or st.user["sub"]).lower()


def zone() -> str:
    return resources.workspace().manifest().time_zone


def now() -> datetime:
    return datetime.now(UTC)


def on_clock(moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(zone()))


def local(moment: datetime) -> str:
    return f"{on_clock(moment):%Y-%m-%d %H:%M}"


def moment_input(label: str, key: str) -> datetime | None:
    """A time on the workspace's clock. Left empty, it is for the caller to take as now."""
    typed = st.datetime_input(f"{label} ({zone()})", None, key=key, step=60, format="YYYY-MM-DD")
    return typed and typed.replace(tzinfo=ZoneInfo(zone()))
