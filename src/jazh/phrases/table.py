"""Moses's phrase table and reordering table as text."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import polars as pl

from jazh.columns import append_columns, read_blocks, refuse_rows, short, split_fields
from jazh.errors import JazhError
from jazh.files import open_bytes
from jazh.writing import atomic

SCORES = ["source_given_target", "source_weight", "target_given_source", "target_weight"]
ORIENTATIONS = [
    f"{side}_{kind}" for side in ("previous", "next") for kind in ("monotone", "swap", "discontinuous")
]
LOG_FLOOR = -100.0


def write_tables(
    blocks: Iterable[pl.DataFrame],
    phrase_table: Path,
    reordering_table: Path | None,
    scores: list[str] = SCORES,
) -> int:
    """Write both as gzip, each block sorted by source as Moses's binarisers need, and count the entries.

    Alignments and counts are written if the blocks have them.
    """
    entries = 0
    with ExitStack() as stack:
        paths = [stack.enter_context(atomic(path)) for path in (phrase_table, reordering_table) if path]
        streams = [stack.enter_context(path.open("wb")) for path in paths]
        for pairs in blocks:
            phrases = [pl.col("source"), pl.col("target")]
            extras = (
                [pl.col("alignment"), pl.col("target_count", "source_count", "count")]
                if "alignment" in pairs
                else []
            )
            layouts = (
                [*phrases, short(pl.col(scores)), *extras],
                [*phrases, pl.col(ORIENTATIONS).round(7).cast(pl.Float32)],
            )
            ordered = pairs.sort("source", maintain_order=True)
            for stream, fields in zip(streams, layouts, strict=False):
                columns = [
                    part
                    for place, field in enumerate(fields)
                    for part in (pl.lit("|||").alias(str(place)), field)
                ]
                append_columns(stream, ordered.select(columns[1:]), " ", packed=True)
            entries += len(pairs)
        if not entries:
            raise JazhError(
                "The phrase table is empty: the corpus is too small, or its sides are not translations."
            )
    return entries


def count_scores(path: Path) -> int:
    """On the first line of a table that `write_tables` packed."""
    with open_bytes(path) as stream:
        return len(stream.readline().split(b"|||")[2].split())


def read_table(path: Path, kind: str, width: int) -> Iterator[tuple[pl.DataFrame, np.ndarray]]:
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
