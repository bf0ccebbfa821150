"""Get the cells out of a delimited text file or a workbook. Rows keep a spreadsheet's numbers."""

from __future__ import annotations

import csv
import io
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from .cells import shown_marks
from .layout import Rows

MAX_BYTES = 500_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 5_000
TOP_ROWS = 200  # the table must start within these
WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
SEPARATORS = "\t;|,"  # a tie goes to the earlier, since commas also turn up inside numbers


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"it holds {size / 1e6:,.0f} MB of data, and the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save fewer rows or columns."
        )


def check_shape(n_rows: int, n_columns: int) -> None:
    if n_columns > MAX_COLUMNS or n_rows * n_columns > MAX_CELLS:
        raise ValueError(
            f"it has {n_columns:,} columns and at least {n_rows:,} rows. The limits are "
            f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
        )


def stripped(rows: Iterable[list[Any]]) -> Rows:
    return [[cell.strip() if isinstance(cell, str) else cell for cell in row] for row in rows]


class TextFile:
    """A CSV or TSV file. `top` holds its first rows, as text."""

    def __init__(self, path: Path, encoding: str) -> None:
        check_bytes(path.stat().st_size)
        try:
            self.content = path.read_text(encoding).removeprefix("\ufeff").encode()
        except UnicodeError:
            raise ValueError(
                f"it is not {encoding} text. Save it as 'CSV UTF-8' or .xlsx, or name its "
                "encoding: encoding='cp1252' for Excel's plain CSV in western Europe and the "
                "Americas, encoding='utf-16' for Excel's 'Unicode Text'."
            ) from None
        if b"\0" in self.content:
            raise ValueError("it holds NUL characters, so is not plain text. Save it as CSV UTF-8.")
        self.separator = max(SEPARATORS, key=self.regular_rows)
        # Whoever writes commas between columns writes points in decimals.
        self.usual_mark = "." if self.separator == "," else None
        self.widths = np.fromiter(map(len, self.checked_rows()), dtype=np.int32)
        check_shape(len(self.widths), int(self.widths.max(initial=0)))
        self.top = stripped(islice(self.checked_rows(), TOP_ROWS))
        self.parsed_mark: str | None = None

    def reader(self, separator: str, strict: bool = False) -> Any:
        lines = io.TextIOWrapper(io.BytesIO(self.content), "utf-8", newline="")
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    def regular_rows(self, separator: str) -> int:
        """How many of the first rows this separator cuts into the same number of cells."""
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            rows = islice(self.reader(separator), TOP_ROWS)
            widths.update(len(row) for row in rows if len(row) > 1)
        return max(widths.values(), default=0)

    def checked_rows(self) -> Iterator[list[str]]:
        reader, lines_read = self.reader(self.separator, strict=True), 0
        try:
            for row in reader:
                yield row
                lines_read = reader.line_num
        except csv.Error as error:
            raise ValueError(
                f"line {lines_read + 1} has a stray quotation mark or an overlong cell ({error})."
            ) from None

    def rows_from(self, start: int, as_text: Collection[int], decimal: str | None) -> pd.DataFrame:
        """Columns that plainly hold decimals come as floats, and the rest as categories of text."""
        marks = {}
        for j in set(range(self.widths.max())) - set(as_text):
            cells = (row[j] for row in self.top[start : start + 20] if j < len(row))
            marks[j] = set(shown_marks(cells))
        commonest = max(".,", key=lambda mark: sum(shown == {mark} for shown in marks.values()))
        mark = decimal or commonest
        decimals = [j for j, shown in marks.items() if shown == {mark}]

        reader, stream = self.reader(self.separator), io.BytesIO(self.content)
        list(islice(reader, start))
        list(islice(stream, reader.line_num))
        columns = range(self.widths[start:].max())
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)  # the slip is named later
            cells = pd.read_csv(
                stream,
                sep=self.separator,
                names=list(columns),
                dtype=dict.fromkeys(set(columns) - set(decimals), "category"),
                decimal=mark,
                keep_default_na=False,
                na_values={j: ["", "NA", "NaN", "nan"] for j in decimals},
                skip_blank_lines=False,
                skipinitialspace=True,
            )
        if any(kind.kind == "f" for kind in cells.dtypes):
            self.parsed_mark = mark
        return cells.set_axis(cells.index + start + 1)

    def check_row_lengths(self, blank: pd.DataFrame, first_row: list[Any]) -> None:
        """pandas pads a short row, which would leave its values in the wrong columns."""
        widths = self.widths[blank.index - 1]
        needed = max(j for j, cell in enumerate(first_row) if cell != "") + 1
        wrong = (widths < needed) | ~blank.iloc[:, len(first_row) :].all(axis=1).to_numpy()
        if wrong.any():
            raise ValueError(
                f"row {blank.index[wrong][0]} has {widths[wrong][0]} cells, but the table's first "
                f"row has {len(first_row)}. Look for a missing or extra {self.separator!r}, or a "
                "line that is not data."
            )


class Worksheet:
    """The sheet of a workbook that holds the table. `top` holds its first rows."""

    usual_mark = parsed_mark = None

    def __init__(self, path: Path, sheet: str | None) -> None:
        check_bytes(path.stat().st_size)
        try:
            if zipfile.is_zipfile(path):
                with zipfile.ZipFile(path) as archive:
                    check_bytes(sum(part.file_size for part in archive.infolist()))
            with CalamineWorkbook.from_path(path) as book:
                chosen = choose_sheet(book, sheet)
                last_row, last_column = chosen.end or (0, 0)
                check_shape(last_row + 1, last_column + 1)
                self.rows = stripped(chosen.to_python(skip_empty_area=False))
        except (CalamineError, zipfile.BadZipFile) as error:
            raise ValueError(
                f"it is empty, damaged, locked with a password or not a workbook ({error})."
            ) from None
        self.top = self.rows[:TOP_ROWS]

    def rows_from(self, start: int, as_text: Collection[int], decimal: str | None) -> pd.DataFrame:
        numbers = range(start + 1, len(self.rows) + 1)
        cells = pd.DataFrame(self.rows[start:], numbers, dtype=object)
        return cells.mask(cells == "").infer_objects()

    def check_row_lengths(self, blank: pd.DataFrame, first_row: list[Any]) -> None:
        """Every row of a sheet has the same length."""


def choose_sheet(book: CalamineWorkbook, name: str | None) -> Any:
    """The named sheet, or else the only one that is more than a few notes."""
    if name is not None:
        if name not in book.sheet_names:
            raise ValueError(f"it has no sheet {name!r}. Its sheets are {book.sheet_names}.")
        return book.get_sheet_by_name(name)
    visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    sheets = [book.get_sheet_by_name(title) for title in visible or book.sheet_names]
    largest = max(sheet.height * sheet.width for sheet in sheets)
    tables = [sheet for sheet in sheets if 5 * sheet.height * sheet.width > largest] or sheets[:1]
    tables = [sheet for sheet in tables if sheet.width > 1] or tables[:1]
    if len(tables) > 1:
        raise ValueError(
            f"several sheets hold tables: {[sheet.name for sheet in tables]}. "
            f"Choose one, as in sheet={tables[0].name!r}."
        )
    return tables[0]
