"""A table as LaTeX for the booktabs package, no wider than the text of an A4 article."""

from rich.cells import cell_len

from jazh.report.table import Cell, Number, Table

# In points: the text's width, a generous character at 10 points and in \scriptsize, and a column's padding.
TEXT_WIDTH, CHARACTER, SMALL_CHARACTER, PADDING = 345, 5.6, 4.0, 12
WIDEST_TEXT = 140  # a longer text is wrapped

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
        "…": r"\ldots{}",
        "“": "``",
        "”": "''",
        "\n": " ",
    }
)


def latex(table: Table) -> str:
    """Columns that do not fit go on in a further tabular, which repeats the first."""
    widths = [_width(table, column) for column in range(len(table.header))]
    parts = [[0]]
    for column in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(widths[one] + PADDING for one in (*parts[-1], column)) > TEXT_WIDTH:
            parts.append([0])
        parts[-1].append(column)
    comment = " ".join(f"% {table.title}. {table.note}".split())
    return f"{comment}\n" + "\\par\\medskip\n".join(_tabular(table, part, widths) for part in parts)


def _width(table: Table, column: int) -> float:
    """A heading may wrap between its words."""
    widths = [CHARACTER * 1.15 * cell_len(word) for word in table.header[column].split()]
    for cell in table.frame.iloc[:, column]:
        text = cell.text if isinstance(cell, Number) else cell if isinstance(cell, str) else f"{cell:,}"
        widths.append(CHARACTER * cell_len(text) + 4 * text.startswith(("+", "-")))
        if isinstance(cell, Number) and cell.interval:
            widths.append(
                SMALL_CHARACTER
                * (len(", ".join(cell.interval)) + 2 + sum(end[0] in "+-" for end in cell.interval))
            )
    return min(WIDEST_TEXT, max(widths, default=0))


def _tabular(table: Table, columns: list[int], widths: list[float]) -> str:
    kinds = [
        "r" if table.is_numeric(one) else f"p{{{WIDEST_TEXT}pt}}" if widths[one] == WIDEST_TEXT else "l"
        for one in columns
    ]
    header = [
        _stacked([_cell(word) for word in table.header[one].split()], kind)
        if kind in "lr" and CHARACTER * 1.15 * cell_len(table.header[one]) > widths[one]
        else _cell(table.header[one])
        for one, kind in zip(columns, kinds, strict=True)
    ]
    rows = [header, *([_cell(row[one]) for one in columns] for row in table.rows)]
    head, *body = (" & ".join(row) + r" \\" for row in rows)
    lines = [
        rf"\noindent\begin{{tabular}}{{{''.join(kinds)}}}",
        r"\toprule",
        head,
        r"\midrule",
        *body,
        r"\bottomrule",
    ]
    return "\n".join([*lines, r"\end{tabular}", ""])


def _stacked(lines: list[str], kind: str) -> str:
    return rf"\begin{{tabular}}[t]{{@{{}}{kind}@{{}}}}" + r"\\".join(lines) + r"\end{tabular}"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell.translate(_LATEX).replace(r"\textbar{}", r"\textbar{}\allowbreak{}")
    if not isinstance(cell, Number):
        return f"{cell:,}"
    text = rf"$\mathbf{{{cell.text}}}$" if cell.strong else cell.text and f"${cell.text}$"
    return _stacked([text, rf"\scriptsize$[{', '.join(cell.interval)}]$"], "r") if cell.interval else text
