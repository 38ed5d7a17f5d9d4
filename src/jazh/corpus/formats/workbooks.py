"""The pairs in the sheets of an XLSX, XLS or ODS workbook."""

import io
from typing import Any

from jazh.corpus.formats.archives import read_members
from jazh.corpus.formats.columns import Columns, NoPairs, Row, table_pairs
from jazh.corpus.records import Document, Pair
from jazh.errors import JazhError


def read_workbook(document: Document, columns: Columns) -> list[Pair]:
    """Every sheet that has both languages. Another, such as a cover, is listed as one dropped pair."""
    from python_calamine import CalamineError, CalamineWorkbook

    if document.is_zip:
        read_members(document, lambda path: False)  # Refuses one that expands past the limit.
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(document.data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise JazhError(
            f"{document.name} is cut off, has a password or is not a workbook ({error}). Save it again."
        ) from error
    pairs, refusals = [], []
    for name, sheet in sheets.items():
        rows = [Row(number, list(map(_shown, cells))) for number, cells in enumerate(sheet, 1)]
        try:
            pairs += table_pairs(rows, f"{document.name}[{name}]", columns)
        except NoPairs as refusal:
            refusals.append(str(refusal))
            if sheet:
                pairs.append(Pair("", "", f"{document.name}[{name}]", 1, "sheet without both languages"))
    if len(refusals) == len(sheets):
        raise NoPairs("\n".join(refusals))
    return pairs


def _shown(value: Any) -> str:
    """A number as a spreadsheet shows it by default: 3, not 3.0."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
