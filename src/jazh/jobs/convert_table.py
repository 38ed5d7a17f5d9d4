from pathlib import Path

import polars as pl

from jazh.align.anymalign.merging import merge
from jazh.phrases.from_anymalign import convert_table
from jazh.phrases.table import TableFiles
from jazh.text.sentences import read_encoded
from jazh.writing import write_json


def main(
    source: Path,
    target: Path,
    counts: list[Path],
    given: list[Path],
    table: Path,
    table_index: Path,
    sizes: Path,
) -> None:
    """Write one Anymalign table, or the merge of several, as a Moses phrase table.

    `sizes` is for the report.
    """
    sampled = [pl.read_parquet(file, glob=False) for file in counts]
    merged = merge(read_encoded(source, target), sampled, given)
    write_json(sizes, {"sampled": list(map(len, sampled)), "merged": len(merged)})
    del sampled
    convert_table(merged, TableFiles(table_index, table))
