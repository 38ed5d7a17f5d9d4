"""Finding the Japanese and the Chinese column of a table, by its header or else by its content."""

from collections import Counter
from typing import NamedTuple

import regex

from jazh.corpus.languages import language_of, prefer_simplified, share_with
from jazh.corpus.records import Columns, Pair
from jazh.errors import JazhError
from jazh.text.normalize import normalize
from jazh.text.scripts import HAN_OR_KANA, KANA

TITLE_ROWS = 20
"""How far down a header is looked for."""

_NUMBERED = r"(?:text|sentence|col(?:umn)?|列)\W?\d"
_SOURCE = regex.compile(rf"source|src|original|input|[原源][文语語]|{_NUMBERED}", regex.I)
_TARGET = regex.compile(rf"target|tgt|trg|translat|output|[翻対]?[訳译譯]|{_NUMBERED}", regex.I)
_ID = regex.compile(r"id|key|no\.|#|番号|序号|编号", regex.I)


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(NamedTuple):
    """`keys` is the header, where the format has one apart from the rows."""

    name: str
    rows: list[Row]
    keys: list[str] | None = None


class NoPairs(JazhError):
    """A table that lacks a column for one of the languages."""


def table_pairs(sheet: Sheet, columns: Columns) -> list[Pair]:
    name, rows, keys = sheet
    rows = [row for row in rows if any(map(normalize, row.cells))]
    if keys is None and (top := _find_header(rows, columns)) is not None:
        keys = [normalize(cell) for cell in rows[top].cells]
        rows = [row for row in rows[top + 1 :] if row.cells != rows[top].cells]
    if not rows:
        raise NoPairs(f"{name} has no rows of text.")
    ja, zh = _given(columns, keys or [], rows, name) if columns else _detected(keys or [], rows, name)
    if keys is None:
        top = next((i for i, row in enumerate(rows) if row.cell(ja).strip() and row.cell(zh).strip()), 0)
        if _is_plain_header(rows[top], ja, zh):
            keys, rows = rows[top].cells, rows[top + 1 :]
    width = max(len(keys or []), _usual_width(rows), ja + 1, zh + 1)
    return [
        Pair(
            row.cell(ja), row.cell(zh), name, row.line, "extra cells" * any(map(str.strip, row.cells[width:]))
        )
        for row in rows
    ]


def _usual_width(rows: list[Row]) -> int:
    """The greatest number of cells that a fifth of the rows have. More may be a sentence cut at a comma."""
    widths = Counter(len(row.cells) for row in rows)
    usual = [width for width, count in widths.most_common() if count >= max(2, len(rows) / 5)]
    return max(usual or widths, default=0)


def _find_header(rows: list[Row], columns: Columns) -> int | None:
    """The first row with the given headings or with both languages' names, such as `ja` and `中文`."""
    headings = {column.casefold() for column in columns if isinstance(column, str)}
    for index, row in enumerate(rows[:TITLE_ROWS]):
        cells = [normalize(cell).casefold() for cell in row.cells]
        if headings <= set(cells) if headings else {"ja", "zh"} <= set(map(language_of, cells)):
            # A word list may well have the row 日本語, 日语, or a column of language codes.
            following = rows[index + 1 : index + 2]
            if headings or not any({"ja", "zh"} <= set(map(language_of, row.cells)) for row in following):
                return index
            return None
    return None


def is_id_heading(cell: str) -> bool:
    """Whether a cell names a column of ids."""
    return bool(_ID.fullmatch(cell.strip()))


def _is_plain_header(row: Row, ja: int, zh: int) -> bool:
    """Headings such as `source` and `target`, 日本語 and 訳, or any two short ones beside `id`."""
    one, other = normalize(row.cell(ja)), normalize(row.cell(zh))
    if one == other or any(len(cell) > (20 if cell.isascii() else 4) for cell in (one, other)):
        return False
    others = (cell for column, cell in enumerate(row.cells) if column not in (ja, zh))
    return any(map(is_id_heading, others)) or any(
        (_SOURCE.match(first) and (_TARGET.match(second) or language_of(second)))
        or (language_of(first) and _TARGET.match(second))
        for first, second in [(one, other), (other, one)]
    )


def _given(columns: Columns, keys: list[str], rows: list[Row], name: str) -> list[int]:
    numbers: dict[str | int, int] = {index + 1: index for index in range(max(len(row.cells) for row in rows))}
    numbers |= {key.casefold(): index for index, key in enumerate(keys)}
    wanted = [column.casefold() if isinstance(column, str) else column for column in columns]
    if not set(wanted) <= set(numbers):
        raise NoPairs(
            f"{name} does not have both the columns {columns[0]!r} and {columns[1]!r}. Its first row is "
            f"{keys or rows[0].cells}. Give `columns` as headings, or as numbers from 1."
        )
    return [numbers[column] for column in wanted]


def _detected(keys: list[str], rows: list[Row], name: str) -> list[int]:
    named = {}
    for language in ("ja", "zh"):
        headings = prefer_simplified(key for key in keys if language_of(key) == language)
        named[language] = [index for index, key in enumerate(keys) if key in headings]
    found = named if all(named.values()) else columns_by_content(rows)
    for language, called in (("ja", "Japanese"), ("zh", "Chinese")):
        if len(found[language]) > 1:
            first = next((row for row in rows if all(map(row.cell, found[language]))), rows[0])
            labels = [f"{i + 1} ({(keys[i:] or first.cells[i:] or [''])[0][:30]!r})" for i in found[language]]
            raise JazhError(
                f"{name}: columns {' and '.join(labels)} could each be {called}. Choose with "
                "`columns: [SOURCE, TARGET]` in the entry, or with --columns."
            )
    if not all(found.values()):
        raise NoPairs(
            f"{name} does not have both a Japanese and a Chinese column (line {rows[0].line} is "
            f"{str(rows[0].cells)[:120]}). Two line-aligned files make one entry, as in "
            "`train: [[train.ja, train.zh]]`. If the text looks garbled, set `encoding`; "
            "if both columns are there, set `columns`."
        )
    return [found["ja"][0], found["zh"][0]]


def columns_by_content(rows: list[Row]) -> dict[str, list[int]]:
    """Japanese has kana, and Chinese has Han characters without. A column that is mostly empty is neither."""
    sample = rows[:: max(1, len(rows) // 2000)]
    rows = [row for row in sample if len(row.cells) > 1]
    if len(rows) < len(sample) / 4:  # Plain text in which a few lines have a comma.
        rows = []
    width = max((len(row.cells) for row in rows), default=0)
    columns = [[cell for row in rows if (cell := normalize(row.cell(index)))] for index in range(width)]
    written = [[cell for cell in column if HAN_OR_KANA.search(cell)] for column in columns]
    most = max(map(len, written), default=0)
    found: dict[str, list[int]] = {"ja": [], "zh": []}
    for index, cells in enumerate(written):
        if len(cells) > most / 2:
            found["ja" if share_with(KANA, cells) >= 0.25 else "zh"].append(index)
    return found
