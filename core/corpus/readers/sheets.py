"""A CSV, XLSX, JSON Lines or Parquet file as a grid of cells, before anything is known of its meaning."""

import csv
import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Callable
from functools import partial, reduce
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import fastexcel
import polars as pl

from appealcast.core.corpus.readers.layouts import HEAD_ROWS, familiarity
from appealcast.core.corpus.readers.parts import Sheet, check_bytes, check_rows, read_text
from appealcast.core.corpus.tables import TABLES
from appealcast.core.messages import InputError

# Smaller files go through Python's parsers, which name the line at fault and forgive stray quotes.
LARGE_BYTES, _LARGE_LINES = 32_000_000, 200_000
MAX_WORKBOOK_BYTES = 500_000_000  # unpacked
MAX_COLUMNS = 500
MAX_WORKBOOK_CELLS = 50_000_000
_HEAD_LENGTH = 100_000
SEPARATORS = ",\t;|"


def read_sheets(path: Path, encoding: str) -> list[Sheet]:
    check_bytes(path.name, path.stat().st_size)
    # A .json file is read when named, but a folder's are more likely to be settings.
    read = (FORMATS | {".json": _json_lines}).get(path.suffix.lower(), _separated)
    try:
        return read(path, encoding)
    except (pl.exceptions.PolarsError, fastexcel.FastExcelError, zipfile.BadZipFile, UnicodeError) as error:
        if isinstance(error, UnicodeError) or "utf-8" in str(error).lower():
            raise InputError("importing.undecodable", file=path.name, encoding=encoding) from error
        raise InputError("importing.unreadable", file=path.name, cause=str(error).split("\n")[0]) from error


def _is_large(path: Path) -> bool:
    """Also refuses a file with too many lines, which is far quicker to find than its rows are to read."""
    with path.open("rb") as file:
        lines = sum(block.count(b"\n") for block in iter(partial(file.read, 1 << 20), b""))
    check_rows(path.name, lines - 1)
    return path.stat().st_size > LARGE_BYTES or lines > _LARGE_LINES


def _check_width(name: str, width: int) -> None:
    if width > MAX_COLUMNS:
        raise InputError("importing.too_many_columns", file=name, limit=MAX_COLUMNS)


def _parquet(path: Path, _encoding: str) -> list[Sheet]:
    scan = pl.scan_parquet(path, glob=False)
    check_rows(path.name, scan.select(pl.len()).collect().item())
    cells = scan.collect()
    return [Sheet(path.name, cells, tuple(cells.columns))]


def _workbook(path: Path, _encoding: str) -> list[Sheet]:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            check_bytes(path.name, sum(entry.file_size for entry in archive.infolist()), MAX_WORKBOOK_BYTES)
            for name in archive.namelist():
                if name.startswith("xl/worksheets/") and name.endswith(".xml"):
                    _check_extent(path.name, archive.read(name))
    book = fastexcel.read_excel(path)
    sheets = []
    for title in book.sheet_names:
        sheet = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
        if sheet.visible == "visible" and sheet.height:
            _check_width(path.name, sheet.width)
            name = path.name if len(book.sheet_names) == 1 else f"{path.name} [{title}]"
            sheets.append(Sheet(name, sheet.to_polars()))
    return sheets


def _check_extent(name: str, sheet_xml: bytes) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far away would exhaust the memory."""
    far_columns = set(re.findall(rb'<c [^>]*?r="([A-Z]{2,3})\d+"[^>]*(?<!/)>', sheet_xml))
    width = max(
        (reduce(lambda total, sign: total * 26 + sign - 64, letters, 0) for letters in far_columns),
        default=26,
    )
    _check_width(name, width)
    height = max(map(int, re.findall(rb'<row [^>]*?r="(\d+)"', sheet_xml)), default=0)
    if width * height > MAX_WORKBOOK_CELLS:
        raise InputError("importing.too_many_cells", file=name, rows=f"{height:,}", columns=width)


def _separated(path: Path, encoding: str) -> list[Sheet]:
    head = read_text(path, encoding, _HEAD_LENGTH)

    def first_rows(separator: str) -> list[list[str]]:
        return list(islice(csv.reader(io.StringIO(head, newline=""), delimiter=separator), HEAD_ROWS))

    def fit(separator: str) -> tuple[int, int]:
        rows = first_rows(separator)
        same_width = Counter(len(row) for row in rows if len(row) > 1)
        return max(map(familiarity, rows), default=0), max(same_width.values(), default=0)

    separator = max(SEPARATORS, key=fit)
    if _is_large(path):
        # One spare column shows up rows with a cell too many.
        width = max(map(len, first_rows(separator))) + 1
        _check_width(path.name, width)
        cells = pl.read_csv(
            path,
            has_header=False,
            separator=separator,
            schema={str(position): pl.String for position in range(width)},
            missing_columns="insert",
            truncate_ragged_lines=True,
            encoding="utf8" if encoding == "utf-8" else encoding,
            glob=False,
        )
        return [Sheet(path.name, cells)]

    rows: list[list[str]] = []
    lines = io.StringIO(read_text(path, encoding), newline="")
    try:
        rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InputError("importing.broken_quotes", file=path.name, row=len(rows) + 1, cause=error) from error
    _check_width(path.name, max(map(len, rows), default=0))
    columns = [pl.Series(str(at), cells, pl.String) for at, cells in enumerate(zip_longest(*rows))]
    return [Sheet(path.name, pl.DataFrame(columns))]


def _json_lines(path: Path, encoding: str) -> list[Sheet]:
    if _is_large(path):
        first_lines = read_text(path, encoding, _HEAD_LENGTH).split("\n")[:-1]
        keys = dict.fromkeys(key for record in _records(path, first_lines) for key in record)
        # An optional key may first appear far down. Only one table's are asked for: each costs memory.
        table = max(TABLES.values(), key=lambda table: len(keys.keys() & table.columns))
        names = [*keys, *table.columns]
        _check_width(path.name, len(keys))
        cells = pl.read_ndjson(path, schema=dict.fromkeys(names, pl.String))
        cells = cells.select(column for column in cells if column.name in keys or column.count())
        return [Sheet(path.name, cells, tuple(cells.columns))]

    text = read_text(path, encoding)
    is_array = text.lstrip().startswith("[")
    records = _records(path, [text] if is_array else io.StringIO(text, newline=None).readlines())
    header = tuple(dict.fromkeys(key for record in records for key in record))
    _check_width(path.name, len(header))
    columns = [
        pl.Series(str(at), [_as_text(record.get(name)) for record in records], pl.String)
        for at, name in enumerate(header)
    ]
    return [Sheet(path.name, pl.DataFrame(columns), header)]


def _records(path: Path, lines: list[str]) -> list[dict[str, Any]]:
    """One record a line, so that row numbers are line numbers. Numbers stay as they were written."""
    records = []
    for number, line in enumerate(lines, 1):
        try:
            parsed = json.loads(line.strip() or "{}", parse_int=str, parse_float=str, parse_constant=str)
        except (json.JSONDecodeError, RecursionError) as error:
            row = number + getattr(error, "lineno", 1) - 1
            raise InputError("importing.broken_json", file=path.name, row=row) from error
        found = parsed if isinstance(parsed, list) else [parsed]
        if not all(isinstance(record, dict) for record in found):
            raise InputError("importing.broken_json", file=path.name, row=number)
        records += found
    return records


def _as_text(value: object) -> str | None:
    if isinstance(value, str):
        # JSON can hold half an emoji, where a tool cut the text short.
        return value.encode(errors="replace").decode()
    return None if value is None else json.dumps(value)


# The reader for each file ending. Any other file is taken for separated text.
FORMATS: dict[str, Callable[[Path, str], list[Sheet]]] = {
    **dict.fromkeys((".csv", ".tsv"), _separated),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls"), _workbook),
    **dict.fromkeys((".jsonl", ".ndjson"), _json_lines),
    **dict.fromkeys((".parquet", ".pq"), _parquet),
}
