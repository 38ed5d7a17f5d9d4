"""The sheets of an XLSX, XLS or ODS workbook."""

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from jazh.corpus.formats.columns import Row, Sheet
from jazh.corpus.formats.zips import read_members
from jazh.corpus.records import Document
from jazh.errors import JazhError

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
SPARE_CELLS = 1_000_000

Cells = Iterable[Sequence[Any]]


def read_workbook(document: Document) -> list[Sheet]:
    """Calamine is quick, but lays out the whole rectangle of a sheet. openpyxl takes a row at a time."""
    parts = read_members(document, lambda path: "worksheets/" in path) if document.is_zip else {}
    read = _by_openpyxl if any(_is_sparse(part.data) for part in parts.values()) else _by_calamine
    try:
        return [
            Sheet(
                f"{document.name}[{name}]",
                [Row(line, _shown(row)) for line, row in enumerate(rows, 1) if row],
            )
            for name, rows in read(io.BytesIO(document.data))
        ]
    except Exception as error:  # each library has many kinds for a damaged file
        raise JazhError(
            f"{document.name} is cut off, has a password or is not a workbook ({error}). Save it again."
        ) from error


def _is_sparse(sheet: bytes) -> bool:
    """Whether a stray cell makes the sheet's rectangle far larger than its content."""
    cells = _FILLED_CELL.findall(sheet)
    letters = max({column for column, _ in cells}, key=lambda column: (len(column), column), default=b"")
    width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
    return width * max((int(row) for _, row in cells), default=0) > 10 * len(cells) + SPARE_CELLS


def _by_calamine(stream: io.BytesIO) -> Iterable[tuple[str, Cells]]:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(stream)
    for name in book.sheet_names:
        yield name, book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)


def _by_openpyxl(stream: io.BytesIO) -> Iterable[tuple[str, Cells]]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that it does not read
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        yield sheet.title, sheet.iter_rows(values_only=True)


def _shown(row: Sequence[Any]) -> list[str]:
    """Cells as a spreadsheet shows them by default: 3, not 3.0."""
    return [
        str(value).upper()
        if isinstance(value, bool)
        else f"{value:.15g}"
        if isinstance(value, float)
        else ""
        if value is None
        else str(value)
        for value in row
    ]
