"""The rows of TSV and CSV text."""

import csv
import re
from itertools import islice

from jazh.corpus.formats.columns import Row
from jazh.corpus.records import Document
from jazh.errors import JazhError
from jazh.text.scripts import HAN_OR_KANA

_QUOTED = r'"(?:[^"\t]|"")*+"'
_QUOTED_CELL = re.compile(_QUOTED)
_WELL_QUOTED = re.compile(rf'(?:(?:{_QUOTED}|[^"\t\n]*+)[\t\n])*+')


def read_delimited(document: Document) -> list[Row]:
    """The delimiter is told from the content, whatever the suffix."""
    lines = [line.replace("\r", " ") for line in document.lines()]
    sample = list(islice(filter(HAN_OR_KANA.search, lines), 500))
    delimiter = max("\t,;|", key=lambda delimiter: _fit(sample, delimiter))
    if delimiter == "\t" and not _written_with_quoting(lines):
        return [Row(number, line.split("\t")) for number, line in enumerate(lines, 1)]
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    rows, start = [], 1
    try:
        for cells in reader:
            rows.append(Row(start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise JazhError(
            f"{document.name}, line {start}: a cell starts with a quote but ends without ({error}). "
            "Put the cell in quotation marks and double those inside it, or save the table as TSV or XLSX."
        ) from error
    return rows


def _fit(lines: list[str], delimiter: str) -> float:
    """A line counts for holding the delimiter, and again if there is Japanese or Chinese on both sides of it.

    Tabs count for more, since sentences hold them less often than commas.
    """
    rows = [line.split(delimiter) for line in lines if delimiter in line]
    parallel = sum(sum(bool(HAN_OR_KANA.search(cell)) for cell in row) > 1 for row in rows)
    return (len(rows) + 3 * parallel) * (2 if delimiter == "\t" else 1)


def _written_with_quoting(lines: list[str]) -> bool:
    """Whether quotation marks in a TSV are a spreadsheet's and not the author's.

    They are if all of them obey CSV's rules, and either a cell needed them or every sentence has them.
    """
    text = "\n".join(lines) + "\n"
    if '"' not in text or not _WELL_QUOTED.fullmatch(text):
        return False
    needed = any(re.search('["\n]', cell[1:-1]) for cell in _QUOTED_CELL.findall(text))
    return needed or not HAN_OR_KANA.search(_QUOTED_CELL.sub("", text))
