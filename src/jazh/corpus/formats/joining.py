"""Finding the column of ids that a Japanese and a Chinese table share, and the column of text in each."""

from itertools import product

from jazh.corpus.formats.columns import TITLE_ROWS, Row, Sheet, columns_by_content, is_id_heading
from jazh.corpus.formats.messages import Message
from jazh.corpus.languages import language_of
from jazh.corpus.records import Columns
from jazh.errors import JazhError
from jazh.text.normalize import normalize

MOSTLY = 0.9


def messages_by_id(ja: Sheet, zh: Sheet, columns: Columns) -> tuple[list[Message], list[Message]] | None:
    """Each table's rows as messages, or None if the two share no ids."""
    choices = columns or (None, None)
    tables = [_text_column(*side) for side in zip((ja, zh), ("ja", "zh"), choices, strict=True)]
    if not (tables[0] and tables[1]):
        return None
    (ja_rows, ja_text), (zh_rows, zh_text) = tables[0], tables[1]
    ja_ids, zh_ids = _id_columns(ja_rows, ja_text), _id_columns(zh_rows, zh_text)
    shared = {(one, other): len(ja_ids[one] & zh_ids[other]) for one, other in product(ja_ids, zh_ids)}
    if 2 * max(shared.values(), default=0) < min(len(ja_rows), len(zh_rows)):
        return None
    # Two tables that merely number their rows share all those numbers, so named ids come first.
    most = max(shared.values())
    one, other = min(
        (pair for pair, count in shared.items() if 2 * count >= most),
        key=lambda pair: (all(map(str.isdecimal, ja_ids[pair[0]])), -shared[pair]),
    )
    return _messages(ja_rows, one, ja_text), _messages(zh_rows, other, zh_text)


def _text_column(sheet: Sheet, language: str, chosen: str | int | None) -> tuple[list[Row], int] | None:
    """The rows below the header, and the column that holds the language."""
    rows = [row for row in sheet.rows if sum(bool(cell.strip()) for cell in row.cells)]
    heads = [Row(0, sheet.keys)] if sheet.keys else rows[:TITLE_ROWS]
    for place, head in enumerate(heads):
        cells = [normalize(cell).casefold() for cell in head.cells]
        named = [
            column
            for column, cell in enumerate(cells)
            if (cell == chosen.casefold() if isinstance(chosen, str) else language_of(cell) == language)
        ]
        if sum(map(bool, cells)) > 1 and (
            any(map(is_id_heading, cells)) or (named and (place == 0 or isinstance(chosen, str)))
        ):
            rows = rows if sheet.keys else rows[place + 1 :]
            if len(named) == 1 and not isinstance(chosen, int):
                return rows, named[0]
            break
    found = columns_by_content(rows)
    candidates = [chosen - 1] if isinstance(chosen, int) else found[language] or found["ja"] + found["zh"]
    if len(candidates) > 1 and _id_columns(rows, *candidates):
        raise JazhError(
            f"{sheet.name}: columns {' and '.join(str(column + 1) for column in candidates)} could each be "
            "the text. Choose with `columns: [SOURCE, TARGET]` in the entry, or with --columns."
        )
    return (rows, candidates[0]) if len(candidates) == 1 else None


def _id_columns(rows: list[Row], *text: int) -> dict[int, set[str]]:
    """The other columns in which nearly every row has a value of its own, with their values."""
    width = sorted(len(row.cells) for row in rows)[len(rows) // 2] if rows else 0
    values = {column: {row.cell(column).strip() for row in rows} - {""} for column in range(width)}
    return {
        column: ids
        for column, ids in values.items()
        if column not in text and len(ids) >= MOSTLY * len(rows) - 1 and ids
    }


def _messages(rows: list[Row], ids: int, text: int) -> list[Message]:
    """A row without an id is keyed by nothing that the other table has."""
    return [
        Message(row.cell(ids).strip() or f"{id(rows)}:{row.line}", "", row.cell(text), row.line)
        for row in rows
    ]
