from pathlib import Path

import polars as pl

from jazh.align.anymalign.table import estimate, read_table
from jazh.phrases.markup import keep_markup
from jazh.phrases.table import write_tables


def main(alignments: Path, table: Path) -> None:
    """Write an Anymalign table as a Moses phrase table."""
    pairs = estimate(read_table(alignments)).with_columns(
        pl.col("source_weight", "target_weight").fill_null(1)
    )
    write_tables([keep_markup(pairs)], table, None)
