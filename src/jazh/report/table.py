"""A table that can be shown on a page or a terminal, or exported. Strings in it stay text everywhere."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True)
class Number:
    """A formatted figure, with its interval where it has one."""

    text: str
    interval: tuple[str, str] | None = None
    strong: bool = False

    def __str__(self) -> str:
        return f"{self.text} [{', '.join(self.interval)}]" if self.interval else self.text


Cell = str | int | Number
BLANK = Number("")


def fixed(value: float | None, digits: int = 2) -> Number:
    return BLANK if value is None else Number(f"{value:z.{digits}f}")


def percent(part: float, whole: float) -> Number:
    return fixed(100 * part / whole, 1) if whole else BLANK


class Table:
    """`frame` holds the cells. `name` is the stem of its exported files.

    The last `quoted` columns are the paper's, not this run's. `languages` are those of the columns, in a
    table of corpus text. A `folded` table is shown on a page only on request.
    """

    def __init__(
        self,
        name: str,
        title: str,
        header: Sequence[str],
        rows: Iterable[Sequence[Cell]],
        note: str = "",
        quoted: int = 0,
        languages: Sequence[str] = (),
        folded: bool = False,
    ) -> None:
        self.frame = pd.DataFrame(list(map(list, rows)), columns=list(header), dtype=object)
        self.name, self.title, self.note = name, title, note
        self.quoted, self.languages, self.folded = quoted, languages, folded

    @property
    def header(self) -> list[str]:
        return self.frame.columns.tolist()

    @property
    def rows(self) -> list[list[Cell]]:
        return self.frame.to_numpy().tolist()

    def to_json(self) -> dict[str, Any]:
        rows = [[asdict(cell) if isinstance(cell, Number) else cell for cell in row] for row in self.rows]
        return {key: value for key, value in vars(self).items() if key != "frame"} | {
            "header": self.header,
            "rows": rows,
        }

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Table":
        rows = [
            [Number(**cell) if isinstance(cell, dict) else cell for cell in row] for row in fields["rows"]
        ]
        return cls(**{**fields, "rows": rows})

    def is_numeric(self, column: int) -> bool:
        return any(not isinstance(cell, str) for cell in self.frame.iloc[:, column])

    def tsv(self) -> str:
        """An interval takes two columns of its own, so that a spreadsheet reads numbers."""
        columns = []
        for title, cells in self.frame.items():
            columns.append(cells.map(spreadsheet_cell).rename(spreadsheet_cell(title)))
            intervals = [cell.interval if isinstance(cell, Number) else None for cell in cells]
            for side, end in enumerate(["low", "high"] if any(intervals) else []):
                ends = [interval[side] if interval else "" for interval in intervals]
                columns.append(pd.Series(ends, name=spreadsheet_cell(f"{title} {end}")))
        return as_tsv(pd.concat(columns, axis=1))


def as_tsv(frame: pd.DataFrame) -> str:
    return frame.to_csv(sep="\t", index=False, lineterminator="\n", float_format="%.4f")


# What a spreadsheet would take for a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(r"^(?:\s*[=+\-@＝＋－＠']|(?:[\d\s.,:/%e+-]+|true|false)$)", re.IGNORECASE)


def spreadsheet_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if NOT_TEXT.match(cell) else cell
    return cell.text if isinstance(cell, Number) else str(cell)
