"""Moses's phrase table and reordering table as text."""

import gzip
from pathlib import Path

import numpy as np
import polars as pl

from jazh.columns import read_numbered_lines, refuse_rows, short, write_columns
from jazh.errors import JazhError

SCORES = ["source_given_target", "source_weight", "target_given_source", "target_weight"]
ORIENTATIONS = [
    f"{side}_{kind}" for side in ("previous", "next") for kind in ("monotone", "swap", "discontinuous")
]
LOG_FLOOR = -100.0


def write_tables(
    pairs: pl.DataFrame, phrase_table: Path, reordering_table: Path | None, scores: list[str] = SCORES
) -> None:
    """Sorted by source, as Moses's binarisers need. Alignments and counts are written if `pairs` has them."""
    if not len(pairs):
        raise JazhError(
            "The phrase table is empty: the corpus is too small, or its sides are not translations."
        )
    pairs = pairs.sort("source", maintain_order=True)
    phrases = [[pl.col("source")], [pl.col("target")]]
    extras = (
        [[pl.col("alignment")], [pl.col("target_count", "source_count", "count")]]
        if "alignment" in pairs
        else []
    )
    _write_fields(phrase_table, pairs, [*phrases, [short(pl.col(scores))], *extras])
    if reordering_table:
        _write_fields(reordering_table, pairs, [*phrases, [pl.col(ORIENTATIONS).round(7).cast(pl.Float32)]])


def _write_fields(path: Path, pairs: pl.DataFrame, fields: list[list[pl.Expr]]) -> None:
    columns = [
        column for place, field in enumerate(fields) for column in (pl.lit("|||").alias(str(place)), *field)
    ]
    write_columns(path, pairs.select(columns[1:]), " ")


def count_scores(path: Path) -> int:
    """On the first line of a table that `write_tables` packed."""
    with gzip.open(path) as stream:
        return len(stream.readline().split(b"|||")[2].split())


def read_table(path: Path, kind: str, width: int) -> tuple[pl.DataFrame, np.ndarray]:
    """The `source` and `target` of each line, and the (lines, width) natural logarithms of its scores."""
    fields = pl.col("line").str.split_exact("|||", 2).struct.rename_fields(["source", "target", "scores"])
    frame = read_numbered_lines(path, kind).with_columns(fields.alias("fields")).unnest("fields")
    frame = frame.with_columns(pl.col("source", "target", "scores").str.strip_chars(" \t"))
    names = [str(column) for column in range(width + 1)]
    frame = frame.with_columns(
        pl.col("scores").str.split_exact(" ", width).struct.rename_fields(names)
    ).unnest("scores")
    frame = frame.cast(dict.fromkeys(names[:-1], pl.Float64), strict=False)
    wrong = pl.any_horizontal(
        ~pl.col(names[:-1]).is_between(0, 1e30), pl.col(names[-1]).is_not_null(), pl.col("source") == ""
    )
    refuse_rows(frame, wrong, path, f"a line of {kind}, `source ||| target ||| scores` with {width} scores")
    if not len(frame):
        raise JazhError(f"{path} is empty, but should be {kind}.")
    logarithms = frame.select(pl.col(names[:-1]).log().clip(lower_bound=LOG_FLOOR).cast(pl.Float32))
    return frame.select("source", "target"), logarithms.to_numpy(order="c", writable=True)
