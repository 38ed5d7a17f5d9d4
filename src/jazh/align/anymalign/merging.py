"""Reading Anymalign's plain tables, and adding them up."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from jazh.align.anymalign.table import AnymalignTable
from jazh.columns import read_blocks, refuse_rows, split_fields
from jazh.kernels.compiled import kernel
from jazh.kernels.intmap import ABSENT, set_default, with_room

PAIR = pl.Schema(
    {"source": pl.String, "target": pl.String, "source_weight": pl.Float64, "target_weight": pl.Float64}
)


class _Numbering:
    """Numbers 64-bit hashes in the order in which they first come."""

    def __init__(self) -> None:
        self._numbers, self.size = np.full((16, 2), ABSENT, np.int64), 0

    def __call__(self, hashes: pl.Series) -> np.ndarray:
        self._numbers, self.size, numbers = _number(
            self._numbers, self.size, (hashes // 2).cast(pl.Int64).to_numpy()
        )
        return numbers


@kernel
def _number(known: np.ndarray, size: int, keys: np.ndarray) -> tuple[np.ndarray, int, np.ndarray]:
    known, numbers = with_room(known, size + len(keys)), np.empty(len(keys), np.int32)
    for place, key in enumerate(keys):
        numbers[place] = set_default(known, key, size)
        size += numbers[place] == size
    return known, size, numbers


def merge(paths: Iterable[Path]) -> AnymalignTable:
    """Add the counts of one or more tables. A pair keeps the lexical weights of the first that has it."""
    pairs, counts = _distinct_pairs(block for path in paths for block in _read_table(path))
    sides = [np.empty(len(pairs), np.int32) for _ in range(2)]
    for numbers, phrases in zip(sides, (pairs["source"], pairs["target"]), strict=True):
        number, done = _Numbering(), 0
        for chunk in phrases.get_chunks():
            numbers[done : done + len(chunk)] = number(chunk.hash())
            done += len(chunk)
    return AnymalignTable(sides[0], sides[1], counts, pairs.__getitem__)


def _distinct_pairs(blocks: Iterable[pl.DataFrame]) -> tuple[pl.DataFrame, np.ndarray]:
    number, kept, counts = _Numbering(), [pl.DataFrame(schema=PAIR)], np.zeros(0, np.int64)
    for block in blocks:
        before, rows = number.size, number(block.select("source", "target").hash_rows())
        new = rows > np.maximum.accumulate(np.append(before - 1, rows))[:-1]
        # Adding "" copies the text, so that the block's own can be freed.
        kept.append(
            block.filter(new).select(pl.col("source", "target") + "", "source_weight", "target_weight")
        )
        if number.size > len(counts):
            counts = np.pad(counts, (0, number.size * 3 // 2 - len(counts)))
        np.add.at(counts, rows, block["count"].to_numpy())
    return pl.concat(kept), counts[: number.size]


def _read_table(path: Path) -> Iterator[pl.DataFrame]:
    """Lexical weights are null in a table that was made without them."""
    kind = "an Anymalign table"
    for lines in read_blocks(path, kind):
        frame = split_fields(lines, "line", "\t", ["source", "target", "weights", "probabilities", "count"])
        frame = split_fields(frame, "weights", " ", ["source_weight", "target_weight"])
        frame = frame.cast(PAIR, strict=False).cast({"count": pl.Int64}, strict=False)
        weighted = (pl.col("weights") == "-") | pl.col("source_weight").add(
            pl.col("target_weight")
        ).is_finite()
        refuse_rows(frame, (pl.col("count") < 1) | ~weighted, path, f"the five fields of {kind}")
        yield frame
