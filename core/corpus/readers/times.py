"""Dates and times as people write them, to UTC."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import polars as pl

from appealcast.core.corpus.readers.values import UNKNOWN
from appealcast.core.corpus.tables import TIME
from appealcast.core.messages import InputError

EARLIEST, LATEST = datetime(1850, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)
_LOCAL = pl.Datetime("ms")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_FILLER = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(星期|周).|\bat\b|(?<=\d)(st|nd|rd|th|t)\b")
_CLOCK = (
    r"(?<early>上午|下午)?\s*(?<hour>[0-9]{1,2})[:时](?<minute>[0-9]{2})"
    r"(?:[:分](?<second>[0-9]{2}(?:[.,][0-9]+)?))?[分秒]?"
    r"\s*(?<late>[ap]\.?m\.?)?\s*(?<utc>z|utc|gmt)?\s*"
    r"(?:(?<sign>[+-])(?<offset>[0-9]{1,2}(?::?[0-9]{2})?))?"
)
_EXCEL_DAY_OF_1970 = 25_569


class AmbiguousDateError(Exception):
    """A date such as 01/02/2024, in a column where nothing says which is the month."""

    def __init__(self, position: int) -> None:
        self.position = position


@dataclass(frozen=True)
class Times:
    values: pl.Series
    wrong: pl.Series
    zone_assumed: bool


def checked_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise InputError("importing.unknown_zone", zone=name) from error


def times(cells: pl.Series, zone: str, day_first: bool | None = None, near: pl.Series | None = None) -> Times:
    """Read a column. `near` holds times known from elsewhere, which can settle the order of day and month."""
    stamps: pl.DataFrame | None
    if isinstance(cells.dtype, pl.Datetime) and cells.dtype.time_zone:
        stamps = pl.DataFrame({"stated": cells.dt.convert_time_zone("UTC").cast(TIME)})
    elif isinstance(cells.dtype, pl.Datetime | pl.Date):
        stamps = pl.DataFrame({"local": cells.cast(_LOCAL)})
    else:
        stamps = _standard(cells)
    if stamps is None:
        cells = cells.str.normalize("NFKC").str.strip_chars().str.to_lowercase()
        cells = cells.set(cells.is_in(UNKNOWN).fill_null(False), None)
        stamps = _free_form(cells, day_first, near)

    candidates = [pl.col("stated")] if "stated" in stamps.columns else []
    zone_assumed = "local" in stamps.columns and stamps["local"].count() > 0
    if "local" in stamps.columns:
        local = pl.col("local").dt.replace_time_zone(zone, ambiguous="earliest", non_existent="null")
        candidates.append(local.dt.convert_time_zone("UTC"))
    moment = pl.coalesce(candidates).alias("moment")
    sane = pl.when(pl.col("moment").is_between(EARLIEST, LATEST)).then("moment")
    values = stamps.select(moment).select(sane).to_series()
    return Times(values, cells.is_not_null() & values.is_null(), zone_assumed)


def _standard(cells: pl.Series) -> pl.DataFrame | None:
    """The quick way, for a column that a program wrote in one ISO 8601 form, or as Unix times."""
    first = str(cells.drop_nulls().first())
    if re.fullmatch(r"\d{9,19}(\.\d+)?", first):
        name, parsed = (
            "stated",
            pl.select(
                _as_time(_unix_seconds(pl.lit(cells).cast(pl.Float64, strict=False)), TIME)
            ).to_series(),
        )
    elif iso := re.fullmatch(r"\d{4}-\d\d-\d\d([T ])\d\d:\d\d(:[\d.]+)?(Z|[+-][\d:]+)?", first):
        pattern = f"%Y-%m-%d{iso[1]}%H:%M" + (":%S%.f" if iso[2] else "") + ("%#z" if iso[3] else "")
        name, parsed = (
            "stated" if iso[3] else "local",
            cells.str.to_datetime(pattern, time_unit="ms", strict=False, cache=False),
        )
    else:
        return None
    return parsed.to_frame(name) if parsed.count() == cells.count() else None


def _unix_seconds(number: pl.Expr) -> pl.Expr:
    """The size of the number tells seconds from milliseconds and finer units."""
    units = (1, 1e3, 1e6, 1e9)
    return pl.coalesce(
        pl.when(number.is_between(1e8 * unit, 1e10 * unit)).then(number / unit) for unit in units
    )


def _as_time(seconds: pl.Expr, dtype: pl.DataType) -> pl.Expr:
    return (seconds * 1000).round().cast(pl.Int64).cast(dtype)


def _free_form(cells: pl.Series, day_first: bool | None, near: pl.Series | None) -> pl.DataFrame:
    """The clock is read by pattern. What is left is the day, of which even a long file has few."""
    cell = pl.col("cell")
    is_number = cell.str.contains(r"^\d+([.,]\d+)?(e\+?\d+)?$") & ~cell.str.contains(r"^(19|20)\d{6}$")
    pieces = pl.DataFrame({"cell": cells}).select(
        cell.str.extract_groups(_CLOCK).struct.unnest(),
        number=pl.when(is_number).then(cell.str.replace(",", ".").cast(pl.Float64, strict=False)),
        day=pl.when(~is_number).then(cell.str.replace(_CLOCK, " ")),
    )
    days = _unless_year_may_lead(pieces["day"].drop_nulls().unique().to_list())

    def read_days(day_first: bool) -> pl.Series:
        found = pl.Series([_day(text, day_first) for text in days], dtype=pl.Date)
        return (
            pieces["day"].replace_strict(pl.Series(days, dtype=pl.String), found, default=None).cast(pl.Date)
        )

    day = _settle(read_days(True), read_days(False), day_first, near)

    half = pl.coalesce("late", "early")
    hour, minute = pl.col("hour").cast(pl.Int64), pl.col("minute").cast(pl.Int64)
    second = pl.col("second").str.replace(",", ".").cast(pl.Float64).fill_null(0)
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * half.str.contains("p|下"))
    valid = pl.when((hour < 24) & (minute < 60) & (second < 61)).then(hour * 3600 + minute * 60 + second)
    clock = pl.when(pl.col("hour").is_null()).then(0).otherwise(valid)
    digits = pl.col("offset").str.replace(":", "")
    hhmm = digits.cast(pl.Int64) * pl.when(digits.str.len_chars() > 2).then(1).otherwise(100)
    ahead = (hhmm // 100 * 3600 + hhmm % 100 * 60) * pl.when(pl.col("sign") == "-").then(-1).otherwise(1)
    ahead = pl.coalesce(ahead, pl.when(pl.col("utc").is_not_null()).then(0))
    wall = pl.lit(day).cast(pl.Int64) * 86_400 + clock

    number = pl.col("number")
    # A small number is a spreadsheet's count of days.
    serial = pl.when(number.is_between(20_000, 80_000)).then(((number - _EXCEL_DAY_OF_1970) * 86_400).round())
    return pieces.select(
        stated=_as_time(pl.coalesce(wall - ahead, _unix_seconds(number)), TIME),
        local=_as_time(pl.coalesce(pl.when(ahead.is_null()).then(wall), serial), _LOCAL),
    )


def _settle(
    day_first: pl.Series, month_first: pl.Series, told: bool | None, near: pl.Series | None
) -> pl.Series:
    """One order holds for a whole column: the one that reads more of its dates."""
    differ = day_first.ne_missing(month_first)
    if not differ.any():
        return day_first
    if day_first.count() != month_first.count():
        return max(day_first, month_first, key=pl.Series.count)
    if near is not None:
        hits = [
            int(((days - near.dt.date()).dt.total_days().abs() <= 1).sum())
            for days in (day_first, month_first)
        ]
        told = hits[0] > hits[1] if hits[0] != hits[1] else told
    if told is None:
        raise AmbiguousDateError(differ.arg_true()[0])
    return day_first if told else month_first


def _unless_year_may_lead(days: list[str]) -> list[str]:
    """24-03-14 is read with the year last, but not where the last number is the one that varies most."""
    short = {
        day: found.groups() for day in days if (found := re.fullmatch(r"\s*(\d\d)\W(\d\d?)\W(\d\d)\s*", day))
    }
    first, middle, last = (len({numbers[at] for numbers in short.values()}) for at in range(3))
    return [day for day in days if day not in short] if last > max(first, middle) else days


def _day(text: str, day_first: bool) -> date | None:
    text = _FILLER.sub(" ", text).strip(" ,")
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    words = re.findall(r"\d+|[^\d\s,./年月日号-]+", text, re.ASCII)
    numbers = [word for word in words if word.isascii() and word.isdigit() and len(word) <= 4]
    named = [_MONTHS.index(word[:3]) + 1 for word in words if word[:3] in _MONTHS]
    if len(words) != 3 or len(numbers) + len(named) != 3 or len(named) > 1:
        return None
    year_leads = len(numbers[0]) == 4 or "年" in text
    written = numbers.pop(0 if year_leads else -1)
    year = int(written) + (0 if len(written) != 2 else 2000 if written < "70" else 1900)
    if named:
        return _date(year, [named[0], int(numbers[0])])
    # Nobody writes the month first with points: 01.02.2024 is in February.
    swapped = not year_leads and (day_first or "." in text)
    return _date(year, map(int, reversed(numbers) if swapped else numbers))


def _date(year: int, month_and_day: Iterable[int]) -> date | None:
    try:
        return date(year, *month_and_day)
    except ValueError:
        return None
