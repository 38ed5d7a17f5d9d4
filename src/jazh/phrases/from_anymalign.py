"""An Anymalign table as a phrase table."""

import numpy as np

from jazh.align.anymalign.table import AnymalignTable
from jazh.align.entries import Entries
from jazh.phrases.markup import MarkupFilter
from jazh.phrases.table import TableFiles, write_tables


def convert_table(table: AnymalignTable, files: TableFiles) -> None:
    """A lexical weight that the table lacks is 1."""
    blocks = (
        Entries.of(block.source, block.target, np.nan_to_num(block.scores, nan=1))
        for block in table.by_source()
    )
    write_tables(map(MarkupFilter(table.vocabulary), blocks), table.vocabulary, files)
