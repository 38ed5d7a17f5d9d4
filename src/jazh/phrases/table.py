"""Writing a phrase table: Moses's two text files, and the index that the decoder reads."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import numpy as np
from isal import igzip

from jazh.align.entries import LINK_BASE, Entries
from jazh.align.links import link_names
from jazh.errors import JazhError
from jazh.indexes import new_index
from jazh.phrases.index import TableIndexWriter, TableRows
from jazh.phrases.printing import print_lines
from jazh.text.sentences import spelling
from jazh.writing import atomic

DIGITS = 6


class TableFiles(NamedTuple):
    """A later replicate needs only the index."""

    table_index: Path
    table: Path | None = None
    reordering: Path | None = None


def write_tables(
    blocks: Iterable[Entries], vocabulary: Sequence[str], files: TableFiles, digits: int = DIGITS
) -> int:
    """Returns the number of entries. The text files are gzip, and keep the order of the blocks."""
    words, links, entries, index = spelling(vocabulary), spelling(link_names(LINK_BASE, LINK_BASE)), 0, None
    with new_index(files.table_index) as writer:
        with ExitStack() as stack:
            streams = [
                stack.enter_context(stack.enter_context(atomic(path)).open("wb"))
                for path in files[1:]
                if path
            ]
            for block in blocks:
                columns = [(block.scores, block.counts), (block.reordering, block.counts[:, :0])]
                printed = [
                    print_lines(
                        words,
                        block.source,
                        block.target,
                        np.ascontiguousarray(scores),
                        digits,
                        links,
                        block.links,
                        np.ascontiguousarray(counts),
                    )
                    for scores, counts in columns
                    if scores.shape[1]
                ]
                for stream, lines in zip(streams, printed, strict=False):
                    stream.write(igzip.compress(lines.text.data, 1, mtime=0))
                index = index or TableIndexWriter(writer, block.scores.shape[1])
                index.add(
                    TableRows(block.source, block.target, np.hstack([lines.logarithms for lines in printed]))
                )
                entries += len(block.scores)
            if not (index and entries):
                raise JazhError(
                    "The phrase table is empty: the corpus is too small, or its sides are not translations."
                )
        writer.finish(index.contents(vocabulary), files[1:])
    return entries
