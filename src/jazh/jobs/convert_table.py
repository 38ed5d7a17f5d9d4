from pathlib import Path

import polars as pl

from jazh.align.anymalign.merging import merge
from jazh.phrases.markup import keep_markup
from jazh.phrases.table import write_tables


def main(alignments: list[Path], table: Path) -> None:
    """Write one Anymalign table, or the merge of several, as a Moses phrase table."""
    weights = pl.col("source_weight", "target_weight").fill_null(1)
    blocks = (keep_markup(block.with_columns(weights)) for block in merge(alignments).by_source())
    write_tables(blocks, table, None)
