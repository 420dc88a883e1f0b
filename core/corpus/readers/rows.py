"""A sheet's rows to one of our tables, with the reason for each row that cannot be taken."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from appealcast.core.corpus.merging import COUNTS
from appealcast.core.corpus.readers import derived, values
from appealcast.core.corpus.readers.layouts import Match, familiarity, recognise, simple
from appealcast.core.corpus.readers.parts import MAX_ROWS, REFUSALS, Note, Options, Part, check_rows, refusals
from appealcast.core.corpus.readers.sheets import Sheet, read_sheets
from appealcast.core.corpus.readers.times import AmbiguousDateError, checked_zone, times
from appealcast.core.corpus.tables import ACCOUNTS, COUNT, FLAG, INTERACTIONS, POSTS, TEXT, TIME, Table
from appealcast.core.messages import InputError

_SAMPLE_ROWS = 300
_TOTAL = r"^(?i:(grand )?totals?|合计|总计)[:：]?$"


def read_table(
    path: Path, table: Table, time_zone: str, *, encoding: str = "utf-8", day_first: bool | None = None
) -> pl.DataFrame:
    """One table from a user's file, row for row. A row that cannot be read is an error that names it."""
    options = Options(workspace_zone=checked_zone(time_zone), encoding=encoding, day_first=day_first)
    problems = []
    for sheet in read_sheets(path, encoding, familiarity):
        try:
            match = recognise(sheet, {})
        except InputError as error:
            problems.append(error)
            continue
        if match.layout.table is table:
            part = read_sheet(sheet, match, path.stem, options)[0]
            if part.refused.height:
                raise part.refusals(1)[0]
            return part.rows.drop("row")
    needed = ", ".join(table.required)
    raise next(iter(problems), InputError("importing.other_table", file=path.name, needed=needed))


def read_sheet(sheet: Sheet, match: Match, file_stem: str, options: Options) -> list[Part]:
    """The sheet's own table, and then the accounts that it names, if any."""
    check_rows(sheet.name, sheet.cells.height - match.first_row, MAX_ROWS[match.layout.table.name])
    reader = _Reader(sheet, _best_header(sheet, match, options), options)
    frame, table = reader.read(), match.layout.table
    notes = reader.notes
    if reader.match is not match:
        notes.append(Note("header_mended"))
    own_account = None
    if table is POSTS:
        frame = derived.post_columns(frame)
        notes += _post_notes(frame)
        if "account_id" not in frame.columns or frame["account_id"].has_nulls():
            own_account = options.account or file_stem
        given = {
            "account_id": pl.lit(own_account, TEXT),
            "platform": pl.lit(match.layout.platform, TEXT),
            "counted_at": pl.max_horizontal("posted_at", pl.lit(options.counted_at).cast(TIME))
            if options.counted_at
            else pl.lit(None, TIME),
        }
        frame = frame.with_columns(
            pl.coalesce(pl.col(f"^{name}$"), value).alias(name) for name, value in given.items()
        )
    elif table is INTERACTIONS:
        frame = derived.interaction_columns(frame)

    part = replace(
        Part.of(sheet.name, match.layout.name, table, frame),
        refused=reader.refused(),
        notes=notes,
        header=match.header,
        columns={ours: reader.match.header[at] for ours, at in reader.match.positions.items()},
        own_account=own_account,
    )
    if match.layout.is_export and options.counted_at is None:
        part.counted_after = frame.select(pl.col("posted_at").max()).item()
    if "account_name" not in frame.columns:
        return [part]
    pages = frame.select("account_id", name="account_name", verification=pl.lit("institution"))
    return [
        part,
        Part.of(sheet.name, match.layout.name, ACCOUNTS, pages.unique("account_id", maintain_order=True)),
    ]


def _best_header(sheet: Sheet, match: Match, options: Options) -> Match:
    """The header as written, unless putting a lost name back makes more of the rows readable."""
    mended = list(match.mended()) if sheet.header is None else []
    if not mended:
        return match
    sample = replace(sheet, cells=sheet.cells.head(match.first_row + _SAMPLE_ROWS))

    def faults(candidate: Match) -> int:
        reader = _Reader(sample, candidate, replace(options, day_first=True))
        reader.read()
        # A cell that the header has no counterpart of is a fault even where it is empty.
        past_header = sample.cells.slice(match.first_row - 1).get_columns()[_named_width(candidate) :]
        overhangs = any(cells[0] is None and cells.count() for cells in past_header)
        return reader.refused().height + overhangs

    return min([match, *mended], key=faults)


class _Reader:
    """Reads the matched columns of a sheet, collecting refusals and notes on the way."""

    def __init__(self, sheet: Sheet, match: Match, options: Options) -> None:
        self.sheet, self.match, self.options = sheet, match, options
        self.layout = match.layout
        self.zone = options.time_zone or self.layout.time_zone or options.workspace_zone
        self.notes: list[Note] = []
        self._refusals = [REFUSALS.to_frame()]
        self._positions = match.positions
        self._body = _body(sheet, match)
        self._numbers = self._body.drop_in_place("row")

    def refused(self) -> pl.DataFrame:
        """The first fault of each row that has one."""
        return pl.concat(self._refusals).unique("row", keep="first").sort("row")

    def read(self) -> pl.DataFrame:
        self._check_header()
        for spare in self._body.get_columns()[_named_width(self.match) :]:
            self._refuse(~_is_blank(spare), "too_many_cells", "", spare)
        cells = pl.DataFrame({ours: self._cells(ours, at) for ours, at in self._positions.items()})
        from_id = None
        if self.layout.is_export and "post_id" in cells.columns:
            cells = cells.with_columns(derived.mended_ids(cells, self.layout.platform))
            from_id = derived.id_times(cells["post_id"], self.layout.platform)

        frame = pl.DataFrame({"row": self._numbers})
        for column in cells:
            reason, (read, wrong) = self._read_column(column, from_id)
            theirs = self.match.header[self._positions[column.name]]
            self._refuse(wrong, reason, theirs, column)
            supplied = (self.layout.table, column.name) == (POSTS, "account_id") and self.options.account
            if column.name in self.layout.table.required and column.name != "text" and not supplied:
                self._refuse(read.is_null(), "missing", theirs, column)
            frame = frame.with_columns(read.alias(column.name))
        if self.layout.table is ACCOUNTS:
            # The other tables refuse a line of totals for having no time.
            first = self._body.to_series(0).cast(pl.String)
            self._refuse(first.str.contains(_TOTAL).fill_null(False), "total", self.match.header[0], first)
        refused = self.refused()["row"]
        return frame.filter(~pl.col("row").is_in(refused.implode())) if len(refused) else frame

    def _check_header(self) -> None:
        names = [simple(name) for name in self.match.header]
        for at in self._positions.values():
            if names.count(names[at]) > 1:
                raise InputError("importing.column_twice", file=self.sheet.name, column=self.match.header[at])
        unused = [
            name for at, name in enumerate(self.match.header) if name and at not in self._positions.values()
        ]
        if unused and not (self.layout.is_export and set(COUNTS) <= set(self._positions)):
            self.notes.append(Note("unused_columns", {"columns": ", ".join(unused)}))

    def _cells(self, ours: str, at: int) -> pl.Series:
        if at >= self._body.width:
            return pl.Series(ours, dtype=pl.String).extend_constant(None, self._body.height)
        cells = self._body.to_series(at)
        if cells.dtype.is_nested() or cells.dtype in (pl.Binary, pl.Duration):
            raise InputError("importing.column_type", file=self.sheet.name, column=self.match.header[at])
        keeps_type = cells.dtype in (pl.Datetime, pl.Date) and self.layout.table.columns.get(ours) == TIME
        return cells if keeps_type else cells.cast(pl.String)

    def _read_column(self, cells: pl.Series, from_id: pl.Series | None) -> tuple[str, values.Read]:
        dtype = self.layout.table.columns.get(cells.name)
        if dtype == TIME:
            return "time", self._read_times(cells, from_id if cells.name == "posted_at" else None)
        if dtype == COUNT:
            return "count", values.counts(cells)
        if dtype == FLAG or cells.name == "is_original":
            return "flag", values.flags(cells)
        if cells.name.endswith("_id"):
            return "id", values.ids(cells)
        if cells.name in values.CHOICES | values.SPELLINGS:
            return "choice", values.choices(cells, cells.name)
        return "text", values.texts(cells)

    def _read_times(self, cells: pl.Series, from_id: pl.Series | None) -> values.Read:
        day_first = self.layout.day_first if self.options.day_first is None else self.options.day_first
        try:
            read = times(cells, self.zone, day_first, from_id)
        except AmbiguousDateError as error:
            row, value = self._numbers[error.position], cells[error.position]
            raise InputError(
                "importing.ambiguous_date", file=self.sheet.name, row=row, value=value
            ) from error
        note = Note("zone_assumed", {"zone": self.zone})
        if read.zone_assumed and note not in self.notes:
            self.notes.append(note)
        if from_id is None:
            return read.values, read.wrong
        moments = derived.with_time_of_day(read.values, from_id, self.zone)
        if count := (moments != read.values).sum():
            self.notes.append(Note("time_from_id", {"count": count}))
        return moments, read.wrong

    def _refuse(self, wrong: pl.Series, reason: str, column: str, cells: pl.Series) -> None:
        if wrong.any():
            self._refusals.append(refusals(self._numbers, wrong, reason, column, cells))


def _named_width(match: Match) -> int:
    return max(at for at, name in enumerate(match.header, 1) if name)


def _is_blank(cells: pl.Series) -> pl.Series:
    if cells.dtype != pl.String:
        return cells.is_null()
    return ~cells.str.contains(r"\S").fill_null(False)


def _body(sheet: Sheet, match: Match) -> pl.DataFrame:
    """The numbered rows under the header, less blank rows and repeats of the header."""
    cells = sheet.cells.select(pl.nth(at).alias(str(at)) for at in range(sheet.cells.width))
    body = cells.with_row_index("row", 1).select(*cells.columns, "row").slice(match.first_row)
    # One column picks out the few rows worth a closer look.
    at = min(match.positions.values())
    probe = body.to_series(at)
    is_header = pl.lit(False)
    suspect = _is_blank(probe)
    if sheet.header is None:
        written = sheet.cells.row(match.first_row - 1)[at] or ""
        is_header = pl.nth(at).str.strip_chars_start("\ufeff") == written
        suspect |= probe.str.ends_with(written).fill_null(False)
    suspects = body.filter(suspect)
    is_empty = pl.all_horizontal(pl.lit(_is_blank(suspects[name])) for name in cells.columns)
    dropped = suspects.filter(is_empty | is_header)["row"]
    return body.filter(~pl.col("row").is_in(dropped.implode())) if len(dropped) else body


def _post_notes(posts: pl.DataFrame) -> list[Note]:
    reposted = pl.any_horizontal(False, ~pl.col("^is_original$"), pl.col("^repost_of$").is_not_null())
    capped = pl.any_horizontal(False, pl.col(f"^({'|'.join(COUNTS)})$") == 1_000_000)
    found = posts.select(reposts_of_others=reposted.sum(), capped=capped.sum()).row(0, named=True)
    return [Note(key, {"count": count}) for key, count in found.items() if count]
