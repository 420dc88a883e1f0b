"""The report of a period as a workbook: notices, forecast against actual, and time to take down."""

import io
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from statistics import median
from typing import Any
from zoneinfo import ZoneInfo

import xlsxwriter

from appealcast.core.desk.following import standing
from appealcast.core.desk.notices import Notice
from appealcast.core.messages import say

NOTICE_COLUMNS = (
    *("id", "reference", "posted_at", "platform", "text", "stage", "outcome", "closed_at"),
    *("count_hours", "is_final", "reposts", "low", "mid", "high", "in_range", "standing"),
    *("copies", "copies_up", "hours_to_take_down", "simulated"),
)
COPY_COLUMNS = ("id", "link", "holder", "closed_at", "due_at", "removed_at", "hours_to_take_down", "is_late")
SUMMARY_ROWS = (
    *("first_day", "last_day", "time_zone", "posted", "closed", "compared", "inside"),
    *("median_forecast", "median_reposts", "median_take_down", "late"),
)
SHEETS = ("summary", "notices", "copies")
_WIDTHS = {
    "figure": 55,
    "value": 18,
    "text": 60,
    "link": 45,
    "posted_at": 17,
    "closed_at": 17,
    "due_at": 17,
    "removed_at": 17,
}

Row = dict[str, Any]


def _hours(start: datetime | None, end: datetime | None) -> float | None:
    return round(max(0, end.timestamp() - start.timestamp()) / 3600, 1) if start and end else None


def copy_rows(notice: Notice, language: str, now: datetime) -> list[Row]:
    return [
        {
            "id": notice.id,
            "link": copy.link,
            "holder": say("desk.own" if copy.is_own else "desk.partner", language),
            "closed_at": notice.closed_at,
            "due_at": notice.due_at,
            "removed_at": copy.removed_at,
            "hours_to_take_down": _hours(notice.closed_at, copy.removed_at),
            "is_late": notice.due_at and (copy.removed_at or now) > notice.due_at,
        }
        for copy in notice.copies
    ]


def notice_row(notice: Notice, language: str) -> Row:
    removals = [copy.removed_at for copy in notice.copies if copy.removed_at]
    all_down = max(removals) if removals and len(removals) == len(notice.copies) else None
    row = {
        "id": notice.id,
        "reference": notice.reference,
        "posted_at": notice.posted_at,
        "platform": notice.draft.platform,
        "text": say("desk.erased_title", language) if notice.erased_at else notice.draft.text,
        "stage": say(f"desk.stage.{notice.stage}", language),
        "outcome": notice.outcome and say(f"drafting.outcome.{notice.outcome}", language),
        "closed_at": notice.closed_at,
        "copies": len(notice.copies),
        "copies_up": len(notice.copies) - len(removals),
        "hours_to_take_down": _hours(notice.closed_at, all_down),
        "simulated": notice.simulated,
    }
    count = notice.result
    if count:
        row |= {"count_hours": round(count.hours, 1), "is_final": count.is_final, "reposts": count.reposts}
    if notice.forecast:
        # For the age of the count, so that like is compared with like.
        low, mid, high = map(round, notice.forecast.at(count.hours) if count else notice.forecast.at())
        row |= {"low": low, "mid": mid, "high": high}
        if count:
            row["in_range"] = low <= count.reposts <= high
            row["standing"] = say(f"desk.standing.{standing(notice.forecast, count)}", language)
    return row


def _summary(notices: list[Row], copies: list[Row]) -> Row:
    def middle(rows: list[Row], column: str) -> float | None:
        known = [row[column] for row in rows if row[column] is not None]
        return median(known) if known else None

    compared = [row for row in notices if "in_range" in row]
    return {
        "compared": len(compared),
        "inside": sum(row["in_range"] for row in compared),
        "median_forecast": middle(compared, "mid"),
        "median_reposts": middle(compared, "reposts"),
        "median_take_down": middle(copies, "hours_to_take_down"),
        "late": sum(bool(row["is_late"]) for row in copies),
    }


def period_report(
    notices: Iterable[Notice], first: date, last: date, zone: str, language: str, now: datetime
) -> bytes:
    """The notices that were posted or closed from the first day to the last, both included."""

    def within(moment: datetime | None) -> bool:
        return moment is not None and first <= moment.astimezone(ZoneInfo(zone)).date() <= last

    chosen = [notice for notice in notices if within(notice.posted_at) or within(notice.closed_at)]
    chosen.sort(key=lambda notice: notice.draft.posted_at)
    rows = [notice_row(notice, language) for notice in chosen]
    copies = [row for notice in chosen for row in copy_rows(notice, language, now)]
    summary = _summary(rows, copies) | {
        "first_day": first.isoformat(),
        "last_day": last.isoformat(),
        "time_zone": zone,
        "posted": sum(within(notice.posted_at) for notice in chosen),
        "closed": sum(within(notice.closed_at) for notice in chosen),
    }
    banner = say("desk.report.simulated", language) if any(notice.simulated for notice in chosen) else None
    with _Workbook(file := io.BytesIO(), zone, language, banner) as book:
        lines = [
            {"figure": say(f"desk.report.row.{name}", language), "value": summary[name]}
            for name in SUMMARY_ROWS
        ]
        book.add_table("summary", ("figure", "value"), lines)
        book.add_table("notices", NOTICE_COLUMNS, rows)
        book.add_table("copies", COPY_COLUMNS, copies)
    return file.getvalue()


class _Workbook(xlsxwriter.Workbook):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, zone: str, language: str, banner: str | None) -> None:
        # In memory, so that no notice is left in a temporary file.
        super().__init__(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"})
        self.zone, self.language, self.banner = ZoneInfo(zone), language, banner
        self.as_text = self.add_format({"quote_prefix": True})

    def add_table(self, name: str, columns: Sequence[str], rows: list[Row]) -> None:
        sheet = self.add_worksheet(say(f"desk.report.sheet.{name}", self.language))
        bold = self.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        top = 0
        if self.banner:
            sheet.write_string(0, 0, self.banner, self.add_format({"bold": True, "font_color": "#c4561d"}))
            top = 1
        for x, column in enumerate(columns):
            sheet.write_string(top, x, say(f"desk.report.column.{column}", self.language), bold)
            sheet.set_column(x, x, _WIDTHS.get(column, 14))
            for y, row in enumerate(rows, top + 1):
                self._write(sheet, y, x, row.get(column))
        sheet.freeze_panes(top + 1, 0)

    def _write(self, sheet: Any, y: int, x: int, value: object) -> None:
        if isinstance(value, bool):
            value = say("desk.yes" if value else "desk.no", self.language)
        if isinstance(value, str):
            # Never `write`, which makes a formula of "=..." and a link of an address. The prefix
            # keeps the cell as text even after someone edits it.
            sheet.write_string(y, x, value, self.as_text)
        elif isinstance(value, datetime):
            sheet.write_datetime(y, x, value.astimezone(self.zone).replace(tzinfo=None))
        elif value is not None:
            sheet.write_number(y, x, value)
