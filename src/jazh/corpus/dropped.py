"""The list of dropped pairs, as a table that is safe to open in a spreadsheet."""

from collections.abc import Iterable
from pathlib import Path

from jazh.corpus.prepare import Corpus
from jazh.writing import open_output


def _cell(value: object) -> str:
    """A leading apostrophe keeps a spreadsheet from running a formula or opening a quotation."""
    text = " ".join(str(value).split())
    return f"'{text}" if text.startswith(tuple('=+-@"＝＋－＠')) else text


def write_dropped(path: Path, corpus: Corpus, inputs: Iterable[Path] = ()) -> None:
    """With a BOM, without which Excel does not read UTF-8."""
    rows = [
        (pair.file, pair.line, split, pair.fault, pair.ja, pair.zh)
        for split, pairs in {**corpus.splits, "monolingual": corpus.monolingual}.items()
        for pair in pairs
        if pair.fault
    ]
    with open_output(path, inputs) as stream:
        stream.write("\ufefffile\tline\tsplit\treason\tja\tzh\n")
        stream.writelines("\t".join(map(_cell, row)) + "\n" for row in rows)
