"""A table that can be shown on a page or a terminal, or exported. Strings in it stay text everywhere."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

import regex


@dataclass(frozen=True)
class Number:
    """A formatted figure, with its interval where it has one."""

    text: str
    interval: tuple[str, str] | None = None
    strong: bool = False

    def __str__(self) -> str:
        return f"{self.text} [{', '.join(self.interval)}]" if self.interval else self.text


Cell = str | int | Number


@dataclass(frozen=True)
class Table:
    """`name` is the stem of its exported files. Columns whose header is in `quoted` are not of this run."""

    name: str
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    quoted: Sequence[str] = ()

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
_NOT_TEXT = regex.compile(r"\s*[=+\-@＝＋－＠']|(?:[\d\s.,:/%eE+-]+|(?i:true|false))$")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "−": "$-$",
        "±": r"$\pm$",
        "↓": r"$\downarrow$",
        "\n": " ",
    }
)


def _spreadsheet_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return f"'{cell}" if _NOT_TEXT.match(cell) else cell
    return cell.text if isinstance(cell, Number) else str(cell)


def _latex_cell(cell: Cell) -> str:
    if not isinstance(cell, Number):
        return cell.translate(_LATEX) if isinstance(cell, str) else f"{cell:,}"
    text = rf"$\mathbf{{{cell.text}}}$" if cell.strong else f"${cell.text}$"
    return text + (rf" {{\scriptsize $[{', '.join(cell.interval)}]$}}" if cell.interval else "")
