from pathlib import Path

import polars as pl

from jazh.align.anymalign.merging import merge
from jazh.align.anymalign.output import save_table
from jazh.text.sentences import read_encoded


def main(source: Path, target: Path, counts: list[Path], given: list[Path], table: Path) -> None:
    """Write one Anymalign table, or the merge of several, in its plain format."""
    merged = merge(
        read_encoded(source, target), [pl.read_parquet(file, glob=False) for file in counts], given
    )
    save_table(table, merged)
    print(f"{len(merged):,} entries from {len(counts) + len(given)} tables")
