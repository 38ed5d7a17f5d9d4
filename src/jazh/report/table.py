"""A table that can be shown on a page or a terminal, or exported. Strings in it stay text everywhere."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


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


@dataclass(frozen=True)
class Table:
    """`name` is the stem of its exported files. The last `quoted` columns are the paper's, not this run's."""

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    quoted: int = 0
    languages: Sequence[str] = ()  # of the columns, in a table of corpus text
    folded: bool = False  # shown on a page only on request

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Table":
        rows = [
            [Number(**cell) if isinstance(cell, dict) else cell for cell in row] for row in fields["rows"]
        ]
        return cls(**{**fields, "rows": rows})

    def is_numeric(self, column: int) -> bool:
        return any(not isinstance(row[column], str) for row in self.rows)

    def tsv(self) -> str:
        """An interval takes two columns of its own, so that a spreadsheet reads numbers."""
        columns: list[list[str]] = []
        for title, *cells in zip(self.header, *self.rows, strict=True):
            columns.append([_spreadsheet_cell(cell) for cell in (title, *cells)])
            intervals = [cell.interval if isinstance(cell, Number) else None for cell in cells]
            for side, end in enumerate(["low", "high"] if any(intervals) else []):
                columns.append(
                    [_spreadsheet_cell(f"{title} {end}"), *(i[side] if i else "" for i in intervals)]
                )
        stream = io.StringIO()
        csv.writer(stream, delimiter="\t", lineterminator="\n").writerows(zip(*columns, strict=True))
        return stream.getvalue()

    def latex(self) -> str:
        """A tabular for the booktabs package."""
        layout = "".join("r" if self.is_numeric(column) else "l" for column in range(len(self.header)))
        header, *rows = (" & ".join(map(_latex_cell, row)) + r" \\" for row in (self.header, *self.rows))
        comment = " ".join(f"% {self.title}. {self.note}".split())
        body = [r"\toprule", header, r"\midrule", *rows, r"\bottomrule"]
        return "\n".join([comment, rf"\begin{{tabular}}{{{layout}}}", *body, r"\end{tabular}", ""])


# What a spreadsheet would take for a formula, a number, a date or a truth value.
NOT_TEXT = re.compile(r"^(?:\s*[=+\-@＝＋－＠']|(?:[\d\s.,:/%e+-]+|true|false)$)", re.IGNORECASE)
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "−": "$-$",
        "±": r"$\pm$",
        "×": r"$\times$",
        "↓": r"$\downarrow$",
        "\n": " ",
    }
)


def _spreadsheet_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if NOT_TEXT.match(cell) else cell
    return cell.text if isinstance(cell, Number) else str(cell)


def _latex_cell(cell: Cell) -> str:
    if not isinstance(cell, Number):
        return cell.translate(_LATEX) if isinstance(cell, str) else f"{cell:,}"
    text = rf"$\mathbf{{{cell.text}}}$" if cell.strong else cell.text and f"${cell.text}$"
    return text + (rf" {{\scriptsize $[{', '.join(cell.interval)}]$}}" if cell.interval else "")
