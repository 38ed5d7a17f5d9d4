"""The list of dropped pairs, as a table that is safe to open in a spreadsheet."""

from pathlib import Path

from jazh.corpus.prepare import Corpus
from jazh.files import write_lines


def _cell(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running a formula or opening a quotation."""
    text = " ".join(str(value).split())
    return f"'{text}" if text.startswith(tuple('=+-@"＝＋－＠')) else text


def write_dropped(path: Path, corpus: Corpus) -> None:
    """With a BOM, without which Excel does not read UTF-8."""
    rows = [
        (pair.file, pair.line, split, pair.fault, pair.ja, pair.zh)
        for split, pairs in {**corpus.splits, "monolingual": corpus.monolingual}.items()
        for pair in pairs
        if pair.fault
    ]
    write_lines(
        path, ["\ufefffile\tline\tsplit\treason\tja\tzh", *("\t".join(map(_cell, row)) for row in rows)]
    )
