"""A post's time as its readers had it."""

from datetime import date
from functools import cache

import holidays
import polars as pl

WEIBO_ZONE = "Asia/Shanghai"
_HOLIDAY_CALENDARS = {
    ("CN", None): (WEIBO_ZONE, "Asia/Urumqi", "Asia/Chongqing", "PRC"),
    ("HK", None): ("Asia/Hong_Kong",),
    ("MO", None): ("Asia/Macau",),
    ("TW", None): ("Asia/Taipei",),
    ("GB", "ENG"): ("Europe/London",),
    ("US", None): (
        "America/New_York", "America/Detroit", "America/Chicago", "America/Denver", "America/Phoenix",
        "America/Los_Angeles", "America/Anchorage", "Pacific/Honolulu",
    ),
}  # fmt: skip


@cache
def _holidays(zone: str, year: int) -> frozenset[date] | None:
    for (country, part), zones in _HOLIDAY_CALENDARS.items():
        if zone in zones:
            return frozenset(holidays.country_holidays(country, part, years=year))
    return None


def with_local_time(posts: pl.DataFrame, time_zone: str) -> pl.DataFrame:
    """Adds `local_time` and `is_holiday`. Weibo keeps Beijing time wherever the workspace is."""
    on_weibo = posts["platform"].str.to_lowercase().eq_missing("weibo")
    in_beijing, here = (
        posts["posted_at"].dt.convert_time_zone(zone).dt.replace_time_zone(None)
        for zone in (WEIBO_ZONE, time_zone)
    )
    local = in_beijing.zip_with(on_weibo, here)
    is_holiday = [
        None if (days := _holidays(WEIBO_ZONE if weibo else time_zone, day.year)) is None else day in days
        for weibo, day in zip(on_weibo, local.dt.date(), strict=True)
    ]
    return posts.with_columns(local_time=local, is_holiday=pl.Series(is_holiday, dtype=pl.Boolean))
