"""Making an index from Moses's phrase table and reordering table, whatever the order of their lines."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from jazh.align.entries import ORIENTATIONS
from jazh.columns import read_blocks, refuse_rows, split_fields
from jazh.errors import JazhError
from jazh.indexes import IndexContents, IndexWriter
from jazh.phrases.index import TableIndexWriter, TableRows
from jazh.text.sentences import encode

LOG_FLOOR = -100.0


def index_tables(table: Path, scores: int, reordering: Path | None, writer: IndexWriter) -> IndexContents:
    index, numbers = TableIndexWriter(writer, scores), dict[str, int]()
    reordering_table = _ReorderingTable(reordering) if reordering else None
    for pairs, logarithms in _read_table(table, "a phrase table", scores):
        if reordering_table:
            logarithms = np.hstack([logarithms, reordering_table.next_rows(pairs.hash_rows().to_numpy())])
        source, target = (encode(pairs[side], numbers)[0] for side in ("source", "target"))
        index.add(TableRows(source, target, logarithms.copy()))
    return index.contents(list(numbers))


class _ReorderingTable:
    def __init__(self, path: Path) -> None:
        blocks = [
            (pairs.hash_rows().to_numpy(), rows)
            for pairs, rows in _read_table(path, "a reordering table", ORIENTATIONS)
        ]
        self._pairs, self._scores = map(np.concatenate, zip(*blocks, strict=True))
        self._done = 0

    @cached_property
    def _order(self) -> np.ndarray:
        return np.argsort(self._pairs, kind="stable")

    def next_rows(self, pairs: np.ndarray) -> np.ndarray:
        """For the phrase table's next hashed pairs. One with no entry scores zero, as in Moses."""
        same_lines, self._done = slice(self._done, self._done + len(pairs)), self._done + len(pairs)
        if np.array_equal(self._pairs[same_lines], pairs):
            return self._scores[same_lines]
        rows = self._order.take(np.searchsorted(self._pairs, pairs, sorter=self._order), mode="clip")
        return self._scores[rows] * (self._pairs[rows] == pairs)[:, None]


def _read_table(path: Path, kind: str, width: int) -> Iterator[tuple[pl.DataFrame, np.ndarray]]:
    """By block: each line's `source` and `target`, and the natural logarithms of its `width` scores."""
    names, entries = [str(column) for column in range(width)], 0
    for lines in read_blocks(path, kind):
        frame = split_fields(lines, "line", "|||", ["source", "target", "scores"])
        frame = frame.with_columns(pl.col("source", "target", "scores").str.strip_chars(" \t"))
        frame = split_fields(frame, "scores", " ", [*names, "more"]).cast(
            dict.fromkeys(names, pl.Float64), strict=False
        )
        wrong = pl.any_horizontal(
            ~pl.col(names).is_between(0, 1e30), pl.col("more").is_not_null(), pl.col("source") == ""
        )
        refuse_rows(
            frame, wrong, path, f"a line of {kind}, `source ||| target ||| scores` with {width} scores"
        )
        logarithms = frame.select(pl.col(names).log().clip(lower_bound=LOG_FLOOR).cast(pl.Float32))
        entries += len(frame)
        if len(frame):
            yield frame.select("source", "target"), logarithms.to_numpy(order="c")
    if not entries:
        raise JazhError(f"{path} is empty, but should be {kind}.")
